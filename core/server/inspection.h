#pragma once

#include "core/server/engine.h"

namespace idemlab::live {

// Each takes the request's query, and gives JSON or says what is wrong with the query. They throw SqlError.

[[nodiscard]] Expected<std::string> showLedger(Engine& engine, const Value& query);
[[nodiscard]] Expected<std::string> showRecords(Engine& engine, const Value& query);
[[nodiscard]] Expected<std::string> showTrace(Engine& engine, const Value& query);

} // namespace idemlab::live
