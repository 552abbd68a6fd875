#include "core/sim/direction.h"

#include "core/values/overloaded.h"
#include "core/values/toml.h"

#include <fmt/format.h>

namespace idemlab {

std::optional<Direction> exactDirection(const Event& event) {
    const Message message = event.message.value_or(Message::Request);
    switch (event.kind) {
    case EventKind::Send: return stage::Send{event.client};
    case EventKind::Arrive:
    case EventKind::Statement:
    case EventKind::Wait:
    case EventKind::Memory:
    case EventKind::Sleep: return stage::Step{event.attempt};
    case EventKind::Drop: return stage::Drop{event.attempt, message};
    case EventKind::Duplicate: return stage::Duplicate{event.attempt, message};
    case EventKind::Crash: return stage::Crash{event.attempt};
    case EventKind::Jump: return stage::Jump{event.count};
    case EventKind::Sweep: return stage::Sweep{};
    case EventKind::StoreHealth:
        return stage::Store{parseName<StoreHealth>(event.text).value_or(StoreHealth::Up)};
    case EventKind::Note: break;
    }
    return std::nullopt;
}

const std::string* attemptOf(const Direction& direction) {
    return std::visit(
        [](const auto& each) -> const std::string* {
            if constexpr (requires { each.attempt; }) {
                return &each.attempt;
            }
            return nullptr;
        },
        direction);
}

std::optional<AttemptName> parseAttemptName(std::string_view name) {
    const std::size_t dot = name.rfind('.');
    const std::string_view tail = dot == std::string_view::npos ? "" : name.substr(dot + 1);
    const std::string_view digits = tail.substr(0, tail.find_first_not_of("0123456789"));
    const auto number = parseInteger(digits);
    if (!number || digits.starts_with('0') || *number > INT32_MAX ||
        tail.find_first_not_of("bcdefghijklmnopqrstuvwxyz", digits.size()) != std::string_view::npos) {
        return std::nullopt;
    }
    return AttemptName{std::string(name.substr(0, dot)), static_cast<int>(*number),
                       digits.size() < tail.size()};
}

std::string directionText(const Direction& direction) {
    const auto field = [](std::string_view name, std::string_view text) {
        return fmt::format("{} = {}", name, tomlString(text));
    };
    const std::string fields = std::visit(
        Overloaded{
            [&](const stage::Send& send) { return field("send", send.client); },
            [&](const stage::Run& run) {
                return field("run", run.attempt) + ", " + field("to", nameOf(run.to));
            },
            [&](const stage::Step& step) { return field("step", step.attempt); },
            [&](const stage::Drop& drop) {
                return field("drop", drop.attempt) + ", " + field("message", nameOf(drop.message));
            },
            [&](const stage::Duplicate& copy) {
                return field("duplicate", copy.attempt) + ", " + field("message", nameOf(copy.message));
            },
            [&](const stage::Crash& crash) { return field("crash", crash.attempt); },
            [&](const stage::Jump& jump) { return field("jump", formatDuration(jump.seconds)); },
            [](const stage::Sweep&) { return std::string("sweep = true"); },
            [&](const stage::Store& store) { return field("store", nameOf(store.health)); },
        },
        direction);
    return "{ " + fields + " }";
}

} // namespace idemlab
