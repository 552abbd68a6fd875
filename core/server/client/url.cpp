#include "core/server/client/url.h"

#include "core/values/text.h"

#include <algorithm>

namespace idemlab::live {

Expected<Url> parseUrl(std::string_view text) {
    text = trimmed(text);
    const auto refuse = [text](const std::string& cause) {
        return fail("'" + shortened(text, 80) + "' is not a URL that can be called: " + cause);
    };
    const std::size_t schemeEnd = text.find("://");
    const std::string scheme = lowerCase(text.substr(0, schemeEnd));
    if (schemeEnd == std::string_view::npos || (scheme != "http" && scheme != "https")) {
        return refuse("it must start with http:// or https://");
    }
    if (std::ranges::any_of(text, [](unsigned char c) { return c <= ' ' || c > '~'; })) {
        return refuse("write spaces and accented letters as %XX");
    }
    std::string_view rest = text.substr(schemeEnd + 3);
    rest = rest.substr(0, rest.find('#'));

    Url url;
    url.secure = scheme == "https";
    url.authority = rest.substr(0, rest.find_first_of("/?"));
    url.target = rest.substr(url.authority.size());
    if (!url.target.starts_with('/')) {
        url.target.insert(0, "/");
    }
    if (url.authority.find('@') != std::string::npos) {
        return fail("the URL holds a user name; send credentials in an Authorization header instead");
    }
    const std::size_t colon = url.authority.rfind(':');
    const bool hasPort = colon != std::string::npos && !url.authority.ends_with(']');
    url.host = hasPort ? url.authority.substr(0, colon) : url.authority;
    url.port = hasPort ? url.authority.substr(colon + 1) : url.secure ? "443" : "80";
    if (url.host.starts_with('[') && url.host.ends_with(']')) {
        url.host = url.host.substr(1, url.host.size() - 2);
    }
    if (url.host.empty()) {
        return refuse("it names no host");
    }
    if (const auto port = parseInteger(url.port); !port || *port < 1 || *port > 65535) {
        return refuse("its port must be a number from 1 to 65535");
    }
    return url;
}

} // namespace idemlab::live
