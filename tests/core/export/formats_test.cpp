#include "core/export/formats/formats.h"
#include "core/export/json/json_trace.h"
#include "core/export/writers/sheet.h"
#include "core/sim/library.h"
#include "core/sim/simulate.h"
#include "tests/support/testing.h"

#include <QXmlStreamReader>

namespace idemlab::testing {

class FormatsTest : public QObject {
    Q_OBJECT

    Scenario scenario_;
    std::shared_ptr<const Design> design_;
    Trace trace_;

    [[nodiscard]] QString exported(const ExportOptions& options) const {
        const auto bytes = exportRun({trace_, &scenario_, design_.get()}, options, nullptr);
        return QString::fromStdString(bytes ? *bytes : "error: " + bytes.error().message);
    }

    static auto textFormats() {
        std::vector<ExportFormat> formats;
        std::ranges::copy_if(allOf<ExportFormat>(), std::back_inserter(formats),
                             [](ExportFormat format) { return !factsOf(format).isPainted; });
        return formats;
    }

private Q_SLOTS:
    void init() {
        scenario_ = loadScenario("concurrent-first-use").value().scenario;
        design_ = loadDesign("row-lock").value();
        trace_ = simulate(scenario_, *design_).value();
    }

    void reopenedTraceGivesTheSameBytesInEveryFormat() {
        QStringList before;
        for (const ExportFormat format : textFormats()) {
            before << exported({format});
        }
        const auto opened = readJsonTrace(before.front().toStdString(), "trace.json");
        VERIFY_OK(opened);
        trace_ = opened->trace;
        scenario_ = opened->scenario.value();
        for (const ExportFormat format : textFormats()) {
            QCOMPARE(exported({format}), before.takeFirst());
        }
    }

    void worksheetNamesNoChargeAndNoVerdict() {
        const auto charge =
            std::ranges::find_if(trace_.events, [](const Event& event) { return !event.effects.empty(); });
        const QString id = charge->effects[0].effect.id.c_str();
        for (const ExportFormat format : {ExportFormat::Svg, ExportFormat::Mermaid, ExportFormat::PlantUml}) {
            for (const QString& outcome : {id, QString("Broken"), QString("2 made"), QString("200 ch")}) {
                QVERIFY2(exported({format}).contains(outcome), qPrintable(outcome));
                QVERIFY2(!exported({format, {}, true}).contains(outcome), qPrintable(outcome));
            }
        }
        QVERIFY(exported({ExportFormat::Csv, {}, true}).startsWith("error: only a diagram"));
    }

    void rangeKeepsItsStepNumbersAndTellsNothingOfLaterSteps() {
        const QStringList rows =
            exported({ExportFormat::Csv, StepRange{3, 5}}).split("\r\n", Qt::SkipEmptyParts);
        QCOMPARE(rows.size(), 4);
        QVERIFY(rows[1].startsWith("3,") && rows[3].startsWith("5,"));
        QVERIFY(exported({ExportFormat::Svg, StepRange{3, 5}}).contains("No property is broken so far"));
    }

    void badRangesAreRefused() {
        for (const char* text : {"", "-", "a-3", "1-2-3", "3--4", "1.5"}) {
            QVERIFY2(!parseStepRange(text), text);
        }
        for (const char* text : {"0-3", "5-3", "1-999", "999-"}) {
            QVERIFY2(exported({ExportFormat::Svg, parseStepRange(text).value()}).startsWith("error"), text);
        }
        QVERIFY(exported({ExportFormat::Json, StepRange{1, 2}}).startsWith("error"));
        QCOMPARE(exported({ExportFormat::Csv, parseStepRange(" - 1").value()}),
                 exported({ExportFormat::Csv, parseStepRange("1").value()}));
    }

    void bytesThatXmlForbidsLeaveTheSvgWellFormed() {
        trace_.title = std::string("a\0\x01\xff\xEF\xBF\xBF]]>", 10);
        const std::string svg = exportRun({trace_}, {ExportFormat::Svg}, nullptr).value();
        QXmlStreamReader reader(QByteArray::fromStdString(svg));
        while (!reader.atEnd()) {
            reader.readNext();
        }
        QVERIFY2(!reader.hasError(), qPrintable(reader.errorString()));
    }

    void liveTraceWithNoStepsExportsAndSaysThatItIsLive() {
        const Trace empty{.design = "reference", .live = true};
        for (const ExportFormat format : textFormats()) {
            const auto bytes = exportRun({empty}, {format}, nullptr);
            VERIFY_OK(bytes);
            QVERIFY(format == ExportFormat::Csv || bytes->find("live") != std::string::npos);
        }
    }

    void pagesHoldEveryStepOnceAndFitTheirHeight() {
        const writers::Sheet sheet({trace_, {2, trace_.events.size()}});
        for (const double height : {250, 400, 5000}) {
            std::size_t next = 2;
            for (const layout::Rows rows : sheet.paginate(height)) {
                QCOMPARE(std::exchange(next, rows.end), rows.first);
                QVERIFY(sheet.page(rows).height <= height);
            }
            QCOMPARE(next, trace_.events.size());
        }
    }
};

IDEMLAB_SUITE(FormatsTest);

} // namespace idemlab::testing

#include "formats_test.moc"
