#pragma once

#include "core/trace/playback.h"

namespace idemlab::course {

struct MeasureKind;

/// A value that can be read from a finished run, such as "effects.charge" or "belief.phone".
class Measure {
public:
    [[nodiscard]] static Expected<Measure> parse(std::string_view text);

    /// A number or a word. Nothing if the run has no such client, attempt or table.
    [[nodiscard]] std::optional<std::string> read(const Trace& trace, const Snapshot& end) const;
    /// What a value means, such as "2 charges" or "phone believes unknown".
    [[nodiscard]] std::string phrase(const std::optional<std::string>& value) const;
    /// Every value that it can take; empty if it is a number.
    [[nodiscard]] std::vector<std::string> words() const;
    /// The value as read() would spell it, or why this measure never has it.
    [[nodiscard]] Expected<std::string> parseValue(std::string_view text) const;
    /// The property whose breaking it reports, if it names one.
    [[nodiscard]] std::optional<Property> property() const;

private:
    Measure(const MeasureKind& kind, std::string argument) : kind_(&kind), argument_(std::move(argument)) {}

    const MeasureKind* kind_;
    std::string argument_;
};

} // namespace idemlab::course
