#include "tests/programs/cli/program.h"
#include "tests/support/testing.h"

#include <QDir>
#include <QJsonArray>
#include <QTemporaryDir>

#include <csignal>

namespace idemlab::testing {

class CommandLineTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    Finished run(const QString& line) const {
        return runIdemlab(QProcess::splitCommand(line), folder_.path());
    }

    void write(const QString& name, const std::string& text) const {
        QDir(folder_.path()).mkpath(QFileInfo(name).path());
        QVERIFY(writeFile(pathFromText(folder_.filePath(name).toStdString()), text));
    }

    static std::string handler(const std::string& body) {
        return "<?php\nfunction schema(): array { return []; }\nfunction deeper(int $n): int { return "
               "deeper($n + 1); }\n"
               "function handle(Request $request, Provider $provider): Response {\n" +
               body + "\nreturn $provider->execute($request);\n}\n";
    }

    const std::string cast_ =
        "[intents.a]\nbody = { amount = 1, currency = 'usd' }\n[clients.b]\nintent = 'a'\n";

private Q_SLOTS:
    void runTellsTheStoryAndExitsByItsVerdict() {
        const Finished broken = run("run Dropped-Response --design NO-KEY");
        QCOMPARE(broken.status, 1);
        QVERIFY(broken.out.contains("The reply to phone.1 is lost."));
        QVERIFY(broken.out.contains("Performed: 2 charges ($100.00)"));
        QCOMPARE(run("run dropped-response --design reference --database sqlite").status, 0);
    }

    void runJsonListsAttemptsInTheOrderSent() {
        const QJsonObject json = run("run crash-after-charge --design claim-first --json").json();
        QCOMPARE(json["effects"].toObject(), (QJsonObject{{"charge", 1}}));
        QCOMPARE(json["violations"].toArray(), QJsonArray{"progress"});
        QVERIFY(json["attempts"][0]["status"].isNull());
        QCOMPARE(json["attempts"][1]["status"].toInt(), 409);
        QCOMPARE(json["attempts"][1]["client"].toString(), "phone");
        QVERIFY(!json["events"].toArray().isEmpty());
    }

    void expectationDecidesTheExitStatus() {
        write("met.toml", "format = 1\n" + cast_ + "[expect]\neffects = { charge = 1 }");
        write("unmet.toml", "format = 1\n" + cast_ + "[expect]\neffects = { charge = 2 }");
        QCOMPARE(run("run met.toml").status, 0);
        QCOMPARE(run("run unmet.toml").status, 1);
    }

    void designIsFoundBesideItsScenario() {
        write("été 1/s.toml", "format = 1\r\ndesign = 'mön.php'\r\n" + cast_);
        write("été 1/mön.php", "\xEF\xBB\xBF" + handler("") + "?>\n");
        QCOMPARE(run("run \"été 1/s.toml\"").status, 0);
    }

