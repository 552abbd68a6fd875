#include "tests/support/testing.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace idemlab::testing {

/// Runs each page's `console` blocks in one scratch folder, top to bottom. A command must exit 0, or as its
/// `# exits N` says. A block whose fence names a file, such as ```toml lost.toml, is saved there first.
class DocsTest : public QObject {
    Q_OBJECT

    static void addPages() {
        QTest::addColumn<QString>("page");
        std::vector<Path> pages = listFolder(sourcePath("docs"));
        pages.push_back(sourcePath("README.md"));
        for (const Path& page : pages) {
            if (page.extension() == ".md") {
                QTest::newRow(pathText(page.filename()).c_str()) << QString::fromStdString(pathText(page));
            }
        }
    }

    static QString textOf(const QString& page) {
        return QString::fromStdString(readTextFile(pathFromText(page.toStdString())).value());
    }

    static void runCommand(const QString& command, const QString& folder) {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("PATH", programPath("") + QDir::listSeparator() + environment.value("PATH"));
        QProcess shell;
        shell.setProcessEnvironment(environment);
        shell.setWorkingDirectory(folder);
        shell.start("bash", {"-o", "pipefail", "-c", command});
        QVERIFY2(shell.waitForFinished(240'000), qPrintable(command));
        const int expected = QRegularExpression("# exits (\\d)").match(command).captured(1).toInt();
        QVERIFY2(shell.exitCode() == expected, qPrintable(command + "\n" + shell.readAllStandardError()));
    }

    int commandsRun_ = 0;

private Q_SLOTS:
    void commandsDoWhatThePageSays_data() { addPages(); }

    void commandsDoWhatThePageSays() {
        QFETCH(QString, page);
        const QTemporaryDir folder;
        const QRegularExpression fence("^```(\\w*) *(\\S*)\\n(.*?)^```",
                                       QRegularExpression::MultilineOption |
                                           QRegularExpression::DotMatchesEverythingOption);
        for (const QRegularExpressionMatch& block : fence.globalMatch(textOf(page))) {
            if (const QString file = block.captured(2); !file.isEmpty()) {
                QDir(folder.path()).mkpath(QFileInfo(file).path());
                QVERIFY(writeFile(pathFromText(folder.filePath(file).toStdString()),
                                  block.captured(3).toStdString()));
            }
            for (const QString& line : block.captured(3).remove("\\\n").split('\n')) {
                if (block.captured(1) == "console" && line.startsWith("$ ")) {
                    runCommand(line.mid(2), folder.path());
                    ++commandsRun_;
                }
            }
        }
    }

    void linksLeadSomewhere_data() { addPages(); }

    void linksLeadSomewhere() {
        QFETCH(QString, page);
        const QRegularExpression link("\\]\\(([\\w./-]+)[#)]");
        for (const QRegularExpressionMatch& each : link.globalMatch(textOf(page))) {
            QVERIFY2(QFileInfo(page).dir().exists(each.captured(1)), qPrintable(each.captured(1)));
        }
    }

    void completionOffersCommandsOptionsAndNames() {
        const QTemporaryDir folder;
        const auto offers = [&](const QString& typed, const QString& word) {
            runCommand(QString("source <(idemlab manual --completion); COMP_WORDS=(idemlab %1); "
                               "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _idemlab; [[ ${COMPREPLY[*]} == %2 ]]")
                           .arg(typed, word),
                       folder.path());
        };
        offers("che", "check");
        offers("lessons t", "test");
        offers("run key", "key-reuse");
        offers("run key-reuse --data", "--database");
        offers("check --design cl", "claim-first");
    }

    void cleanupTestCase() const { QVERIFY(commandsRun_ > 0); }
};

IDEMLAB_SUITE(DocsTest);

} // namespace idemlab::testing

#include "docs_test.moc"
