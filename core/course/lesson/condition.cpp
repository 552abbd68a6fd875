#include "core/course/lesson/condition.h"

#include "core/values/phrase.h"

#include <fmt/format.h>

namespace idemlab::course {

Expected<Condition> Condition::parse(std::string_view text) {
    constexpr std::string_view signs = "=!<>";
    const std::size_t start = text.find_first_of(signs);
    const std::size_t end = text.find_first_not_of(signs, start);
    if (end == std::string_view::npos) {
        return fail(R"(a condition is a measure, a comparison and a value, such as "effects.charge = 1")");
    }
    const auto measure = Measure::parse(text.substr(0, start));
    if (!measure) {
        return fail(measure.error());
    }
    const std::string_view sign = text.substr(start, end - start);
    const auto comparison = parseName<Comparison>(sign == "==" ? "=" : sign);
    const auto value = measure->parseValue(text.substr(end));
    if (!comparison || !value) {
        return fail(comparison ? value.error() : comparison.error());
    }
    if (*comparison > Comparison::Unequal && !parseInteger(*value)) {
        return fail(fmt::format("'{}' is not a number, so compare it with = or !=", *value));
    }
    return Condition{*measure, *comparison, *value};
}

Condition Condition::onProperty(Property property, bool broken) {
    return parse(fmt::format("broken.{} = {}", nameOf(property), broken ? "yes" : "no")).value();
}

bool Condition::isMetBy(const std::optional<std::string>& actual) const {
    if (!actual) {
        return false;
    }
    const auto number = parseInteger(*actual);
    const auto limit = parseInteger(value);
    switch (comparison) {
    case Comparison::Equal: return *actual == value;
    case Comparison::Unequal: return *actual != value;
    case Comparison::Less: return number && number < limit;
    case Comparison::AtMost: return number && number <= limit;
    case Comparison::More: return number > limit;
    case Comparison::AtLeast: break;
    }
    return number >= limit;
}

std::string Condition::phrase() const {
    static constexpr std::array<Phrase, Names<Comparison>::all.size()> forms{
        Phrase{.english = "%1"},
        translate("Measure", "anything but: %1"),
        translate("Measure", "less than %1"),
        translate("Measure", "at most %1"),
        translate("Measure", "more than %1"),
        translate("Measure", "at least %1")};
    return forms[static_cast<std::size_t>(comparison)].arg(measure.phrase(value));
}

} // namespace idemlab::course
