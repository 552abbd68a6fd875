#include "core/export/writers/sequence.h"
#include "core/export/writers/writers.h"
#include "core/values/escaping.h"

#include <fmt/format.h>

namespace idemlab::writers {
namespace {

/// Writes as an entity whatever Mermaid reads as a comment, a line's end, HTML, a directive or a formula.
std::string mermaidText(std::string_view text) {
    const std::string line = oneLine(text);
    std::string escaped;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const char character = line[i];
        const char next = line[i + 1];
        const bool special = std::string_view("#;<>&%`\\").find(character) != std::string_view::npos ||
                             (character == '$' && next == '$') || (character == ':' && next != ' ');
        escaped += special ? fmt::format("#{};", static_cast<int>(character)) : std::string(1, character);
    }
    return escaped;
}

} // namespace

std::string mermaid(const Excerpt& excerpt) {
    constexpr std::array<std::string_view, 4> arrows{"->>", "-->>", "-x", "--x"};
    const Sequence sequence = sequenceOf(excerpt);
    std::string out = fmt::format("sequenceDiagram\n    title {}\n",
                                  mermaidText(excerpt.title() + " · " + excerpt.subtitle()));
    for (const auto& [id, name, role] : sequence.participants) {
        out += fmt::format("    {} {} as {}\n", role == Sequence::Role::Client ? "actor" : "participant", id,
                           mermaidText(name));
    }
    for (const auto& [stroke, from, to, text] : sequence.moves) {
        if (stroke < Sequence::Stroke::Note) {
            out += fmt::format("    {}{}{}: {}\n", from, arrows[static_cast<std::size_t>(stroke)], to,
                               mermaidText(text));
            continue;
        }
        const std::string note = fmt::format(
            "Note over {}: {}", from == to ? from : fmt::format("{},{}", from, to), mermaidText(text));
        out += stroke == Sequence::Stroke::Alarm
                   ? fmt::format("    rect rgba(196, 37, 37, 0.25)\n        {}\n    end\n", note)
                   : fmt::format("    {}\n", note);
    }
    return out;
}

} // namespace idemlab::writers
