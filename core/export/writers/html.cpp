// The replay page. It holds the timeline as SVG and one recorded frame for each step; its script only
// shows them.

#include "core/export/writers/sheet.h"
#include "core/export/writers/svg.h"
#include "core/export/writers/writers.h"
#include "core/trace/sentences.h"
#include "core/values/escaping.h"
#include "core/values/files.h"
#include "core/values/json.h"

#include <QCryptographicHash>

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace idemlab::writers {
namespace {

constexpr std::size_t rowsPerPicture = 50; // a browser skips the pictures that are out of sight

std::string replayResource(const char* name) {
    return readTextFile(Path(":/resources/replay") / name).value();
}

template <typename Text>
Array listOf(const std::vector<Text>& texts) {
    Array list;
    for (const Text& text : texts) {
        list.append(text);
    }
    return list;
}

Array rowChange(const RowState& row) {
    return {{"table", static_cast<std::int64_t>(row.table)},
            {"id", row.id},
            {"cells", listOf(cellTexts(row))},
            {"standing", standingOf(row)},
            {"pending", !row.writer.empty()}};
}

/// Where a narrow screen should look to read a row. Its last shape is only the step's number.
double middleOfWords(const layout::Shapes& row) {
    double left = std::numeric_limits<double>::max();
    double right = 0;
    for (const layout::Shape& shape : std::span(row).first(row.size() - 1)) {
        if (const auto* const text = std::get_if<layout::Text>(&shape)) {
            left = std::min(left, text->centre.x - text->width / 2);
            right = std::max(right, text->centre.x + text->width / 2);
        }
    }
    return left < right ? (left + right) / 2 : 0;
}

/// Records each frame as what differs from the one before.
class FrameRecorder {
public:
    FrameRecorder(const Trace& trace, const layout::Timeline& timeline)
        : trace_(trace), timeline_(timeline), playback_(trace) {}

    Array opening(std::size_t steps) {
        const Snapshot& snapshot = playback_.seek(steps);
        Array frame{{"headline", steps == 0 ? "Nothing has happened yet."
                                            : fmt::format("The run stands after step {}.", steps)},
                    {"detail", "Step forward, or press Play."}};
        for (const auto& [place, row] : snapshot.rows) {
            addTo(frame, "rows", rowChange(row));
        }
        for (const ClientView& client : snapshot.clients) {
            addTo(frame, "beliefs", listOf<std::string_view>({client.name, nameOf(client.belief)}));
        }
        addPanels(frame, snapshot, steps);
        return frame;
    }

    Array after(std::size_t step) {
        const Event& event = trace_.events[step];
        Sentence sentence = describeStep(trace_, step);
        Array frame{{"headline", std::move(sentence.headline)}, {"detail", std::move(sentence.detail)}};
        frame.set("x", static_cast<int>(middleOfWords(timeline_.row(step))));
        if (event.line > 0) {
            frame.set("line", event.line);
        }
        if (event.statement) {
            frame.set("sql", event.statement->sql);
        }
        for (const RowState& row : event.rows) {
            addTo(frame, "rows", rowChange(row));
        }
        if (event.belief) {
            addTo(frame, "beliefs", listOf<std::string_view>({event.client, nameOf(*event.belief)}));
        }
        addPanels(frame, playback_.seek(step + 1), step);
        return frame;
    }

private:
    static void addTo(Array& frame, const char* list, Array item) {
        Value& items = frame.slot(list);
        if (items.isNull()) {
            items = Array();
        }
        items.mutableArray().append(std::move(item));
    }

    void addPanels(Array& frame, const Snapshot& snapshot, std::size_t row) {
        if (std::vector<std::string> tallies = tallyLines(snapshot); tallies != tallies_) {
            frame.set("tallies", listOf(tallies_ = std::move(tallies)));
        }
        if (std::string verdict = verdictLine(trace_, snapshot); verdict != verdict_) {
            frame.set("verdict", verdict_ = std::move(verdict));
            frame.set("broken", !snapshot.brokenAt.empty());
        }
        addLanes(frame, row);
    }

    /// In a crowded run a lane passes from one actor to the next.
    void addLanes(Array& frame, std::size_t row) {
        const std::span lanes(timeline_.lanes());
        actors_.resize(lanes.size());
        for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
            const layout::Actor* const actor = timeline_.actorAt(lanes[lane], row);
            if (std::exchange(actors_[lane], actor) != actor) {
                std::string name;
                appendSvgShapes(name, timeline_.header(row, lanes.subspan(lane, 1)));
                addTo(frame, "lanes", listOf<Value>({static_cast<int>(lane), std::move(name)}));
            }
        }
    }

    const Trace& trace_;
    const layout::Timeline& timeline_;
    Playback playback_;
    std::vector<std::string> tallies_;
    std::string verdict_;
    std::vector<std::optional<const layout::Actor*>> actors_; // as last recorded
};

std::string recordingOf(const Excerpt& excerpt, const layout::Timeline& timeline,
                        std::string_view designSource) {
    Array tables;
    for (const Table& table : excerpt.trace.schema.tables) {
        Array columns;
        for (const Column& column : table.columns) {
            columns.append(column.name);
        }
        tables.append(Array{{"name", table.name}, {"columns", std::move(columns)}});
    }
    FrameRecorder recorder(excerpt.trace, timeline);
    Array frames;
    frames.append(recorder.opening(excerpt.steps.first));
    for (std::size_t step = excerpt.steps.first; step < excerpt.steps.end; ++step) {
        frames.append(recorder.after(step));
    }
    const std::string json = writeJson(Array{{"firstStep", static_cast<std::int64_t>(excerpt.steps.first)},
                                             {"width", timeline.width()},
                                             {"rowHeight", layout::rowHeight},
                                             {"source", designSource},
                                             {"tables", std::move(tables)},
                                             {"frames", std::move(frames)}});
    // In a script element only "<" can end the text or start a comment.
    std::string safe;
    safe.reserve(json.size());
    for (const char character : json) {
        character == '<' ? safe += "\\u003c" : safe += character;
    }
    return safe;
}

std::string picturesOf(const Excerpt& excerpt, const layout::Timeline& timeline) {
    std::string out;
    for (std::size_t first = excerpt.steps.first; first < excerpt.steps.end; first += rowsPerPicture) {
        const layout::Rows rows{first, std::min(first + rowsPerPicture, excerpt.steps.end)};
        const double height = (rows.end - rows.first) * layout::rowHeight;
        out += fmt::format(R"(<div style="aspect-ratio: {} / {}">)", timeline.width(), height);
        appendSvgStart(out, timeline.width(), first * layout::rowHeight, height);
        appendSvgShapes(out, shapesOf(timeline, rows));
        out += "</svg></div>\n";
    }
    return out;
}

/// Repaints the pictures for a reader who prefers dark pages.
std::string darkInks() {
    std::string rules;
    for (std::size_t ink = 0; ink < layout::inkCount; ++ink) {
        for (const char* attribute : {"fill", "stroke"}) {
            rules += fmt::format("[{0}=\"{1}\"] {{ {0}: {2} }}\n", attribute,
                                 hexColour(layout::lightColour(static_cast<layout::Ink>(ink))),
                                 hexColour(layout::darkColour(static_cast<layout::Ink>(ink))));
        }
    }
    return "@media screen and (prefers-color-scheme: dark) {\n" + rules + "}\n";
}

} // namespace

std::string html(const Excerpt& excerpt, std::string_view designSource) {
    const layout::Timeline timeline(excerpt.trace, {.shownSteps = excerpt.steps.end});
    std::string header;
    appendSvgStart(header, timeline.width(), 0, layout::headerHeight);
    const std::string script = replayResource("replay.js");
    const QByteArray scriptHash =
        QCryptographicHash::hash(QByteArrayView(script), QCryptographicHash::Sha256).toBase64();
    return fmt::format(
        fmt::runtime(replayResource("replay.html")), fmt::arg("title", escapeMarkup(excerpt.title())),
        fmt::arg("subtitle", escapeMarkup(excerpt.subtitle())),
        fmt::arg("style", replayResource("replay.css") + darkInks()), fmt::arg("header", header + "</svg>"),
        fmt::arg("pictures", picturesOf(excerpt, timeline)),
        fmt::arg("recording", recordingOf(excerpt, timeline, designSource)), fmt::arg("script", script),
        fmt::arg("scriptHash", scriptHash.toStdString()));
}

} // namespace idemlab::writers
