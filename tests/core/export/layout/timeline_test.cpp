#include "core/export/layout/timeline.h"
#include "core/sim/library.h"
#include "core/sim/simulate.h"
#include "core/values/overloaded.h"
#include "tests/support/testing.h"

#include <QRectF>

#include <cmath>

namespace idemlab::layout {
namespace {

Trace play(const Scenario& scenario, const std::string& design) {
    return simulate(scenario, *loadDesign(design).value()).value();
}

Trace play(const std::string& scenario, const std::string& design) {
    return play(loadScenario(scenario)->scenario, design);
}

Trace playStage(std::vector<Direction> stage) {
    Scenario scenario = blankScenario();
    scenario.stage = std::move(stage);
    return play(scenario, "no-key");
}

QRectF boundsOf(const Shape& shape) {
    const auto around = [](const auto& figure) {
        QRectF bounds;
        for (const auto& [x, y] : figure.points) {
            bounds |= QRectF(x, y, 0.001, 0.001);
        }
        return bounds;
    };
    return std::visit(
        Overloaded{around,
                   [](const Box& box) { return QRectF(box.corner.x, box.corner.y, box.width, box.height); },
                   [](const Text& text) {
                       return QRectF(text.centre.x - text.width / 2, text.centre.y - 10, text.width, 12);
                   }},
        shape);
}

QStringList textsOf(const Shapes& shapes) {
    QStringList texts;
    for (const Shape& shape : shapes) {
        if (const auto* text = std::get_if<Text>(&shape)) {
            texts << QString::fromStdString(text->text);
        }
    }
    return texts;
}

QStringList allTexts(const Timeline& timeline) {
    QStringList texts = textsOf(timeline.header(0));
    for (std::size_t row = 0; row < timeline.rowCount(); ++row) {
        texts << textsOf(timeline.row(row));
    }
    return texts;
}

double luminance(std::uint32_t colour) {
    const auto linear = [&](int shift) {
        return std::pow(((colour >> shift & 0xffU) / 255.0 + 0.055) / 1.055, 2.4);
    };
    return 0.2126 * linear(16) + 0.7152 * linear(8) + 0.0722 * linear(0);
}

} // namespace

class TimelineTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aLongerNameGetsAWiderLane() {
        Scenario scenario = blankScenario();
        scenario.clients.front().name = "checkout";
        const Trace trace = play(scenario, "no-key");
        const auto narrowText = [](std::string_view text, Font) {
            return 6.0 * static_cast<double>(text.size());
        };
        QVERIFY(textsOf(Timeline(trace, {.width = 100}, narrowText).header(0)).contains("checkout.1"));
    }

    void theResultOfAnEffectInTheSameDatabaseComesFromTheDatabase() {
        Scenario scenario = blankScenario();
        scenario.provider.kind = ProviderKind::SameDatabase;
        const Trace trace = play(scenario, "no-key");
        const Timeline timeline(trace, {});
        const auto reply = std::ranges::find(trace.events, Message::ProviderReply, &Event::message);
        const Line arrow = std::get<Line>(timeline.row(reply - trace.events.begin()).front());
        QCOMPARE(arrow.points.front().x,
                 std::ranges::find(timeline.lanes(), LaneKind::Database, &Lane::kind)->x);
    }

    void everyShapeStaysInsideItsRow() {
        for (const BuiltIn& scenario : builtInScenarios()) {
            for (const BuiltIn& design : builtInDesigns()) {
                const Trace trace = play(scenario.name, design.name);
                const Timeline timeline(trace, {.width = 0});
                for (std::size_t row = 0; row < timeline.rowCount(); ++row) {
                    const QRectF room(-0.01, row * rowHeight - 0.01, timeline.width() + 0.02,
                                      rowHeight + 0.02);
                    for (const Shapes& shapes : {timeline.row(row), timeline.backdrop({row, row + 1})}) {
                        QVERIFY2(
                            std::ranges::all_of(
                                shapes, [&](const Shape& shape) { return room.contains(boundsOf(shape)); }),
                            (scenario.name + " " + design.name + " row " + std::to_string(row)).c_str());
                    }
                }
            }
        }
    }

