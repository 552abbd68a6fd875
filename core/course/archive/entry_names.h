#pragma once

#include <string>
#include <string_view>

namespace idemlab {

/// Composed UTF-8 with "/" between folders, from a name as macOS, Windows or Linux stores it in a zip.
[[nodiscard]] std::string decodeEntryName(std::string_view stored);

/// Whether writing this name below a folder could reach outside it, on any system.
[[nodiscard]] bool leavesItsFolder(std::string_view name);

} // namespace idemlab
