#pragma once

#include "core/course/exercise/answer.h"
#include "core/values/toml.h"

namespace idemlab::exercise {

// An answer inside another file. The readers run inside readToml().

/// Only an instructor's solution has a `folder`, and so may name files. A student's answer never does.
[[nodiscard]] Answer readAnswer(const TomlNode& table, const std::optional<Path>& folder = {});
[[nodiscard]] std::map<Operation, std::int64_t> readEffects(const TomlNode& table);
[[nodiscard]] int readStatus(const TomlNode& node);

/// The answer's fields and tables, all but its design. `prefix` is empty, or a table's name and a dot.
[[nodiscard]] std::string answerTables(const Answer& answer, const std::string& prefix);

/// Such as { a = 1, b = 2 }, where `write` turns an entry of the map into its name and its TOML value.
template <typename Map, typename Write>
[[nodiscard]] std::string inlineTable(const Map& map, Write write) {
    std::string inside;
    for (const auto& [key, value] : map) {
        const auto [name, text] = write(key, value);
        inside += (inside.empty() ? " " : ", ") + tomlKey(name) + " = " + text;
    }
    return "{" + inside + " }";
}

[[nodiscard]] std::string effectsLine(const std::map<Operation, std::int64_t>& effects);

} // namespace idemlab::exercise
