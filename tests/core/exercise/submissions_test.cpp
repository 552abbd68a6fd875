#include "core/course/archive/entry_names.h"
#include "tests/core/exercise/classroom.h"

#include <QStringEncoder>
#include <QtEndian>

namespace idemlab::grading {

using exercise::replaced;
using exercise::sourceOf;

class Submissions : public QObject {
    Q_OBJECT

    static std::string zipOf(const FileSet& files) { return writeZip(files).value(); }

    /// A zip of one file, whose two headers say that it unpacks to `size` bytes.
    static std::string zipClaiming(std::uint32_t size, const std::string& contents) {
        std::string zip = zipOf({{"design.php", contents}});
        qToLittleEndian(size, &zip[22]);
        qToLittleEndian(size, &zip[zip.rfind("PK\x01\x02") + 24]);
        return zip;
    }

    static std::string sample(const char* name) {
        return readBytes(testing::sourcePath("tests/fixtures/exercise") / name, maxArchiveBytes).value();
    }

private Q_SLOTS:
    void aBadSubmissionFailsAloneWithItsReason_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("reason");
        const auto add = [](const char* row, const char* file, const std::string& bytes, const char* reason) {
            QTest::newRow(row) << file << QByteArray::fromStdString(bytes) << reason;
        };
        const std::string good = handInOf("Mallory", "3");
        const std::string spaces(std::size_t{3} << 20, ' ');
        add("empty", "m.handin", "", "the file is empty");
        add("binary", "m.handin",
            std::string("\x7F"
                        "ELF\0\0\xFF\xFE",
                        8),
            "not UTF-8 text");
        add("cut short", "m.handin", good.substr(0, 400), "not a hand-in file");
        add("forged score", "m.handin", "score = 100\n" + good, "'score'");
        add("newer format", "m.handin", replaced(good, "format = 1", "format = 2"), "newer");
        add("another exercise", "m.handin", replaced(good, "concurrent-first-use", "other"),
            "but one to other");
        add("an essay", "m.pdf", "%PDF-1.7", "neither a hand-in file nor a .php design");
        add("too large", "m.php", spaces, "larger than the limit");
        add("syntax error", "m.php", "<?php\nfunction handle( {", "line 2");
        add("the shell", "m.php", "<?php function handle() { system('id'); }", "system");
        add("endless loop", "m.php", "<?php\nfunction handle(): Response {\nwhile (true) {}\n}", "line 3");
        add("path upwards", "m.zip", zipOf({{"../../m.handin", good}}), "leads outside the archive");
        add("Windows path upwards", "m.zip", zipOf({{"..\\m.handin", good}}), "leads outside the archive");
        add("absolute path", "m.zip", zipOf({{"/tmp/m.handin", good}}), "leads outside the archive");
        add("gigabytes", "m.zip", zipClaiming(4'000'000'000, spaces), "unpacks to more than the limit");
        add("a false size", "m.zip", zipClaiming(100, spaces), "it ");
        std::string deflate64 = zipOf({{"m.handin", good}});
        deflate64[8] = deflate64[deflate64.rfind("PK\x01\x02") + 10] = 9;
        add("Deflate64", "m.zip", deflate64, "again with ordinary Deflate");
        add("half a zip", "m.zip", zipOf({{"m.handin", good}}).substr(0, 500), "not a whole zip");
        add("an empty zip", "m.zip", zipOf({}), "zip");
        add("zips in zips", "m.zip", zipOf({{"a.zip", zipOf({{"b.zip", zipOf({{"m.handin", good}})}})}}),
            "inside two others");
    }

    void aBadSubmissionFailsAloneWithItsReason() {
        QFETCH(const QString, file);
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, reason);
        const Classroom room({{"a.handin", handInOf("Ada", "1")},
                              {"mallory_7_7_" + file.toStdString(), bytes.toStdString()},
                              {"z.handin", handInOf("Zoë", "2")}});
        const Gradebook book = room.grade();
        const std::vector<Standing> all = book.standings();
        QCOMPARE(all.size(), 3U);
        QCOMPARE(QList({all[0].grade.score(), all[1].grade.score(), all[2].grade.score()}),
                 QList<double>({90, 0, 90}));
        QVERIFY2(QString::fromStdString(all[1].note()).contains(reason), all[1].note().c_str());
        QCOMPARE(listFolder(room.folder.parent_path()).size(), 1U);
    }

