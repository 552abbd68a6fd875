#include "core/export/json/json_trace.h"
#include "core/export/json/trace_fields.h"
#include "core/sim/library.h"
#include "core/sim/simulate.h"
#include "core/values/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace idemlab {
namespace {

/// Reads one JSON object into a struct, and throws Error at the first member that does not fit.
class ObjectReader {
public:
    ObjectReader(const Value& object, std::string place) : object_(object), place_(std::move(place)) {
        expect(object.isArray(), place_, "an object");
    }

    template <typename T>
    void always(std::string_view name, T& member) {
        expect(!object_[name].isNull(), placeOf(name), "given");
        (*this)(name, member);
    }

    template <typename T>
    void operator()(std::string_view name, T& member) {
        known_.emplace_back(name);
        if (const Value& json = object_[name]; !json.isNull()) {
            read(json, placeOf(name), member);
        }
    }

    void operator()(std::string_view name, json_fields::FromOne<std::vector<std::size_t>> steps) {
        (*this)(name, steps.held);
        std::ranges::for_each(steps.held, [](std::size_t& step) { --step; });
    }

    void operator()(std::string_view name, json_fields::FromOne<std::optional<std::size_t>> position) {
        (*this)(name, position.held);
        position.held = position.held ? std::optional(*position.held - 1) : std::nullopt;
    }

    /// Refuses any member that was not read and is not one of `derived`.
    void finish(std::initializer_list<std::string> derived = {}) {
        known_.insert(known_.end(), derived);
        for (const auto& [key, unused] : object_.asArray()) {
            const std::string name = key.isString() ? key.asString() : writeJson(key);
            if (std::ranges::count(known_, name) == 0) {
                throw Error{fmt::format("unknown field '{}'. {}", shortened(placeOf(name), 80),
                                        suggestion(name, known_))};
            }
        }
    }

    template <typename T>
    static void read(const Value& json, const std::string& place, T& member) {
        if constexpr (std::is_same_v<T, Value>) {
            expect(json.isNull() || json.isInt() || json.isString(), place, "null, an integer or text");
            member = json;
        } else if constexpr (std::is_same_v<T, std::string>) {
            expect(json.isString(), place, "text");
            member = json.asString();
        } else if constexpr (std::is_same_v<T, bool>) {
            expect(json.isBool(), place, "true or false");
            member = json.asBool();
        } else if constexpr (std::is_integral_v<T>) {
            expect(json.isInt() && std::in_range<T>(json.asInt()), place, "an integer in range");
            member = static_cast<T>(json.asInt());
        } else if constexpr (std::is_enum_v<T>) {
            const auto named = parseName<T>(json.isString() ? json.asString() : "");
            if (!named) {
                throw Error{place + ": " + named.error().message};
            }
            member = *named;
        } else if constexpr (requires { member.has_value(); }) {
            read(json, place, member.emplace());
        } else if constexpr (std::ranges::range<T>) {
            expect(json.isArray() && json.asArray().isList(), place, "a list");
            for (const auto& [position, item] : json.asArray()) {
                read(item, fmt::format("{}[{}]", place, position.asInt()), member.emplace_back());
            }
        } else {
            ObjectReader object(json, place);
            json_fields::fields(member, object);
            std::is_same_v<T, Event> ? object.finish({"step", "summary"}) : object.finish();
        }
    }

    static void expect(bool holds, const std::string& place, std::string_view wanted) {
        if (!holds) {
            throw Error{fmt::format("'{}' must be {}", place, wanted)};
        }
    }

private:
    [[nodiscard]] std::string placeOf(std::string_view name) const {
        return place_.empty() ? std::string(name) : fmt::format("{}.{}", place_, name);
    }

