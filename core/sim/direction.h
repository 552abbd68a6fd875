#pragma once

#include "core/trace/event.h"

namespace idemlab {

enum class Point { FirstWrite, BeforeEffect, AfterEffect, BeforeReply, End };

template <>
struct Names<Point> {
    static constexpr std::string_view noun = "point";
    static constexpr std::array<std::string_view, 5> all{"first-write", "before-effect", "after-effect",
                                                         "before-reply", "end"};
};

/// What a scenario's `stage` can say. Attempts are named "phone.1"; a duplicate of one is "phone.1b".
namespace stage {

struct Send {
    std::string client;
    bool operator==(const Send&) const = default;
};

struct Run {
    std::string attempt;
    Point to = Point::End;
    bool operator==(const Run&) const = default;
};

struct Step {
    std::string attempt;
    bool operator==(const Step&) const = default;
};

struct Drop {
    std::string attempt;
    Message message = Message::Reply;
    bool operator==(const Drop&) const = default;
};

struct Duplicate {
    std::string attempt;
    Message message = Message::Request;
    bool operator==(const Duplicate&) const = default;
};

struct Crash {
    std::string attempt;
    bool operator==(const Crash&) const = default;
};

struct Jump {
    std::int64_t seconds = 0;
    bool operator==(const Jump&) const = default;
};

struct Sweep {
    bool operator==(const Sweep&) const = default;
};

struct Store {
    StoreHealth health = StoreHealth::Up;
    bool operator==(const Store&) const = default;
};

} // namespace stage

using Direction = std::variant<stage::Send, stage::Run, stage::Step, stage::Drop, stage::Duplicate,
                               stage::Crash, stage::Jump, stage::Sweep, stage::Store>;

/// The direction that takes exactly this step and no other. A note has none.
[[nodiscard]] std::optional<Direction> exactDirection(const Event& event);

/// The attempt that a direction moves, or nothing.
[[nodiscard]] const std::string* attemptOf(const Direction& direction);

struct AttemptName {
    std::string client;
    int number = 1;
    bool isCopy = false;
};

[[nodiscard]] std::optional<AttemptName> parseAttemptName(std::string_view name);

/// As a scenario file writes it, such as { send = "phone" }.
[[nodiscard]] std::string directionText(const Direction& direction);

} // namespace idemlab
