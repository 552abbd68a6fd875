#pragma once

#include <clocale>

#ifdef __APPLE__
#include <xlocale.h>
#endif

namespace idemlab {

/// libarchive passes names through the locale's character set, and loses any that it cannot spell. A
/// container or a cron job has only ASCII, so while one of these lives, its thread has UTF-8.
class Utf8Locale {
public:
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    Utf8Locale() = default;

#ifndef _WIN32
    ~Utf8Locale() { uselocale(previous_); }

private:
    static locale_t utf8() {
        static auto* const locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        return locale;
    }

    locale_t previous_ = uselocale(utf8());
#endif
};

} // namespace idemlab
