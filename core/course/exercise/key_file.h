#pragma once

#include "core/course/exercise/assignment.h"

namespace idemlab::exercise {

inline constexpr std::string_view keyFileName = "key/key.toml";

[[nodiscard]] Expected<AnswerKey> loadKey(const Path& file, const Assignment& assignment);
[[nodiscard]] FileSet keyFiles(const AnswerKey& key);

} // namespace idemlab::exercise
