#pragma once

#include "core/values/error.h"

#include <filesystem>
#include <string_view>
#include <vector>

namespace idemlab {

/// A file on disk or, when it starts with ":/", one compiled into the program.
using Path = std::filesystem::path;

inline constexpr std::size_t maxTextFileBytes = std::size_t{4} << 20;

[[nodiscard]] Path pathFromText(std::string_view utf8);
[[nodiscard]] std::string pathText(const Path& path);

[[nodiscard]] Expected<std::string> readBytes(const Path& path, std::size_t maxBytes);

/// UTF-8 with "\n" line ends and no byte-order mark. Text that is not Unicode is refused.
[[nodiscard]] Expected<std::string> decodeText(std::string_view bytes, const std::string& origin);
[[nodiscard]] Expected<std::string> readTextFile(const Path& path, std::size_t maxBytes = maxTextFileBytes);

/// Replaces the file atomically.
[[nodiscard]] Expected<void> writeFile(const Path& path, std::string_view bytes);
/// The same, but refuses what readTextFile() would.
[[nodiscard]] Expected<void> writeTextFile(const Path& path, std::string_view text);

/// The files and folders directly inside `folder`, in order of name.
[[nodiscard]] std::vector<Path> listFolder(const Path& folder);

} // namespace idemlab
