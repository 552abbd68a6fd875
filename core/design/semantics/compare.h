#pragma once

#include "core/design/semantics/context.h"

namespace idemlab::php {

/// PHP's ===.
[[nodiscard]] bool identical(Context& context, const Value& left, const Value& right);

/// PHP's ==.
[[nodiscard]] bool looselyEqual(Context& context, const Value& left, const Value& right);

/// PHP's <=>. Values that have no order give 1.
[[nodiscard]] int compare(Context& context, const Value& left, const Value& right);

/// As compare() has it. For two times they put one question to the context, where that may put two.
[[nodiscard]] bool isLess(Context& context, const Value& left, const Value& right);
[[nodiscard]] bool isAtMost(Context& context, const Value& left, const Value& right);

} // namespace idemlab::php
