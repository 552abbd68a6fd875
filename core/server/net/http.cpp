#include "core/server/net/http.h"

#include <boost/beast/core/string.hpp>

#include <algorithm>

namespace idemlab::live {

std::optional<std::string_view> findHeader(const HttpHeaders& headers, std::string_view name) {
    for (const HttpHeader& header : headers) {
        if (boost::beast::iequals(header.name, name)) {
            return header.value;
        }
    }
    return std::nullopt;
}

std::size_t countHeaders(const HttpHeaders& headers, std::string_view name) {
    return std::ranges::count_if(
        headers, [name](const HttpHeader& header) { return boost::beast::iequals(header.name, name); });
}

std::string_view HttpRequest::path() const {
    return std::string_view(target).substr(0, target.find('?'));
}

std::string_view HttpRequest::query() const {
    const std::size_t mark = target.find('?');
    return mark == std::string::npos ? std::string_view() : std::string_view(target).substr(mark + 1);
}

bool namesLoopback(std::string_view authority) {
    const std::size_t last = authority.find_last_not_of("0123456789");
    if (last != std::string_view::npos && authority[last] == ':') {
        authority = authority.substr(0, last);
    }
    return authority == "127.0.0.1" || authority == "[::1]" || boost::beast::iequals(authority, "localhost");
}

} // namespace idemlab::live
