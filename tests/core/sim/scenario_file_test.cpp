#include "tests/core/sim/played.h"
#include "tests/support/testing.h"

namespace idemlab::testing {

class ScenarioFileTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void mistakeIsNamedWithItsLine_data() {
        QTest::addColumn<QString>("toml");
        QTest::addColumn<QString>("error");
        const auto row = [](const char* toml, const char* error) { QTest::newRow(error) << toml << error; };
        row("format = 2\nnew = 1", "s.toml:1:10: format 2 is newer");
        row("title = 'x'", "s.toml:1:1: 'format' is missing");
        row("format = 1\ntitel = 'x'", "s.toml:2:9: unknown field 'titel'. Did you mean 'title'?");
        row("format = 1\ntitle = 'x'\nTitle = 'y'", "'title' is given twice");
        row("format = 1\ntitle = \"open", "s.toml:2:14: invalid TOML");
        row("format = 1\ndatabase = 'postgress'",
            "s.toml:2:12: unknown database 'postgress'. Did you mean 'postgres'?");
        row("format = 1\nstage = [\n{ send = 'fone' }]", "s.toml:3:1: there is no client 'fone'");
        row("format = 1\nstage = [{ send = 'phone' },\n{ step = 'phone.2' }]",
            "s.toml:3:1: phone.2 has not been sent");
        row("format = 1\nstage = [{ step = 'phone' }]", "'phone' is not an attempt");
        row("format = 1\nstage = [{ send = 'phone', to = 'end' }]", "unknown field 'to'");
        row("format = 1\nstage = [{ jump = 25 }]", "'jump' must be a length of time with its unit");
        row("format = 1\nstage = [{ sweep = true, jump = '1h' }]", "a direction has exactly one of");
        row("format = 1\nintents.x.request = 'POST /api/v1/charge'", "Did you mean 'POST /api/v1/charges'?");
        row("format = 1\nintents.x.after = 'x'", "newer than itself");
    }

    void mistakeIsNamedWithItsLine() {
        QFETCH(QString, toml);
        QFETCH(QString, error);
        const bool needsCast = toml.contains("stage");
        const auto scenario = parseScenario(toml.toStdString() + (needsCast ? onePhone : ""), "s.toml");
        QVERIFY(!scenario);
        const QString said = QString::fromStdString(scenario.error().describe());
        QVERIFY2(said.contains(error), qPrintable(said));
    }

    void fileAsPeopleSaveItReadsLikeACleanOne() {
        const auto clean = parseScenario("format = 1\ndatabase = 'mariadb'\n"
                                         "stage = [{ send = 'phone' }, { run = 'phone.1', to = 'end' }]\n"
                                         "[intents.order]\nrequest = 'POST /api/v1/orders'\n"
                                         "[clients.phone]\nintent = 'order'\n",
                                         "a");
        const auto messy = parseScenario("\xEF\xBB\xBF"
                                         "Format = 1\r\n\tDATABASE = ' MariaDB '\r\n"
                                         "stage = [{ Send = 'Phone ' }, { run = ' PHONE.1', To = 'End' }]\r\n"
                                         "[Intents.order]\r\nrequest = ' post  /api/v1/orders'\r\n"
                                         "[clients.phone]\r\nintent = 'Order'",
                                         "b");
        VERIFY_OK(messy);
        QVERIFY(*clean == *messy);
    }

    void anyTextSurvivesSaving() {
        const std::string hostile = "a\"b'''\\\n\t\x7F</script>=1+1 مرحبا 🙂";
        Scenario scenario = blankScenario();
        scenario.title = hostile;
        scenario.designSource = hostile + "\n";
        scenario.bookmarks = {{3, hostile}};
        scenario.intents.front().body = R"({"":{},"a b":[[],1.5,null],"big":123456789012345678901234567890})";
        scenario.clients.front().name = "Zoë's phone";
        scenario.clients.front().key = hostile;
        scenario.stage = {stage::Send{"Zoë's phone"}, stage::Crash{"Zoë's phone.1"}};
        const auto reopened = parseScenario(writeScenario(scenario), "t");
        VERIFY_OK(reopened);
        QVERIFY(*reopened == scenario);
    }

    void firstFormatStillOpens() {
        const LoadedScenario loaded =
            orThrow(loadScenario(pathText(sourcePath("tests/fixtures/scenario-1.toml"))));
        const Played run(loaded.scenario, *orThrow(loadDesignOf(loaded.scenario, loaded.origin)));
        QCOMPARE(unmetExpectations(loaded.scenario.expect.value(), run.trace), std::vector<std::string>());
        QVERIFY(orThrow(parseScenario(writeScenario(loaded.scenario), "t")) == loaded.scenario);
    }

    void endlessNestingIsRefused() {
        std::string dotted = "format = 1\n";
        for (int i = 0; i < 200'000; ++i) {
            dotted += "a.";
        }
        QVERIFY(!parseScenario(dotted + "a = 1", "t"));
        QVERIFY(!parseScenario("format = 1\nstage = " + std::string(200'000, '['), "t"));
    }
};

IDEMLAB_SUITE(ScenarioFileTest);

} // namespace idemlab::testing

#include "scenario_file_test.moc"
