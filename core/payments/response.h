#pragma once

#include "core/values/state_walker.h"

namespace idemlab {

struct Response {
    int status = 0;
    std::string body;
    bool replayed = false;

    [[nodiscard]] bool succeeded() const { return status >= 200 && status < 300; }
    void walk(StateWalker& walker) { walker(status, body, replayed); }
    bool operator==(const Response&) const = default;
};

/// An RFC 9457 body with `type`, `title`, `status`, `detail` and `code`. The codes missing-key,
/// in-progress and key-reused have standard texts; `detail` replaces the text of any code.
[[nodiscard]] Response problem(int status, std::string_view code, std::string_view detail = {});

/// The `code` or `id` of a JSON body, or nothing if it has none.
[[nodiscard]] std::string problemCode(const Response& response);
[[nodiscard]] std::string resultId(const Response& response);

} // namespace idemlab
