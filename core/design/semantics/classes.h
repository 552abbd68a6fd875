#pragma once

#include "core/values/value.h"

#include <span>

namespace idemlab::php {

struct Class {
    std::string_view name;
    std::string_view parent;
    bool ours = false; // it lives in the namespace Idemlab, and not in PHP itself
};

[[nodiscard]] std::span<const Class> allClasses();

/// Ignores letter case.
[[nodiscard]] const Class* findClass(std::string_view name);

[[nodiscard]] bool isSubclass(std::string_view name, std::string_view ancestor);
[[nodiscard]] bool isInstance(const Value& value, std::string_view className);

/// The name as PHP prints it, with its namespace.
[[nodiscard]] std::string qualifiedName(std::string_view className);

[[nodiscard]] Value makeException(std::string className, Value message, Value code, Value previous, int line);

} // namespace idemlab::php
