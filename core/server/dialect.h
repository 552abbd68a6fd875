#pragma once

#include "core/server/live_worker.h"
#include "core/server/net/http.h"

namespace idemlab::live {

/// The account that the request's credential names; `anonymous` without one.
[[nodiscard]] tl::expected<std::string, Response> readAccount(const HttpRequest& request);

/// Keys that callers pass for the provider are kept apart by account, and from the design's own.
[[nodiscard]] std::string callerProviderKey(const std::string& account, const std::string& key);

/// A request to /api/v1 or /v1 as a design sees it, or the problem that refuses it.
[[nodiscard]] tl::expected<ApiCall, Response> readApiCall(HttpRequest& request, LiveClock& clock);

/// The response as the path's dialect words it.
[[nodiscard]] HttpReply inDialect(std::string_view path, Response response);

} // namespace idemlab::live
