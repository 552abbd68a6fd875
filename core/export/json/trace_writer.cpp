#include "core/export/json/json_trace.h"
#include "core/export/json/trace_fields.h"
#include "core/trace/playback.h"
#include "core/trace/sentences.h"
#include "core/values/json.h"

namespace idemlab {
namespace {

using json_fields::FromOne;

class ObjectWriter {
public:
    template <typename T>
    void always(std::string_view name, const T& member) {
        raw(name, toJson(member));
    }

    template <typename T>
    void operator()(std::string_view name, const T& member) {
        if (member != T()) {
            always(name, member);
        }
    }

    void operator()(std::string_view name, FromOne<const std::vector<std::size_t>> steps) {
        std::vector<std::size_t> shown = steps.held;
        std::ranges::for_each(shown, [](std::size_t& step) { ++step; });
        (*this)(name, shown);
    }

    void operator()(std::string_view name, FromOne<const std::optional<std::size_t>> position) {
        (*this)(name, position.held ? *position.held + 1 : 0);
    }

    void raw(std::string_view name, std::string_view json) {
        text_.append(text_.empty() ? "" : separator).append("\"").append(name).append("\":").append(json);
    }

    [[nodiscard]] std::string json() const { return "{" + text_ + "}"; }

    std::string_view separator = ",";

private:
    template <typename T>
    static std::string toJson(const T& value) {
        if constexpr (std::is_enum_v<T>) {
            return writeJson(nameOf(value));
        } else if constexpr (std::is_same_v<T, std::size_t>) {
            return std::to_string(value);
        } else if constexpr (std::is_constructible_v<Value, T>) {
            return writeJson(value);
        } else if constexpr (requires { value.has_value(); }) {
            return value ? toJson(*value) : "null";
        } else if constexpr (std::ranges::range<T>) {
            std::string items;
            for (const auto& item : value) {
                items.append(items.empty() ? "" : ",").append(toJson(item));
            }
            return "[" + items + "]";
        } else {
            ObjectWriter object;
            json_fields::fields(value, object);
            return object.json();
        }
    }

    std::string text_;
};

/// One item to a line, so that two traces compare well with diff.
std::string linesOf(std::size_t count, const std::function<void(std::size_t, ObjectWriter&)>& write) {
    std::string text = "[";
    for (std::size_t position = 0; position < count; ++position) {
        ObjectWriter object;
        write(position, object);
        text.append(position == 0 ? "\n  " : ",\n  ").append(object.json());
    }
    return text + (count == 0 ? "]" : "\n ]");
}

void addOutcome(ObjectWriter& root, const Trace& trace) {
    Snapshot end = finalSnapshot(trace);
    ObjectWriter effects;
    for (const Operation operation : allOf<Operation>()) {
        if (end.intended.contains(operation) || end.performed.contains(operation)) {
            effects.always(nameOf(operation), end.performed[operation].count);
        }
    }
    root.raw("effects", effects.json());
    root.always("violations", end.broken().list());
    Array beliefs;
    for (const ClientView& client : end.clients) {
        beliefs.set(client.name, nameOf(client.belief));
    }
    root.always("beliefs", Value(Object{{}, std::move(beliefs)}));
    root.raw("attempts", linesOf(end.attempts.size(), [&](std::size_t position, ObjectWriter& object) {
                 const AttemptView& attempt = end.attempts[position];
                 object.always("name", attempt.name);
                 object.always("client", attempt.client);
                 object.always("status", attempt.answer ? Value(attempt.answer->status) : Value());
                 object.always("replayed", attempt.answer && attempt.answer->replayed);
                 object.always("body", attempt.answer ? Value(attempt.answer->body) : Value());
                 object.always("delivered", attempt.answerArrived);
             }));
}

std::string documentOf(const Trace& trace, const std::function<void(ObjectWriter&)>& addOwnFields) {
    ObjectWriter root;
    root.separator = ",\n ";
    addOwnFields(root);
    addOutcome(root, trace);
    json_fields::fields(trace, root);
    root.raw("events", linesOf(trace.events.size(), [&](std::size_t step, ObjectWriter& object) {
                 object.always("step", step + 1);
                 object.always("summary", describeStep(trace, step).headline);
                 json_fields::fields(trace.events[step], object);
             }));
    return root.json() + "\n";
}

} // namespace

std::string writeJsonTrace(const Trace& trace, const Scenario& scenario, const Design& design) {
    Scenario embedded = scenario;
    embedded.design = trace.design;
    embedded.designSource.reset();
    return documentOf(trace, [&](ObjectWriter& root) {
        root.always("format", traceFormat);
        root.always("scenario", writeScenario(embedded));
        root.always("design_source", design.source);
    });
}

std::string writeJsonTrace(const Trace& trace) {
    return documentOf(trace, [](ObjectWriter& root) { root.always("format", traceFormat); });
}

std::string writeRunJson(const Trace& trace, const std::vector<std::string>& unmet) {
    return documentOf(trace, [&](ObjectWriter& root) { root.always("unmet_expectations", unmet); });
}

std::string writeOutcomeJson(const Trace& trace) {
    ObjectWriter root;
    addOutcome(root, trace);
    return root.json();
}

std::string writeJsonEvents(std::span<const Event> events, std::size_t first) {
    return linesOf(events.size(), [&](std::size_t position, ObjectWriter& object) {
        object.always("step", first + position + 1);
        json_fields::fields(events[position], object);
    });
}

} // namespace idemlab
