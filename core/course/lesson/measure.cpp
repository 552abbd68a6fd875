#include "core/course/lesson/measure.h"

#include "core/sim/simulate.h"
#include "core/trace/terms.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab::course {

/// What follows the dot in a measure's name.
enum class MeasureArgument { None, Operation, Message, Property, Table, Status, Attempt, Client };

struct MeasuredRun {
    const Trace& trace;
    const Snapshot& end;
    const std::string& argument;
};

struct MeasureKind {
    std::string_view name;
    MeasureArgument argument;
    std::optional<std::string> (*read)(const MeasuredRun&);
    std::string (*phrase)(const std::string& argument, const std::string& value);
    std::vector<std::string> words;
};

namespace {

using Reading = std::optional<std::string>;
using Word = const std::string&;

template <typename Predicate>
Reading countEvents(const MeasuredRun& run, Predicate matches) {
    return std::to_string(std::ranges::count_if(run.trace.events, matches));
}

template <EventKind Kind>
Reading countKind(const MeasuredRun& run) {
    return countEvents(run, [&](const Event& event) {
        return event.kind == Kind &&
               (run.argument.empty() || (event.message && nameOf(*event.message) == run.argument));
    });
}

template <typename Weigh>
Reading sumEffects(const MeasuredRun& run, Weigh weigh) {
    std::int64_t sum = 0;
    for (const Event& event : run.trace.events) {
        for (const auto& [intent, effect] : event.effects) {
            sum += run.argument.empty() || nameOf(effect.operation) == run.argument ? weigh(effect) : 0;
        }
    }
    return std::to_string(sum);
}

Reading readEffects(const MeasuredRun& run) {
    return sumEffects(run, [](const Effect&) { return std::int64_t{1}; });
}

Reading readAmount(const MeasuredRun& run) {
    return sumEffects(run, [](const Effect& effect) { return effect.amount; });
}

Reading readBalance(const MeasuredRun& run) {
    std::map<std::string, Balance> balances;
    Balance last;
    for (const Event& event : run.trace.events) {
        for (const auto& [intent, effect] : event.effects) {
            if (effect.operation == Operation::SetBalance || effect.operation == Operation::AddBalance) {
                last = balances[effect.account] = balances[effect.account].after(effect);
            }
        }
    }
    return std::to_string(last.amount);
}

Reading readRows(const MeasuredRun& run) {
    const bool known = run.argument.empty() || findTable(run.trace.schema, run.argument);
    return known ? Reading(std::to_string(countCommittedRows(run.trace, run.end, run.argument))) : Reading();
}

Reading readWrites(const MeasuredRun& run) {
    return countEvents(run, [](const Event& event) {
        return event.kind == EventKind::Statement && event.statement && writesRows(event.statement->verb);
    });
}

Reading readProviderCalls(const MeasuredRun& run) {
    return countEvents(run, [](const Event& event) {
        return event.kind == EventKind::Arrive && event.message == Message::ProviderCall && !event.lookup;
    });
}

Reading readDeadlocks(const MeasuredRun& run) {
    return countEvents(
        run, [](const Event& event) { return event.statement && !event.statement->deadlockVictims.empty(); });
}

Reading readReplays(const MeasuredRun& run) {
    return countEvents(run, [](const Event& event) { return event.answer && event.answer->replayed; });
}

Reading readAnswers(const MeasuredRun& run) {
    return countEvents(run, [&](const Event& event) {
        return event.answer && std::to_string(event.answer->status) == run.argument;
    });
}

template <typename View>
const View* findView(const std::vector<View>& views, Word name) {
    const auto found =
        std::ranges::find(views, lowerCase(name), [](const View& view) { return lowerCase(view.name); });
    return found == views.end() ? nullptr : &*found;
}

Reading readStatus(const MeasuredRun& run) {
    const AttemptView* const attempt = findView(run.end.attempts, run.argument);
    if (attempt == nullptr) {
        return std::nullopt;
    }
    return attempt->answer ? std::to_string(attempt->answer->status) : "none";
}

Reading readReplayed(const MeasuredRun& run) {
    const AttemptView* const attempt = findView(run.end.attempts, run.argument);
    if (attempt == nullptr) {
        return std::nullopt;
    }
    return attempt->answer && attempt->answer->replayed ? "yes" : "no";
}

Reading readBelief(const MeasuredRun& run) {
    const ClientView* const client = findView(run.end.clients, run.argument);
    return client != nullptr ? Reading(nameOf(client->belief)) : Reading();
}

Reading readBroken(const MeasuredRun& run) {
    const auto property = parseName<Property>(run.argument);
    return (property ? run.end.broken().contains(*property) : !run.end.broken().empty()) ? "yes" : "no";
}

std::string many(Word value, Phrase phrase, Word detail = {}) {
    phrase.count = parseInteger(value).value_or(0);
    return phrase.arg(detail);
}

std::string phraseEffects(Word kind, Word value) {
    const auto operation = parseName<Operation>(kind);
    return operation ? countedEffects(parseInteger(value).value_or(0), *operation)
                     : many(value, translate("Measure", "%n effect(s)", nullptr, 0));
}

std::string phraseDrops(Word kind, Word value) {
    const auto message = parseName<Message>(kind);
    return message ? many(value, translate("Measure", "%n lost %1 message(s)", nullptr, 0), termFor(*message))
                   : many(value, translate("Measure", "%n lost message(s)", nullptr, 0));
}

/// A measure sums over currencies, so it names none.
std::string inMajorUnits(Word value) {
    return fmt::format("{:.2f}", static_cast<double>(parseInteger(value).value_or(0)) / 100);
}

std::string phraseBroken(Word property, Word value) {
    if (property.empty()) {
        return value == "yes" ? translate("Measure", "some property is broken")
                              : translate("Measure", "every property holds");
    }
    return (value == "yes" ? translate("Measure", "“%1” is broken") : translate("Measure", "“%1” holds"))
        .arg(titleOf(parseName<Property>(property).value()));
}

const std::vector<MeasureKind>& measureKinds() {
    using enum MeasureArgument;
    static const std::vector<MeasureKind> kinds{
        {"effects", Operation, readEffects, phraseEffects},
        {"amount", Operation, readAmount,
         [](Word, Word value) { return translate("Measure", "%1 in all").arg(inMajorUnits(value)); }},
        {"balance", None, readBalance,
         [](Word, Word value) { return translate("Measure", "a balance of %1").arg(inMajorUnits(value)); }},
        {"rows", Table, readRows,
         [](Word, Word value) { return many(value, translate("Measure", "%n stored row(s)", nullptr, 0)); }},
        {"writes", None, readWrites,
         [](Word, Word value) {
             return many(value, translate("Measure", "%n database write(s)", nullptr, 0));
         }},
        {"attempts", None, countKind<EventKind::Send>,
         [](Word, Word value) { return many(value, translate("Measure", "%n attempt(s)", nullptr, 0)); }},
        {"provider-calls", None, readProviderCalls,
         [](Word, Word value) {
             return many(value, translate("Measure", "%n provider call(s)", nullptr, 0));
         }},
        {"waits", None, countKind<EventKind::Wait>,
         [](Word, Word value) { return many(value, translate("Measure", "%n lock wait(s)", nullptr, 0)); }},
        {"deadlocks", None, readDeadlocks,
         [](Word, Word value) { return many(value, translate("Measure", "%n deadlock(s)", nullptr, 0)); }},
        {"crashes", None, countKind<EventKind::Crash>,
         [](Word, Word value) {
             return many(value, translate("Measure", "%n crashed worker(s)", nullptr, 0));
         }},
        {"drops", Message, countKind<EventKind::Drop>, phraseDrops},
        {"replays", None, readReplays,
         [](Word, Word value) {
             return many(value, translate("Measure", "%n replayed answer(s)", nullptr, 0));
         }},
        {"answers", Status, readAnswers,
         [](Word status, Word value) {
             return many(value, translate("Measure", "%n answer(s) of %1", nullptr, 0), status);
         }},
        {"hours", None, [](const MeasuredRun& run) { return Reading(std::to_string(run.end.time / 3600)); },
         [](Word, Word value) {
             return many(value, translate("Measure", "%n hour(s) on the clock", nullptr, 0));
         }},
        {"status", Attempt, readStatus,
         [](Word attempt, Word value) {
             return (value == "none" ? translate("Measure", "%1 is never answered")
                                     : translate("Measure", "%1 is answered %2"))
                 .arg(attempt, value);
         }},
        {"replayed",
         Attempt,
         readReplayed,
         [](Word attempt, Word value) {
             return (value == "yes" ? translate("Measure", "%1 gets a replay")
                                    : translate("Measure", "%1 gets no replay"))
                 .arg(attempt);
         },
         {"yes", "no"}},
        {"belief",
         Client,
         readBelief,
         [](Word client, Word value) {
             return (value == "unknown" ? translate("Measure", "%1 does not know the outcome")
                     : value == "done"  ? translate("Measure", "%1 believes that it worked")
                                        : translate("Measure", "%1 believes that it failed"))
                 .arg(client);
         },
         {"done", "failed", "unknown"}},
        {"broken", Property, readBroken, phraseBroken, {"yes", "no"}},
    };
    return kinds;
}

template <typename Enum>
Expected<std::string> spelledName(Word text) {
    return text.empty() ? text
                        : parseName<Enum>(text).map([](Enum each) { return std::string(nameOf(each)); });
}

Expected<std::string> parseArgument(const MeasureKind& kind, Word text) {
    const auto unless = [&](bool valid, std::string_view example) -> Expected<std::string> {
        if (valid) {
            return text;
        }
        return fail(fmt::format("write this measure like {}{}", kind.name, example));
    };
    switch (kind.argument) {
    case MeasureArgument::Operation: return spelledName<Operation>(text);
    case MeasureArgument::Message: return spelledName<Message>(text);
    case MeasureArgument::Property: return spelledName<Property>(text);
    case MeasureArgument::Status: return unless(parseInteger(text).has_value(), ".409");
    case MeasureArgument::Attempt: return unless(parseAttemptName(text).has_value(), ".phone.1");
    case MeasureArgument::Client: return unless(!text.empty(), ".phone");
    case MeasureArgument::None: return unless(text.empty(), ", with nothing after it");
    case MeasureArgument::Table: break;
    }
    return text;
}

} // namespace

