#pragma once

#include "core/design/library/builtins.h"
#include "core/design/need.h"

namespace idemlab {
class Host;
struct Request;
} // namespace idemlab

namespace idemlab::php {

struct ApiCall {
    Context& context;
    Host& host;
    const Schema& schema;
    const Request* request;
    int line;
    const Value& object; // of a method; for `new`, the name of the class
    Arguments arguments;
};

/// A function or a method of the handler API. No two methods share a name.
struct ApiFunction {
    /// A value at once, or what the driver must supply first.
    using Outcome = std::variant<Value, Need>;
    using Run = Outcome (*)(const ApiCall&);

    ApiFunction(std::string_view className, std::string_view declaration, Run body);

    std::string_view owner; // empty for a function
    std::string name;
    Signature signature;
    Run run;
};

[[nodiscard]] const std::vector<ApiFunction>& allApiFunctions();
[[nodiscard]] const ApiFunction& exceptionConstructor();

/// The classes that handle() may ask for.
inline constexpr std::array<std::string_view, 4> suppliedClasses{"Request", "Store", "Provider", "Memory"};

[[nodiscard]] std::vector<std::string> propertiesOf(std::string_view className);
/// Nothing if the object has no such property.
[[nodiscard]] std::optional<Value> readProperty(const Value& object, const Value& name,
                                                const Request* request);

[[nodiscard]] Response responseIn(const Value& object);

/// What the call that had this need gives the design, or the exception that it throws.
[[nodiscard]] tl::expected<Value, Thrown> resultOf(const Need& need, Supplied supplied, const Schema& schema);

} // namespace idemlab::php
