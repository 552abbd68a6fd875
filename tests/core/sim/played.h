#pragma once

#include "core/sim/library.h"
#include "core/sim/simulate.h"
#include "core/trace/playback.h"

#include <QString>
#include <QStringList>

#include <algorithm>
#include <stdexcept>

namespace idemlab::testing {

template <typename T>
T orThrow(Expected<T> result) {
    if (!result) {
        throw std::runtime_error(result.error().describe());
    }
    return std::move(*result);
}

/// A design whose handle() has this body, and one table `records(key, value)` with a unique key.
inline std::shared_ptr<const Design> designWith(const std::string& body) {
    return orThrow(compileDesign(
        "<?php\nfunction schema(): array { return ['records' => ['columns' => ['key' => 'text', 'value' => "
        "'text'],"
        " 'unique' => ['key']]]; }\n"
        "function handle(Request $request, Store $store, Provider $provider, Memory $memory): Response {\n" +
            body + "\n}\n",
        "test.php"));
}

/// A run, and its end in words that are easy to compare.
struct Played {
    Trace trace;
    Snapshot end;

    Played(const Scenario& scenario, const Design& design)
        : trace(orThrow(simulate(scenario, design))), end(finalSnapshot(trace)) {}

    /// `design` is a built-in's name, or the body of handle(). `toml` follows the format line.
    Played(const std::string& design, const std::string& toml)
        : Played(
              orThrow(parseScenario("format = 1\n" + toml, "test.toml")),
              *(design.find(';') == std::string::npos ? orThrow(loadDesign(design)) : designWith(design))) {}

    [[nodiscard]] int effects(Operation operation = Operation::Charge) const {
        return end.performed.contains(operation) ? static_cast<int>(end.performed.at(operation).count) : 0;
    }

    /// Such as "- 409 200r": a dash for no answer, and an r for a replay.
    [[nodiscard]] QString statuses() const {
        QStringList all;
        for (const AttemptView& each : end.attempts) {
            all << (each.answer ? QString::number(each.answer->status) + (each.answer->replayed ? "r" : "")
                                : "-");
        }
        return all.join(' ');
    }

    [[nodiscard]] QString broken() const {
        QStringList all;
        for (const std::string& name : end.broken().names()) {
            all << QString::fromStdString(name);
        }
        return all.join(' ');
    }

    [[nodiscard]] bool notes(std::string_view text) const {
        return std::ranges::any_of(trace.events, [&](const Event& event) {
            return event.kind == EventKind::Note && event.text.find(text) != std::string::npos;
        });
    }
};

/// The end of a scenario with one charge and one client, to which fields of the client can be appended.
inline const std::string onePhone = R"(
[intents.order]
body = { amount = 5000, currency = "USD", card = "4242424242424242" }
[clients.phone]
intent = "order"
)";

} // namespace idemlab::testing