Expected<Measure> Measure::parse(std::string_view text) {
    const std::size_t dot = std::min(text.find('.'), text.size());
    const std::string name = lowerCase(trimmed(text.substr(0, dot)));
    const auto kind = std::ranges::find(measureKinds(), name, &MeasureKind::name);
    if (kind == measureKinds().end()) {
        std::vector<std::string> known;
        for (const MeasureKind& each : measureKinds()) {
            known.emplace_back(each.name);
        }
        return fail(fmt::format("unknown measure '{}'. {}", shortened(name, 60), suggestion(name, known)));
    }
    return parseArgument(*kind, std::string(trimmed(text.substr(std::min(dot + 1, text.size())))))
        .map([&](std::string argument) { return Measure(*kind, std::move(argument)); });
}

std::optional<std::string> Measure::read(const Trace& trace, const Snapshot& end) const {
    return kind_->read({trace, end, argument_});
}

std::string Measure::phrase(const std::optional<std::string>& value) const {
    return value ? kind_->phrase(argument_, *value) : translate("Measure", "there is no %1").arg(argument_);
}

std::vector<std::string> Measure::words() const {
    return kind_->words;
}

Expected<std::string> Measure::parseValue(std::string_view text) const {
    std::string value = lowerCase(trimmed(text));
    if (std::ranges::count(kind_->words, value) > 0 || (kind_->name == "status" && value == "none")) {
        return value;
    }
    if (const auto number = parseInteger(value); number && kind_->words.empty()) {
        return std::to_string(*number);
    }
    return fail(fmt::format("'{}' is not a value of {}. {}", shortened(text, 60), kind_->name,
                            kind_->words.empty() ? "Give a whole number" : suggestion(value, kind_->words)));
}

std::optional<Property> Measure::property() const {
    if (kind_->argument != MeasureArgument::Property || argument_.empty()) {
        return std::nullopt;
    }
    return parseName<Property>(argument_).value();
}

} // namespace idemlab::course