    void lanesRunFromClientsToTheProvider() {
        const Trace trace = play("concurrent-first-use", "row-lock");
        QCOMPARE(textsOf(Timeline(trace, {}).header(0)),
                 QStringList({"● phone", "◆ laptop", "phone.1", "laptop.1", "Database", "Provider"}));
    }

    void aWaitNamesItsHolderAndAFailureItsNativeCode() {
        const Trace trace = play("concurrent-first-use", "row-lock-unique");
        const QStringList texts = allTexts(Timeline(trace, {.width = 900}));
        QVERIFY(texts.contains("waits for phone.1"));
        QCOMPARE(texts.filter("23505").size(), 1);
    }

    void aLostRequestAndALostReplyLookAlikeToTheClient() {
        const Trace request = playStage({stage::Send{"phone"}, stage::Drop{"phone.1", Message::Request}});
        const Trace reply = playStage({stage::Send{"phone"}, stage::Drop{"phone.1", Message::Reply}});
        const auto seen = [](const Trace& trace) {
            return allTexts(Timeline(trace, {.seenBy = "phone"})).replaceInStrings("ch_2", "ch_1");
        };
        QCOMPARE(seen(request), seen(reply));
        QVERIFY(allTexts(Timeline(request, {})) != allTexts(Timeline(reply, {})));
    }

    void hiddenStepsLeaveNoHintOfARetry() {
        const Trace trace = play("dropped-response", "no-key");
        const Timeline timeline(trace, {.shownSteps = 3, .verdicts = false});
        QCOMPARE(timeline.rowCount(), 3U);
        QVERIFY(allTexts(timeline).filter("phone.2").isEmpty());
    }

    void aLongRunReusesItsLanes() {
        std::vector<Direction> stage;
        for (int attempt = 1; attempt <= 50; ++attempt) {
            stage.emplace_back(stage::Send{"phone"});
            stage.emplace_back(stage::Drop{"phone." + std::to_string(attempt)});
        }
        const Trace trace = playStage(stage);
        const Timeline timeline(trace, {});
        QCOMPARE(timeline.width(), Options().width);
        QVERIFY(textsOf(timeline.header(timeline.rowCount() - 2)).contains("phone.51"));
    }

    void longTextIsCutToOneLineThatFits() {
        Trace trace;
        trace.events.push_back({.text = "one\ntwo " + std::string(5000, 'W')});
        const Timeline timeline(trace, {});
        const QString note = textsOf(timeline.row(0)).front();
        QVERIFY(note.startsWith("one two W") && note.endsWith("…"));
        QVERIFY(estimateWidth(note.toStdString(), Font::Plain) < timeline.width());
    }

    void textMeetsTheContrastThatWcagAsks() {
        std::vector<std::pair<Ink, Ink>> pairs{{Ink::Text, Ink::Paper},    {Ink::Muted, Ink::Pill},
                                               {Ink::Good, Ink::GoodFill}, {Ink::Bad, Ink::BadFill},
                                               {Ink::Paper, Ink::Bad},     {Ink::Warning, Ink::WarningFill}};
        for (std::size_t client = 0; client < 6; ++client) {
            pairs.emplace_back(clientInk(client), Ink::Paper);
        }
        for (const auto colourOf : {lightColour, darkColour}) {
            for (const auto& [text, fill] : pairs) {
                const double ratio = (luminance(colourOf(text)) + 0.05) / (luminance(colourOf(fill)) + 0.05);
                QVERIFY2(std::max(ratio, 1 / ratio) >= 4.5, qPrintable(QString::number(colourOf(text), 16)));
            }
        }
    }
};

IDEMLAB_SUITE(TimelineTest);

} // namespace idemlab::layout

#include "timeline_test.moc"
