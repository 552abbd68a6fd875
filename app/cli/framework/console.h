#pragma once

#include "core/values/error.h"

#include <string_view>

namespace idemlab {

/// For people. Control characters, with which a file's text could drive the terminal, become U+FFFD.
void print(std::string_view text);
void printError(std::string_view text);

/// Byte for byte, to the file or, if `file` is empty or "-", to standard output.
[[nodiscard]] Expected<void> writeOutput(std::string_view bytes, const std::string& file = {});

/// Fails if anything printed so far could not be written.
[[nodiscard]] Expected<void> flushOutput();

/// One line on standard error that each call replaces, if that is a terminal. Empty text clears it.
void showProgress(std::string_view text);

} // namespace idemlab
