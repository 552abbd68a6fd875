#pragma once

#include "core/server/engine.h"
#include "core/server/net/http.h"

namespace idemlab::live {

inline constexpr std::string_view controlRoot = "/_idemlab/";

[[nodiscard]] Response diskProblem(std::string_view cause);

/// Answers a request under /_idemlab/: faults, the clock, and views of the ledger, records and trace.
void handleControl(Engine& engine, const HttpRequest& request, const std::function<void(Response)>& answer);

} // namespace idemlab::live
