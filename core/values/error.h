#pragma once

#include <tl/expected.hpp>

#include <string>

namespace idemlab {

/// Bad input: where it is, and why it cannot be used. A line or column of 0 is unknown.
struct Error {
    std::string message;
    std::string file;
    int line = 0;
    int column = 0;

    /// "file:line:column: message", without the parts that are unknown.
    [[nodiscard]] std::string describe() const;
    bool operator==(const Error&) const = default;
};

template <typename T>
using Expected = tl::expected<T, Error>;

[[nodiscard]] inline tl::unexpected<Error> fail(Error error) {
    return tl::unexpected<Error>(std::move(error));
}

[[nodiscard]] inline tl::unexpected<Error> fail(std::string message, std::string file = {}, int line = 0,
                                                int column = 0) {
    return fail(Error{std::move(message), std::move(file), line, column});
}

} // namespace idemlab
