#pragma once

#include "core/design/design.h"

namespace idemlab {

/// The design's source in the namespace Idemlab, where the PHP runtime keeps the handler API. PHP's own
/// classes get a `use` line, and a name such as \StoreError becomes \Idemlab\StoreError.
[[nodiscard]] std::string namespacedSource(const Design& design);

} // namespace idemlab
