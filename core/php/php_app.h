#pragma once

#include "core/design/design.h"
#include "core/values/files.h"

namespace idemlab {

enum class Existing { Keep, Replace };

/// Writes a small PHP app that serves the design, making the folder if need be. With Existing::Keep it
/// writes nothing if a file there would change. It never touches the app's records.
[[nodiscard]] Expected<void> exportPhpApp(const Design& design, const Path& folder, Existing existing);

/// The files in the folder that exporting the design would change.
[[nodiscard]] std::vector<Path> filesChangedByExport(const Design& design, const Path& folder);

/// The three commands that start the provider, start the app in this folder, and check it.
[[nodiscard]] std::string phpAppCommands(const Path& folder);

} // namespace idemlab
