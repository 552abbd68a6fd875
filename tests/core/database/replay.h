#pragma once

#include <nlohmann/json.hpp>

#include <optional>
#include <string>

namespace idemlab::testing {

/// Plays one recorded schedule on the model, and says where the model first differs from it, if anywhere.
[[nodiscard]] std::optional<std::string> differenceFrom(const nlohmann::json& recording);

} // namespace idemlab::testing
