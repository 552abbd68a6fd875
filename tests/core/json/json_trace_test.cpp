#include "core/export/json/open_run.h"
#include "tests/core/sim/played.h"
#include "tests/support/testing.h"

namespace idemlab::testing {

class JsonTraceTest : public QObject {
    Q_OBJECT

    Scenario scenario_ = orThrow(loadScenario("concurrent-first-use")).scenario;
    std::shared_ptr<const Design> design_ = orThrow(loadDesign("row-lock"));
    Trace trace_ = Played(scenario_, *design_).trace;

    [[nodiscard]] QString errorAfterReplacing(const char* before, const char* after) const {
        QString json = QString::fromStdString(writeJsonTrace(trace_, scenario_, *design_));
        const auto opened = readJsonTrace(json.replace(before, after).toStdString(), "t.json");
        return opened ? "" : QString::fromStdString(opened.error().describe());
    }

private Q_SLOTS:
    void traceOpensToTheSameRun() {
        const auto opened = readJsonTrace(writeJsonTrace(trace_, scenario_, *design_), "t.json");
        VERIFY_OK(opened);
        QVERIFY(opened->trace == trace_);
        QCOMPARE(opened->scenario->designSource, design_->source);
    }

    void eventsSurviveTheRoundTripWhole() {
        QVERIFY(orThrow(readJsonEvents(writeJsonEvents(trace_.events, 0))) == trace_.events);
    }

    void alteredTraceIsReportedNotTrusted() {
        QVERIFY(errorAfterReplacing(R"("id":"ch_2")", R"("id":"ch_1")")
                    .contains("step 12 differs from a fresh run"));
        QVERIFY(errorAfterReplacing(R"({"charge":2})", R"({"charge":1})").contains("'effects' differs"));
        QVERIFY(errorAfterReplacing("'index' =>", "'unique' =>").contains("differs from a fresh run"));
    }

    void newerFormatAndUnknownFieldsAreRefused() {
        QVERIFY(
            errorAfterReplacing(R"({"format":1)", R"({"format":2)").startsWith("t.json: format 2 is newer"));
        QVERIFY(errorAfterReplacing(R"("causes")", R"("cause")").endsWith("Did you mean 'causes'?"));
    }

    void liveTraceIsCheckedSinceNothingRerunsIt() {
        Trace live = Played(scenario_, *orThrow(loadDesign("reference"))).trace;
        live.live = true;
        QVERIFY(orThrow(readJsonTrace(writeJsonTrace(live), "t.json")).trace == live);
        live.events.back().rows.push_back({.table = 7});
        QVERIFY(!readJsonTrace(writeJsonTrace(live), "t.json"));
    }

    void firstFormatStillOpens() {
        const RunSource source = orThrow(openRunSource(pathText(sourcePath("tests/fixtures/trace-1.json"))));
        QCOMPARE(Played(*source.scenario, *orThrow(loadDesignOf(*source.scenario, {}))).effects(), 2);
    }
};

IDEMLAB_SUITE(JsonTraceTest);

} // namespace idemlab::testing

#include "json_trace_test.moc"
