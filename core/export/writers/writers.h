#pragma once

#include "core/export/writers/excerpt.h"

namespace idemlab::writers {

[[nodiscard]] std::string svg(const Excerpt& excerpt);
[[nodiscard]] std::string mermaid(const Excerpt& excerpt);
[[nodiscard]] std::string plantUml(const Excerpt& excerpt);
[[nodiscard]] std::string markdown(const Excerpt& excerpt);
[[nodiscard]] std::string csv(const Excerpt& excerpt);
[[nodiscard]] std::string har(const Excerpt& excerpt);

/// The page shows the design's text beside the run, unless it is empty.
[[nodiscard]] std::string html(const Excerpt& excerpt, std::string_view designSource);

} // namespace idemlab::writers
