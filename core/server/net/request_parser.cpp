#include "core/server/net/request_parser.h"

#include <boost/beast/http/error.hpp>

namespace idemlab::live {

namespace {

HttpRefusal headTooLarge() {
    return {431, "headers-too-large", "The request line and headers are over 16 KiB."};
}

HttpRefusal malformed(const std::string& cause) {
    return {400, "malformed-request", "This is not a valid HTTP/1.1 request: " + cause + "."};
}

HttpRefusal refusalFor(const boost::beast::error_code& code) {
    if (code == boost::beast::http::error::header_limit) {
        return headTooLarge();
    }
    if (code == boost::beast::http::error::body_limit) {
        return {413, "body-too-large", "The body is over 1 MiB."};
    }
    return malformed(code.message());
}

} // namespace

RequestParser::RequestParser() {
    header_limit(maxHttpHeaderBytes);
    body_limit(maxHttpBodyBytes);
    request.headers.reserve(8);
}

std::optional<HttpRefusal> RequestParser::consume(std::string& input) {
    if (!got_some()) {
        // RFC 9112 asks servers to skip empty lines before a request.
        input.erase(0, input.find_first_not_of("\r\n"));
    }
    std::size_t used = 0;
    std::optional<HttpRefusal> refusal;
    while (!refusal && used < input.size() && !is_done()) {
        const bool inHead = !is_header_done();
        Code code;
        const std::size_t taken = put(boost::asio::buffer(input) + used, code);
        used += taken;
        headBytes_ += inHead ? taken : 0;
        if (code == boost::beast::http::error::need_more) {
            // Beast limits neither a head that comes in pieces nor the lines around a chunk.
            if ((inHead ? headBytes_ : 0) + input.size() - used > maxHttpHeaderBytes) {
                refusal = headTooLarge();
            }
            break;
        }
        if (code) {
            refusal = refusalFor(code);
        } else if (inHead && is_header_done()) {
            refusal = checkHead();
        }
    }
    input.erase(0, used);
    return refusal;
}

std::optional<HttpRefusal> RequestParser::checkHead() const {
    if (headBytes_ > maxHttpHeaderBytes) {
        return headTooLarge();
    }
    const std::size_t hosts = countHeaders(request.headers, "Host");
    if (hosts > 1 || (hosts == 0 && !oldVersion)) {
        return malformed("it needs exactly one Host header");
    }
    if (!chunked() && findHeader(request.headers, "Transfer-Encoding")) {
        return malformed("the only transfer coding understood is chunked");
    }
    if (!request.target.starts_with('/')) {
        return malformed("its target must be a path");
    }
    return std::nullopt;
}

void RequestParser::on_request_impl(boost::beast::http::verb, Text method, Text target, int version, Code&) {
    request.method = method;
    request.target = target;
    oldVersion = version < 11;
}

void RequestParser::on_field_impl(boost::beast::http::field, Text name, Text value, Code&) {
    const bool trailer = is_header_done();
    if (!trailer) {
        request.headers.push_back({std::string(name), std::string(value)});
    }
}

std::size_t RequestParser::on_body_impl(Text body, Code&) {
    request.body += body;
    return body.size();
}

std::size_t RequestParser::on_chunk_body_impl(std::uint64_t, Text body, Code& code) {
    return on_body_impl(body, code);
}

} // namespace idemlab::live
