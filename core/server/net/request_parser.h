#pragma once

#include "core/server/net/http_server.h"

#include <boost/beast/http/basic_parser.hpp>

namespace idemlab::live {

/// Beast's parser, filling in our own request in place of a Beast message.
class RequestParser final : public boost::beast::http::basic_parser<true> {
public:
    RequestParser();

    /// Reads what it can from the front of `input` and removes it.
    [[nodiscard]] std::optional<HttpRefusal> consume(std::string& input);

    HttpRequest request;
    bool oldVersion = false; // HTTP/1.0

private:
    using Text = boost::beast::string_view;
    using Code = boost::beast::error_code;

    void on_request_impl(boost::beast::http::verb, Text method, Text target, int version, Code&) override;
    void on_field_impl(boost::beast::http::field, Text name, Text value, Code&) override;
    std::size_t on_body_impl(Text body, Code&) override;
    std::size_t on_chunk_body_impl(std::uint64_t, Text body, Code& code) override;
    void on_response_impl(int, Text, int, Code&) override {}
    void on_header_impl(Code&) override {}
    void on_body_init_impl(const boost::optional<std::uint64_t>&, Code&) override {}
    void on_chunk_header_impl(std::uint64_t, Text, Code&) override {}
    void on_finish_impl(Code&) override {}
    // Only newer versions of Beast call this, so it cannot say `override`.
    void on_trailer_field_impl(boost::beast::http::field, Text, Text, Code&) {}

    [[nodiscard]] std::optional<HttpRefusal> checkHead() const;

    std::size_t headBytes_ = 0;
};

} // namespace idemlab::live
