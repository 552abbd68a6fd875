#pragma once

#include "core/trace/event.h"

namespace idemlab {

/// What can be said of an operation before it has run: its verb, table and SQL.
[[nodiscard]] Statement statementFor(const Schema& schema, const StoreOperation& operation,
                                     SqlDialect dialect);

} // namespace idemlab
