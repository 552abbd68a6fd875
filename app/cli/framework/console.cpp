#include "app/cli/framework/console.h"

#include "core/values/files.h"

#include <cstdio>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace idemlab {
namespace {

void put(std::FILE* stream, std::string_view bytes) {
    std::fwrite(bytes.data(), 1, bytes.size(), stream);
}

std::string printable(std::string_view text) {
    std::string safe;
    for (const char c : text) {
        const bool isControl = (c >= 0 && c < ' ' && c != '\n' && c != '\t') || c == '\x7F';
        safe += isControl ? "\uFFFD" : std::string(1, c);
    }
    return safe;
}

} // namespace

void print(std::string_view text) {
    put(stdout, printable(text));
}

void printError(std::string_view text) {
    put(stderr, printable(text));
}

Expected<void> writeOutput(std::string_view bytes, const std::string& file) {
    if (!file.empty() && file != "-") {
        return writeFile(pathFromText(file), bytes);
    }
    put(stdout, bytes);
    return flushOutput();
}

Expected<void> flushOutput() {
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        return fail("cannot write to standard output");
    }
    return {};
}

void showProgress(std::string_view text) {
    if (isatty(fileno(stderr)) != 0) {
        put(stderr, "\r\x1B[K" + printable(text));
    }
}

} // namespace idemlab
