#include "core/export/writers/sequence.h"
#include "core/export/writers/writers.h"
#include "core/values/escaping.h"

#include <fmt/format.h>

namespace idemlab::writers {
namespace {

/// Writes as a code point whatever PlantUML reads as Creole, HTML, a comment or a call of its preprocessor.
std::string plantUmlText(std::string_view text) {
    const std::string line = oneLine(text);
    std::string escaped;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const char character = line[i];
        const auto among = [&](std::string_view set) {
            return set.find(character) != std::string_view::npos;
        };
        const bool special = among("\\<>&%~\"[]{}|=^#*") || (character == '/' && line[i + 1] == '\'') ||
                             (among("-_/.") && (i == 0 || line[i + 1] == character)) ||
                             (i == 0 && among("':!@"));
        escaped +=
            special ? fmt::format("<U+{:04X}>", static_cast<int>(character)) : std::string(1, character);
    }
    return escaped;
}

} // namespace

std::string plantUml(const Excerpt& excerpt) {
    constexpr std::array<std::string_view, 4> roles{"actor", "participant", "database", "participant"};
    constexpr std::array<std::string_view, 4> arrows{"->", "-->", "->x", "-->x"};
    const Sequence sequence = sequenceOf(excerpt);
    std::string out = fmt::format("@startuml\ntitle {}\\n{}\nhide footbox\n",
                                  plantUmlText(trimmed(excerpt.title())), plantUmlText(excerpt.subtitle()));
    for (const auto& [id, name, role] : sequence.participants) {
        out +=
            fmt::format("{} \"{}\" as {}\n", roles[static_cast<std::size_t>(role)], plantUmlText(name), id);
    }
    for (const auto& [stroke, from, to, text] : sequence.moves) {
        if (stroke < Sequence::Stroke::Note) {
            out += fmt::format("{} {} {} : {}\n", from, arrows[static_cast<std::size_t>(stroke)], to,
                               plantUmlText(text));
        } else {
            out += fmt::format("note over {}{} : {}\n", from == to ? from : fmt::format("{}, {}", from, to),
                               stroke == Sequence::Stroke::Alarm ? " #FBECEC" : "", plantUmlText(text));
        }
    }
    return out + "@enduml\n";
}

} // namespace idemlab::writers
