#include "core/design/semantics/classes.h"

#include "core/values/text.h"

#include <algorithm>
#include <array>

namespace idemlab::php {

namespace {

constexpr auto classes = std::to_array<Class>({
    {"Request", "", true},
    {"Response", "", true},
    {"Store", "", true},
    {"Provider", "", true},
    {"Memory", "", true},
    {"StoreError", "RuntimeException", true},
    {"UniqueViolation", "StoreError", true},
    {"TransactionConflict", "StoreError", true},
    {"StoreUnavailable", "StoreError", true},
    {"ProviderTimeout", "RuntimeException", true},
    {"stdClass", ""},
    {"Throwable", ""},
    {"Exception", "Throwable"},
    {"JsonException", "Exception"},
    {"RuntimeException", "Exception"},
    {"OutOfBoundsException", "RuntimeException"},
    {"OverflowException", "RuntimeException"},
    {"RangeException", "RuntimeException"},
    {"UnderflowException", "RuntimeException"},
    {"UnexpectedValueException", "RuntimeException"},
    {"LogicException", "Exception"},
    {"DomainException", "LogicException"},
    {"InvalidArgumentException", "LogicException"},
    {"LengthException", "LogicException"},
    {"OutOfRangeException", "LogicException"},
    {"Error", "Throwable"},
    {"TypeError", "Error"},
    {"ArgumentCountError", "TypeError"},
    {"ValueError", "Error"},
    {"ArithmeticError", "Error"},
    {"DivisionByZeroError", "ArithmeticError"},
    {"UnhandledMatchError", "Error"},
});

const Class& classNamed(std::string_view name) {
    return *std::ranges::find(classes, name, &Class::name);
}

} // namespace

std::span<const Class> allClasses() {
    return classes;
}

const Class* findClass(std::string_view name) {
    const auto found =
        std::ranges::find(classes, lowerCase(name), [](auto each) { return lowerCase(each.name); });
    return found == classes.end() ? nullptr : &*found;
}

bool isSubclass(std::string_view name, std::string_view ancestor) {
    while (!name.empty() && name != ancestor) {
        name = classNamed(name).parent;
    }
    return !name.empty();
}

bool isInstance(const Value& value, std::string_view className) {
    return value.isObject() && isSubclass(value.asObject().className, className);
}

std::string qualifiedName(std::string_view className) {
    return (classNamed(className).ours ? "Idemlab\\" : "") + std::string(className);
}

Value makeException(std::string className, Value message, Value code, Value previous, int line) {
    return Object{std::move(className),
                  {{"message", std::move(message)},
                   {"code", std::move(code)},
                   {"line", line},
                   {"previous", std::move(previous)}}};
}

} // namespace idemlab::php
