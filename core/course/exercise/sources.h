#pragma once

#include "core/sim/scenario.h"
#include "core/values/toml.h"

namespace idemlab::exercise {

// Readers for the fields of an assignment that name other files. They run inside readToml().

/// A built-in name, a path from `folder`, or the scenario itself as a table. It comes back without a design.
[[nodiscard]] Scenario readStaging(const TomlNode& node, const Path& folder);

/// The same, but it carries its design.
[[nodiscard]] Scenario readRun(const TomlNode& node, const Path& folder);

/// A built-in name, a path from `folder`, or a table that edits `from`, which defaults to `base`.
[[nodiscard]] std::shared_ptr<const Design> readDesign(const TomlNode& node, const Path& folder,
                                                       const Design* base = nullptr);

/// The same design under another file name, which is what a run shows.
[[nodiscard]] std::shared_ptr<const Design> renamed(Design design, std::string file);

[[nodiscard]] Scenario withDesign(Scenario scenario, const Design& design);
[[nodiscard]] Scenario withoutDesign(Scenario scenario);

} // namespace idemlab::exercise
