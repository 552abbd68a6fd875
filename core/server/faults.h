#pragma once

#include "core/values/names.h"
#include "core/values/value.h"

#include <functional>
#include <optional>

namespace idemlab::live {

enum class FaultKind { DropRequest, DropReply, Hold, Crash, ProviderTimeout, StoreDown };

/// Where a worker can be held or crashed. They mean what a scenario's points mean.
enum class FaultPoint { FirstWrite, BeforeEffect, AfterEffect, BeforeReply };

struct Fault {
    FaultKind kind = FaultKind::DropReply;
    std::optional<FaultPoint> at;
    bool operator==(const Fault&) const = default;
};

struct ArmedFault {
    Fault fault;
    std::optional<std::string> key; // without one it hits any write
    std::int64_t times = 1;
};

[[nodiscard]] Expected<ArmedFault> readFault(const Value& json);

inline constexpr std::size_t maxArmedFaults = 1000;
inline constexpr std::size_t maxHeldRequests = 1024;

/// The faults that wait for a request, and the workers that a fault holds.
class FaultBoard {
public:
    using Resume = std::function<void()>;

    [[nodiscard]] Expected<void> arm(ArmedFault fault);
    void disarm() { armed_.clear(); }
    /// The faults that hit this request, at most one of a kind at each point. Each is used up once.
    [[nodiscard]] std::vector<Fault> take(const std::optional<std::string>& key, bool isWrite);

    /// False if too many are held already.
    [[nodiscard]] bool hold(std::string attempt, FaultPoint at, Resume resume);
    /// Gives up the worker of that attempt, or else all, longest held first.
    [[nodiscard]] std::vector<Resume> release(const std::optional<std::string>& attempt);

    /// `armed`, `held` and `holding`, as the API shows them.
    [[nodiscard]] Array describe() const;

private:
    struct Held {
        std::string attempt;
        FaultPoint at;
        Resume resume;
    };

    std::vector<ArmedFault> armed_;
    std::vector<Held> held_;
};

} // namespace idemlab::live

template <>
struct idemlab::Names<idemlab::live::FaultKind> {
    static constexpr std::string_view noun = "fault";
    static constexpr std::array<std::string_view, 6> all{"drop-request", "drop-reply",       "hold",
                                                         "crash",        "provider-timeout", "store-down"};
};

template <>
struct idemlab::Names<idemlab::live::FaultPoint> {
    static constexpr std::string_view noun = "point";
    static constexpr std::array<std::string_view, 4> all{"first-write", "before-effect", "after-effect",
                                                         "before-reply"};
};
