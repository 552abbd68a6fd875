#pragma once

#include "core/values/error.h"

#include <functional>
#include <map>
#include <string_view>
#include <vector>

namespace idemlab {

/// Contents by relative path, with "/" between folders.
using FileSet = std::map<std::string, std::string>;

inline constexpr std::size_t maxArchiveBytes = std::size_t{512} << 20;

/// Sizes are as unpacked.
struct ArchiveLimits {
    std::size_t files = 50'000;
    std::size_t fileBytes = std::size_t{16} << 20;
    std::size_t totalBytes = maxArchiveBytes;
};

/// A file that is too large, damaged, encrypted, a link, or named outside the archive holds an error.
struct ArchiveEntry {
    std::string name; // UTF-8
    Expected<std::string> bytes;
};

[[nodiscard]] bool isZip(std::string_view bytes);

/// What macOS and Windows add to folders and archives, such as .DS_Store, and any other hidden file.
[[nodiscard]] bool isSystemClutter(std::string_view path);

/// The files of a zip, without clutter, unpacked in memory only. One that `wanted` declines comes back empty.
[[nodiscard]] Expected<std::vector<ArchiveEntry>>
readZipEntries(std::string_view bytes, const std::string& origin, const ArchiveLimits& limits = {},
               const std::function<bool(const std::string& name)>& wanted = {});

/// All of a zip or nothing. Every name that comes back is safe to write below a folder.
[[nodiscard]] Expected<FileSet> readZip(std::string_view bytes, const std::string& origin,
                                        const ArchiveLimits& limits = {});

/// The same files always give the same bytes.
[[nodiscard]] Expected<std::string> writeZip(const FileSet& files);

} // namespace idemlab
