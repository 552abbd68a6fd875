#pragma once

#include "core/values/files.h"
#include "core/values/toml.h"

#include <algorithm>
#include <set>

namespace idemlab::course {

// Small steps that the readers of lessons and block sets share. Those given a node run inside readToml().

[[nodiscard]] std::vector<std::string_view> splitLines(std::string_view text);

/// The file in `folder` with this name in any letter case.
[[nodiscard]] std::optional<Path> findFile(const Path& folder, std::string_view name);

template <typename Named>
[[nodiscard]] std::vector<std::string> namesOf(const std::vector<Named>& all) {
    std::vector<std::string> names;
    std::ranges::transform(all, std::back_inserter(names), &Named::name);
    return names;
}

/// Names are kept in lower case. An unknown one is rejected at `node`.
std::string knownName(const TomlNode& node, std::string_view name, const std::vector<std::string>& known,
                      std::string_view noun);
std::string readKnownName(const TomlNode& node, const std::vector<std::string>& known, std::string_view noun);
[[nodiscard]] std::string readNewName(const TomlNode& node, const std::vector<std::string>& taken);

[[nodiscard]] const std::vector<TomlNode>& readAtMost(const TomlNode& list, std::size_t most);

/// The items of a list, or the one value that stands in place of a list; none if the field is absent.
[[nodiscard]] std::vector<TomlNode> readOneOrMore(const TomlNode* node);

/// The text of a field that may be absent.
[[nodiscard]] std::string readWordOr(const TomlNode* node, const std::string& otherwise = {});

/// A number or a word, as text.
[[nodiscard]] std::string readScalarText(const TomlNode& node);

/// Ends the enclosing readToml() with an error that may lie in another file.
void raiseIfFailed(const Expected<void>& result, const TomlNode& mention);

} // namespace idemlab::course
