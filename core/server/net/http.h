#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace idemlab::live {

inline constexpr int usualPort = 4280;

struct HttpHeader {
    std::string name;
    std::string value;
    bool operator==(const HttpHeader&) const = default;
};

using HttpHeaders = std::vector<HttpHeader>;

/// The first header of that name, in any letter case.
[[nodiscard]] std::optional<std::string_view> findHeader(const HttpHeaders& headers, std::string_view name);
[[nodiscard]] std::size_t countHeaders(const HttpHeaders& headers, std::string_view name);

struct HttpRequest {
    std::string method;
    std::string target; // the path and the query, as sent
    HttpHeaders headers;
    std::string body;

    [[nodiscard]] std::string_view path() const;
    [[nodiscard]] std::string_view query() const;
};

struct HttpReply {
    int status = 0;
    HttpHeaders headers;
    std::string body;
};

/// Whether `authority`, a host with an optional port, is 127.0.0.1, localhost or [::1].
[[nodiscard]] bool namesLoopback(std::string_view authority);

} // namespace idemlab::live
