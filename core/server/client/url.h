#pragma once

#include "core/values/error.h"

#include <string_view>

namespace idemlab::live {

struct Url {
    bool secure = false;
    std::string authority; // as written, such as "localhost:8000"
    std::string host;      // without the brackets of an IPv6 address
    std::string port;
    std::string target; // the path and the query

    [[nodiscard]] std::string text() const { return (secure ? "https://" : "http://") + authority + target; }
};

[[nodiscard]] Expected<Url> parseUrl(std::string_view text);

} // namespace idemlab::live