    void badInputExitsTwoAndNamesItsPlace_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("said");
        const auto row = [](const char* line, const char* said) { QTest::newRow(line) << line << said; };
        row("run typo.toml", "typo.toml:2:10: unknown field 'desing'. Did you mean 'design'?");
        row("run lost.toml", "lost.toml:2: gone.php: cannot read the file");
        row("run key-reuse --design syntax.php", "syntax.php:5:");
        row("run key-reus", "Did you mean 'key-reuse'?");
        row("run key-reuse --databse sqlite", "Did you mean '--database'?");
        row("rum", "Did you mean 'run'?");
        row("check key-reuse --properties once,onse", "Did you mean 'once'?");
        row("check key-reuse --attempts 0", "--attempts must be a whole number from 1");
        row("check", "check needs a SCENARIO");
        row("fingerprint syntax.php", "syntax.php:1:1: invalid JSON");
    }

    void badInputExitsTwoAndNamesItsPlace() {
        QFETCH(QString, line);
        QFETCH(QString, said);
        write("typo.toml", "format = 1\ndesing = 'reference'\n" + cast_);
        write("lost.toml", "format = 1\ndesign = 'gone.php'\n" + cast_);
        write("syntax.php", handler("$x = ;"));
        const Finished refused = run(line);
        QCOMPARE(refused.status, 2);
        QCOMPARE(refused.out, "");
        QVERIFY2(refused.error.contains(said), qPrintable(refused.error));
    }

    void runawayDesignEndsItsRequestWithAnError() {
        for (const char* body : {"while (true) {}", "deeper(1);", "$s = 'x'; while (true) { $s .= $s; }"}) {
            write("runaway.php", handler(body));
            const QJsonObject json = run("run dropped-response --design runaway.php --json").json();
            QCOMPARE(json["attempts"][0]["status"].toInt(), 500);
            QCOMPARE(json["events"][1]["logs"][0]["level"].toString(), "error");
            QVERIFY(json["events"][1]["logs"][0]["line"].toInt() >= 3);
        }
    }

    void counterexampleReplaysFromAnyFolder() {
        write("mine.php", handler(""));
        const Finished checked = run("check --design mine.php --counterexample found.toml --json");
        QCOMPARE(checked.status, 1);
        QVERIFY(QFile::remove(folder_.filePath("mine.php")));
        QCOMPARE(run("run found.toml --json").json()["violations"], checked.json()["violations"]);
    }

    void checkShowsItsBoundsAndNeverCallsACutSearchSafe() {
        const Finished holds = run("check dropped-response --design reference --clients 02 --jumps 0 --json");
        QCOMPARE(holds.status, 0);
        QCOMPARE(holds.json()["bounds"].toObject(),
                 (QJsonObject{{"clients", 2}, {"attempts", 2}, {"drops", 1}, {"crashes", 1}, {"jumps", 0}}));
        const Finished cut = run("check --design reference --max-states 50 --json");
        QCOMPARE(cut.status, 3);
        QCOMPARE(cut.json()["verdict"].toString(), "unfinished");
    }

    void interruptEndsASearchWithAReport() {
#ifdef Q_OS_UNIX
        QProcess search;
        search.start(programPath("idemlab"),
                     QProcess::splitCommand(u"check key-reuse --design reference --clients 8 "
                                            "--attempts 8 --jumps 9 --max-states 4000000000"));
        QVERIFY(!search.waitForFinished(2000));
        ::kill(static_cast<pid_t>(search.processId()), SIGINT);
        QVERIFY(search.waitForFinished(60'000));
        QCOMPARE(search.exitCode(), 3);
        QVERIFY(search.readAllStandardOutput().contains("unfinished: stopped"));
#else
        QSKIP("sending Ctrl-C needs POSIX signals");
#endif
    }

    void exportedTraceRunsAgain() {
        QCOMPARE(run("export key-reuse --design row-lock --format json --output t.json").status, 0);
        QCOMPARE(run("run t.json").out, run("run key-reuse --design row-lock").out);
    }

    void fingerprintIgnoresOrderAndSpacing() {
        write("body.json", "{ \"b\": 2,\r\n \"a\": 1 }");
        QCOMPARE(run("fingerprint body.json --canonical").out, "{\"a\":1,\"b\":2}");
        // printf '{"a":1,"b":2}' | sha256sum
        QCOMPARE(run("fingerprint body.json").out.trimmed(),
                 "43258cff783fe7036d8a43033f830adfc60ec037382473548ac742b888292777");
    }

    void listNamesWhatIsBuiltIn() {
        const QJsonObject json = run("list --json").json();
        QCOMPARE(json["designs"].toArray().size(), 7);
        QCOMPARE(json["databases"].toArray().size(), 6);
        QCOMPARE(json["lessons"].toArray().size(), 36);
        QCOMPARE(json["assignments"][1]["name"].toString(), "concurrent-first-use-assessment");
        QCOMPARE(json["scenarios"][0]["name"].toString(), "concurrent-first-use");
    }
};

IDEMLAB_SUITE(CommandLineTest);

} // namespace idemlab::testing

#include "command_line_test.moc"
