#pragma once

#include "core/values/error.h"
#include "core/values/value.h"

namespace idemlab::php {

inline constexpr std::int64_t maxWorkPerStep = 2'000'000;
inline constexpr std::int64_t maxWorkPerRequest = 10'000'000;
inline constexpr std::int64_t maxAllocatedBytes = std::int64_t{64} << 20;
inline constexpr int maxValueDepth = 128;

/// An error that PHP throws, and that the design may catch.
struct Thrown {
    std::string className;
    std::string message;
    std::int64_t code = 0;
};

/// The end of a request that went past a cap. No catch or finally of the design runs.
struct Halt {
    std::string message;
};

[[noreturn]] inline void throwError(std::string className, std::string message) {
    throw Thrown{std::move(className), std::move(message)};
}

/// Whatever comes of shifting now() is this large. Any other large integer is treated as carefully.
[[nodiscard]] inline bool mayBeTime(const Value& value) {
    return value.isInt() && value.asInt() >= std::int64_t{1} << 30;
}

/// What a request has used so far. One unit of work is one instruction, one member or 64 bytes.
struct Usage {
    std::int64_t work = 0;
    std::int64_t bytes = 0;
};

/// What every operation on values reports to: its cost, PHP's warnings, and what it does with tokens
/// and times.
class Context {
public:
    explicit Context(Usage& usage);
    virtual ~Context() = default;

    virtual void warn(const std::string& message) = 0;
    virtual void tokenInspected() = 0;
    virtual void timeInspected() = 0;
    [[nodiscard]] virtual bool isEarlier(std::int64_t left, std::int64_t right) = 0;
    [[nodiscard]] virtual std::int64_t timeSince(std::int64_t end, std::int64_t start) = 0;

    void spend(std::size_t work) {
        usage_.work += static_cast<std::int64_t>(work);
        if (usage_.work > workLimit_) {
            haltOnWork();
        }
    }
    void scan(std::size_t bytes) { spend(bytes / 64); }
    void allocate(std::size_t count, std::size_t bytesEach = 1);
    void allocateMembers(std::size_t count) { allocate(count, 48); }

    /// Charges for a value that goes `depth` levels down in an array as if it were copied, although it is
    /// shared. Otherwise a few steps could build a value that takes years to compare or print.
    void admit(const Value& value, int depth = 1);

    /// Notes that the result depends on how this text, or any text in this value, is spelled.
    void inspect(std::string_view text);
    void inspectAll(const Value& value);
    /// Notes that the result depends on the very second, if this is a time. inspectAll() does so too.
    void inspectTime(const Value& value) {
        if (mayBeTime(value)) {
            timeInspected();
        }
    }

    /// Text that the design has put together.
    [[nodiscard]] Value made(std::string text);
    /// The array in `value`, copied first if another value shares it.
    Array& writable(Value& value);

private:
    [[noreturn]] void haltOnWork() const;

    Usage& usage_;
    std::int64_t workLimit_;
};

/// The members of an array or the properties of an object; otherwise null.
[[nodiscard]] const Array* membersOf(const Value& value);

} // namespace idemlab::php