    void aLinkIsNotFollowed() {
        const Classroom room({{"a.handin", handInOf("Ada", "1")}});
        std::filesystem::create_symlink(room.folder / "a.handin", room.folder / "b.handin");
        QCOMPARE(room.grade().results.back().error, "it is a link, not a file");
    }

    void aBareDesignIsGradedOnItsImplementationAlone() {
        const Classroom room({{"good.php", sourceOf("locks-a-row.php")},
                              {"racy.PHP", sourceOf("row-lock")},
                              {"typo.php", "<?php {"}});
        QCOMPARE(scoresIn(room.grade()), QStringList({"good.php 30/30", "racy.PHP 0/30", "typo.php 0/30"}));
    }

    void filesAsPeopleSaveThemScoreTheSame() {
        const std::string clean = handInOf("Zoë", "1");
        const QByteArray wide = QStringEncoder(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom)(
            QString::fromStdString(clean));
        const Classroom room({{"notepad.handin", "\xEF\xBB\xBF" + replaced(clean, "\n", "\r\n")},
                              {"powershell.HANDIN", wide.toStdString()},
                              {"renamed (1).handin.txt", clean},
                              {"mon devoir/Zoë", clean}});
        QCOMPARE(scoresIn(room.grade()), QStringList(4, "Zoë 90/100"));
    }

    void zipsFromMacOsAndWindowsKeepTheirNames() {
        for (const char* name : {"macos.zip", "windows.zip"}) {
            const Classroom room({{name, sample(name)}});
            QCOMPARE(scoresIn(room.grade()), QStringList({"José.php 30/30", "Zoë.php 0/30"}));
        }
    }

    void namesOutliveALocaleWithoutUtf8() {
        const std::string before = std::setlocale(LC_CTYPE, nullptr);
        const FileSet files{{"Zoë/世界.php", "<?php"}};
        const std::string zip = zipOf(files);
        std::setlocale(LC_CTYPE, "C");
        const auto written = writeZip(files);
        const auto read = readZip(zip, "class.zip");
        std::setlocale(LC_CTYPE, before.c_str());
        QVERIFY(read == files);
        QVERIFY(written == zip);
    }

    void windowsExplorersWesternEuropeanNamesAreRead() {
        QCOMPARE(decodeEntryName("Jo\xC6o\\S\x9Bren \xB5lvarez"), "João/Søren Álvarez");
    }

    void aPlatformsDownloadNamesEachStudent_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("student");
        QTest::newRow("Moodle") << "Ada King_4711_assignsubmission_file/design.php" << "Ada King";
        QTest::newRow("Canvas") << "kingada_LATE_12_3456_design.php" << "kingada";
        QTest::newRow("Blackboard") << "Lab 1_aking_attempt_2026-10-05-14-30-00_design.php" << "aking";
        QTest::newRow("Brightspace") << "12-345 - Ada King - Oct 5, 2026 230 PM/design.php" << "Ada King";
    }

    void aPlatformsDownloadNamesEachStudent() {
        QFETCH(const QString, path);
        QFETCH(const QString, student);
        const Classroom room({{"class.zip", zipOf({{path.toStdString(), sourceOf("claim-first")},
                                                   {replaced(path.toStdString(), ".php", ".pdf"), "%PDF"},
                                                   {"index.html", "<html>"}})}});
        QCOMPARE(scoresIn(room.grade()), QStringList{student + " 30/30"});
    }

    void theInstructorsOwnFilesAreNoSubmissions() {
        const Classroom room({{"a.handin", handInOf("Ada", "1")},
                              {"scores.csv", "name"},
                              {"report.html", "<html>"},
                              {race + ".marks.toml", "format = 1"},
                              {".DS_Store", "Bud1"}});
        QCOMPARE(scoresIn(room.grade()), QStringList{"Ada 90/100"});
    }

    void aPackIsReadWholeOrNotAtAll() {
        const FileSet files{{"leçon/lesson.md", "# Été"}, {"empty", ""}};
        QVERIFY(readZip(zipOf(files), "pack").value() == files);
        QVERIFY(!readZip(zipOf({{"a", "fine"}, {"a/../../b", "not"}}), "pack"));
        QVERIFY(!readZip(zipOf(files), "pack", {.files = 1}));
        QVERIFY(!readZip(zipOf(files), "pack", {.totalBytes = 3}));
    }
};

IDEMLAB_SUITE(Submissions);

} // namespace idemlab::grading

#include "submissions_test.moc"
