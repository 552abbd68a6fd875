#include "tests/core/exercise/classroom.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace idemlab::grading {

using exercise::Part;
using exercise::replaced;
using exercise::sourceOf;

class GradebookTest : public QObject {
    Q_OBJECT

    static QJsonDocument parsed(const std::string& json) { return QJsonDocument::fromJson(json.c_str()); }

    static std::string handInWith(const std::string& name, const std::string& design) {
        exercise::Answer answer = exercise::solutionOf(race);
        answer.design = design;
        return exercise::writeHandIn({name, name, {{race, answer}}});
    }

private Q_SLOTS:
    void aStudentsTextStaysTextInEveryReport() {
        const std::string name = "=1+1 </script><b>\"it's\" #; مرحبا 😀";
        exercise::Answer answer = exercise::solutionOf(race);
        answer.explanation = "one\ntwo \x1B[2J";
        answer.checks.front().title = "<img src=x>\x1B[2J";
        answer.checks.front().expect = {.effects = {{Operation::Charge, 7}}};
        const Classroom room({{"a.handin", exercise::writeHandIn({name, "@SUM(A1)", {{race, answer}}})}});
        Gradebook book = room.grade();
        book.marks["@SUM(A1)"].comment = "-2,\nsee me";

        const QString csv = QString::fromStdString(csvReport(book));
        QVERIFY2(csv.contains("\r\n\"'=1+1 </script><b>\"\"it's\"\" #; مرحبا 😀\",'@SUM(A1),"),
                 qPrintable(csv));
        QVERIFY2(csv.contains(",\"'-2,\nsee me\","), qPrintable(csv));

        const QString html = QString::fromStdString(htmlReport(book));
        QVERIFY(html.contains("=1+1 &lt;/script&gt;&lt;b&gt;") && html.contains("&lt;img src=x&gt;"));
        QVERIFY(!html.contains("</script") && !html.contains("<img"));

        const QJsonValue student = parsed(jsonReport(book))["submissions"][0];
        QCOMPARE(student["name"].toString().toStdString(), name);
        QCOMPARE(student["explanation"].toString().toStdString(), answer.explanation);
        QVERIFY(tableReport(book).find('\x1B') == std::string::npos);
    }

    void marksSurviveARegradeAndNoticeANewFile() {
        const Classroom room({{"a.handin", handInOf("Ada", "007")}});
        const Gradebook first = room.grade();
        const Path file = marksFileFor(first.assignment, room.folder);
        const Marks marks{
            {"007", {{{Part::Explanation, 8.5}, {Part::Unsafe, 5}}, "\"Good\"\n", first.results[0].digest}}};
        QVERIFY(saveMarks(file, first.assignment, marks));

        Gradebook again = room.grade();
        again.marks = loadMarks(file, again.assignment).value();
        QVERIFY(again.marks == marks);
        QCOMPARE(scoresIn(again), QStringList{"Ada 83.5/100"});
        QCOMPARE(again.summary(), "1 submission.");
        QCOMPARE(again.standings()[0].note(), "a copy of the solution");

        again.results = Classroom({{"b.handin", handInOf("Ada King", "007")}}).grade().results;
        QCOMPARE(scoresIn(again), QStringList{"Ada King 83.5/100"});
        QCOMPARE(again.standings()[0].flags.back(), "changed since it was marked");
    }

    void marksOfFormatOneStillApply() {
        const Path folder = testing::sourcePath("tests/fixtures/exercise");
        Gradebook book = Classroom({{"a.handin", readTextFile(folder / "format-1.handin").value()}}).grade();
        book.marks = loadMarks(folder / "format-1.marks.toml", book.assignment).value();
        QCOMPARE(scoresIn(book), QStringList{"Sample Student 95.5/100"});
    }

    void wrongMarksAreRefusedWithTheirLine() {
        const std::string good =
            readTextFile(testing::sourcePath("tests/fixtures/exercise/format-1.marks.toml")).value();
        for (const auto& [old, fresh, line, cause] :
             {std::tuple("format = 1", "format = 2", 1, "newer"),
              std::tuple("concurrent-first-use", "other", 2, "these marks are for other"),
              std::tuple("= 7", "= 11", 6, "from 0 to 10"), std::tuple("= 7", "= nan", 6, ""),
              std::tuple("explanation", "explanaton", 6, "Did you mean 'explanation'?")}) {
            const Classroom room({{"m.toml", replaced(good, old, fresh)}});
            const auto marks = loadMarks(room.folder / "m.toml", exercise::builtIn(race));
            QVERIFY2(!marks, fresh);
            QCOMPARE(marks.error().line, line);
            QVERIFY2(marks.error().message.find(cause) != std::string::npos, marks.error().message.c_str());
        }
    }

    void copiesViewedSolutionsAndRepeatsAreFlagged() {
        const std::string disguised =
            replaced(replaced(sourceOf("claim-first"), "$store", "$db"), "'records'", "/* mine */ 'claims'");
        exercise::Answer viewed{.design = sourceOf("polls.php"), .solutionViewed = true};
        const Gradebook book =
            Classroom({{"1.handin", handInWith("copier", disguised)},
                       {"2.handin", handInWith("own", sourceOf("journal.php"))},
                       {"3.handin", exercise::writeHandIn({"peeker", "3", {{race, viewed}}})},
                       {"4.handin", handInWith("twice", "")},
                       {"5.handin", handInWith("twice", "")}})
                .grade();
        using Flags = std::vector<std::string>;
        QVERIFY(book.results[0].flags == Flags{"a copy of the built-in claim-first"});
        QVERIFY(book.results[1].flags.empty());
        QVERIFY(book.results[2].flags == Flags{"viewed the solution"});
        QVERIFY(book.results[4].flags == Flags{"one of 2 files from this student"});
    }

    void theCommonestFailureComesFirstWhateverTheThreads() {
        const Classroom room({{"a.php", sourceOf("row-lock")},
                              {"b.php", sourceOf("no-key")},
                              {"c.php", sourceOf("check-then-act")},
                              {"d.php", sourceOf("reference")}});
        const Gradebook book = room.grade(1);
        QCOMPARE(book.commonFailures().size(), 2U);
        QCOMPARE(book.commonFailures()[0].students, 2U);
        QCOMPARE(book.commonFailures()[0].example->topic, "Two requests with one new key: the design fails");
        QCOMPARE(jsonReport(room.grade(4)), jsonReport(book));
    }

    void gradescopeGetsTheHandInAndNotTheBestOfMany() {
        const QJsonDocument one = parsed(gradescopeReport(
            Classroom({{"a.handin", handInOf("Ada", "1")}, {"draft.php", sourceOf("no-key")}}).grade()));
        QCOMPARE(one["score"].toDouble(), 90);
        QCOMPARE(one["tests"][1]["max_score"].toDouble(), 30);
        QVERIFY(one["tests"][4]["score"].isUndefined());

        const QJsonDocument many = parsed(gradescopeReport(
            Classroom({{"a.php", sourceOf("reference")}, {"b.php", sourceOf("no-key")}}).grade()));
        QCOMPARE(many["score"].toDouble(-1), 0);
        QVERIFY(many["output"].toString().startsWith("Upload one hand-in file."));
    }
};

IDEMLAB_SUITE(GradebookTest);

} // namespace idemlab::grading

#include "gradebook_test.moc"
