#pragma once

#include "core/course/lesson/measure.h"

namespace idemlab::course {

enum class Comparison { Equal, Unequal, Less, AtMost, More, AtLeast };

/// Something that must be true of a finished run, such as "writes <= 2".
struct Condition {
    Measure measure;
    Comparison comparison = Comparison::Equal;
    std::string value;

    [[nodiscard]] static Expected<Condition> parse(std::string_view text);
    [[nodiscard]] static Condition onProperty(Property property, bool broken);

    /// A measure that could not be read meets no condition.
    [[nodiscard]] bool isMetBy(const std::optional<std::string>& actual) const;
    /// Such as "at most 2 database writes".
    [[nodiscard]] std::string phrase() const;
};

} // namespace idemlab::course

template <>
struct idemlab::Names<idemlab::course::Comparison> {
    static constexpr std::string_view noun = "comparison";
    static constexpr std::array<std::string_view, 6> all{"=", "!=", "<", "<=", ">", ">="};
};