    const Value& object_;
    std::string place_;
    std::vector<std::string> known_;
};

void checkRowsFit(const std::vector<RowState>& rows, const Schema& schema, const std::string& place) {
    for (const RowState& row : rows) {
        const auto fits = [&](const std::optional<Row>& cells) {
            return !cells || cells->size() == schema.tables[row.table].columns.size();
        };
        ObjectReader::expect(row.table < schema.tables.size() && fits(row.committed) && fits(row.written),
                             place, "rows of the trace's tables");
    }
}

/// No fresh run vouches for a live trace, so all that its readers rely on is checked.
void checkLiveTrace(const Trace& trace) {
    for (const Table& table : trace.schema.tables) {
        const auto exists = [&](std::size_t column) { return column < table.columns.size(); };
        const auto fits = [&](const Index& index) { return std::ranges::all_of(index.columns, exists); };
        ObjectReader::expect(exists(table.expires.value_or(0)) && std::ranges::all_of(table.indexes, fits),
                             "tables", "tables whose indexes name their own columns");
    }
    checkRowsFit(trace.initialRows, trace.schema, "initial_rows");
    for (std::size_t step = 0; step < trace.events.size(); ++step) {
        const Event& event = trace.events[step];
        const std::string place = fmt::format("events[{}]", step);
        checkRowsFit(event.rows, trace.schema, place + ".rows");
        const bool usesStore = event.kind == EventKind::Statement || event.kind == EventKind::Wait;
        const bool hasMessage = event.kind <= EventKind::Duplicate;
        ObjectReader::expect(!usesStore || event.statement, place + ".statement", "given");
        ObjectReader::expect(!hasMessage || event.message, place + ".message", "given");
        ObjectReader::expect(
            std::ranges::all_of(event.causes, [&](std::size_t cause) { return cause < step; }),
            place + ".causes", "earlier steps");
        ObjectReader::expect(event.violations.empty(), place + ".violations", "empty in a live trace");
    }
}

/// What happened in a step, without the wording and the detail that a later release may improve.
auto factsOf(const Event& event) {
    const auto status = [](const std::optional<Response>& response) {
        return response
                   ? fmt::format("{} {} {}", response->status, response->replayed, writeJson(response->body))
                   : "";
    };
    std::string consequences;
    for (const auto& [intent, effect] : event.effects) {
        consequences += fmt::format("{} {} {} {};", intent, effect.id, effect.amount, effect.currency);
    }
    for (const Violation& violation : event.violations) {
        consequences += nameOf(violation.property);
    }
    for (const RowState& row : event.rows) {
        for (const Value& cell : row.written.value_or(row.committed.value_or(Row()))) {
            consequences += writeJson(cell);
        }
    }
    return std::tuple(event.kind, event.time, event.client, event.attempt, event.message, event.count,
                      event.line, event.belief, event.request, status(event.response), status(event.answer),
                      event.statement ? std::optional(event.statement->verb) : std::nullopt, consequences);
}

Expected<OpenedTrace> rerun(const Value& root, const Trace& recorded, const std::string& toml,
                            std::string source) {
    auto scenario = parseScenario(toml, "its scenario");
    if (!scenario) {
        return fail(scenario.error().describe());
    }
    scenario->designSource = std::move(source);
    auto fresh = loadDesignOf(*scenario, {}).and_then([&](const auto& design) {
        return simulate(*scenario, *design);
    });
    if (!fresh) {
        return fail(fresh.error().describe());
    }
    const auto [inFile, inRun] = std::ranges::mismatch(recorded.events, fresh->events, {}, factsOf, factsOf);
    if (inFile != recorded.events.end() || inRun != fresh->events.end()) {
        return fail(
            fmt::format("step {} differs from a fresh run of the trace's own scenario and design, so the "
                        "trace cannot be trusted",
                        inFile - recorded.events.begin() + 1));
    }
    const Value outcome = parseJson(writeOutcomeJson(*fresh)).value();
    for (const auto& [name, value] : outcome.asArray()) {
        if (canonicalJson(writeJson(root[name.asString()])) != canonicalJson(writeJson(value))) {
            return fail(
                fmt::format("'{}' differs from a fresh run of the trace's own scenario and design, so the "
                            "trace cannot be trusted",
                            name.asString()));
        }
    }
    fresh->design = recorded.design;
    return OpenedTrace{std::move(*scenario), std::move(*fresh)};
}

Expected<OpenedTrace> openTrace(const Value& root) {
    if (!root["format"].isInt() || root["format"].asInt() < 1) {
        return fail(
            "this is not a trace: it has no 'format' number. Make one with: idemlab export --format json");
    }
    if (root["format"].asInt() > traceFormat) {
        return fail(fmt::format("format {} is newer than this idemlab, which reads up to {}. Upgrade idemlab",
                                root["format"].asInt(), traceFormat));
    }
    ObjectReader object(root, "");
    Trace trace;
    std::string toml;
    std::string source;
    json_fields::fields(trace, object);
    object.always("events", trace.events);
    if (!trace.live) {
        object.always("scenario", toml);
        object.always("design_source", source);
    }
    object.finish({"format", "effects", "violations", "beliefs", "attempts"});
    if (!trace.live) {
        return rerun(root, trace, toml, std::move(source));
    }
    checkLiveTrace(trace);
    return OpenedTrace{std::nullopt, std::move(trace)};
}

template <typename Read>
auto readJson(std::string_view text, Read read) -> decltype(read(Value())) {
    try {
        return parseJson(text).and_then(read);
    } catch (const Error& error) {
        return fail(error);
    }
}

} // namespace

Expected<OpenedTrace> readJsonTrace(std::string_view text, const Path& origin) {
    return readJson(text, openTrace).map_error([&](Error error) {
        error.file = pathText(origin);
        return error;
    });
}

Expected<std::vector<Event>> readJsonEvents(std::string_view text) {
    return readJson(text, [](const Value& list) -> Expected<std::vector<Event>> {
        std::vector<Event> events;
        ObjectReader::read(list, "events", events);
        return events;
    });
}

} // namespace idemlab
