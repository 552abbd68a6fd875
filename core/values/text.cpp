#include "core/values/text.h"

#include <QCryptographicHash>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>

namespace idemlab {
namespace {

struct TimeUnit {
    char letter;
    std::string_view word;
    std::int64_t seconds;
};

constexpr std::array<TimeUnit, 4> timeUnits{
    {{'d', "days", 86400}, {'h', "hours", 3600}, {'m', "minutes", 60}, {'s', "seconds", 1}}};
constexpr std::int64_t maxDurationCount = 1'000'000'000;

std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 0; j < to.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == to[j] ? 0 : 1);
            diagonal = row[j + 1];
            row[j + 1] = std::min({replaced, row[j] + 1, row[j + 1] + 1});
        }
    }
    return row.back();
}

std::string_view takeWhile(std::string_view& text, std::string_view allowed) {
    const std::string_view taken = text.substr(0, text.find_first_not_of(allowed));
    text = trimmed(text.substr(taken.size()));
    return taken;
}

} // namespace

std::string lowerCase(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return result;
}

std::string upperCase(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    }
    return result;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n";
    const std::size_t first = text.find_first_not_of(spaces);
    return first == std::string_view::npos ? ""
                                           : text.substr(first, text.find_last_not_of(spaces) - first + 1);
}

std::string shortened(std::string_view text, std::size_t characters) {
    std::size_t seen = 0;
    std::size_t cut = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if ((static_cast<unsigned char>(text[i]) & 0xC0) == 0x80 && i < 4 * characters) {
            continue;
        }
        if (++seen > characters) {
            return std::string(text.substr(0, cut)) + "…";
        }
        cut = i;
    }
    return std::string(text);
}

std::string counted(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string suggestion(std::string_view unknown, const std::vector<std::string>& known) {
    if (known.empty()) {
        return "There are none to choose from.";
    }
    const std::string wanted = lowerCase(unknown.substr(0, 80));
    const auto distance = [&](const std::string& name) { return editDistance(wanted, lowerCase(name)); };
    const std::string& nearest = *std::ranges::min_element(known, {}, distance);
    constexpr std::size_t listable = 16;
    if (distance(nearest) <= std::max<std::size_t>(2, wanted.size() / 3) || known.size() > listable) {
        return fmt::format("Did you mean '{}'?", nearest);
    }
    if (known.size() == 1) {
        return fmt::format("The only one is '{}'.", nearest);
    }
    return fmt::format("The nearest is '{}'; choose from: {}.", nearest, fmt::join(known, ", "));
}

std::optional<std::int64_t> parseInteger(std::string_view text) {
    std::int64_t value = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
    return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

std::optional<std::int64_t> parseDuration(std::string_view text) {
    const std::string lower = lowerCase(trimmed(text));
    std::string_view rest = lower;
    std::int64_t total = 0;
    do {
        const auto count = parseInteger(takeWhile(rest, "0123456789"));
        const std::string_view word = takeWhile(rest, "abcdefghijklmnopqrstuvwxyz");
        const auto* const unit = std::ranges::find_if(
            timeUnits, [&](const TimeUnit& each) { return each.word.starts_with(word); });
        if (!count || *count > maxDurationCount || word.empty() || unit == timeUnits.end() ||
            total > maxDurationCount) {
            return std::nullopt;
        }
        total += *count * unit->seconds;
    } while (!rest.empty());
    return total;
}

std::string formatDuration(std::int64_t seconds) {
    std::vector<std::string> parts;
    // Retention is spoken of in hours, so days appear only well past it.
    const bool inHours = seconds < 3 * timeUnits[0].seconds;
    for (const TimeUnit& unit : timeUnits) {
        if (seconds >= unit.seconds && !(inHours && unit.letter == 'd')) {
            parts.push_back(fmt::format("{}{}", seconds / unit.seconds, unit.letter));
            seconds %= unit.seconds;
        }
    }
    return parts.empty() ? "0s" : fmt::format("{}", fmt::join(parts, " "));
}

std::string sha256(std::string_view bytes) {
    return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha256).toHex().toStdString();
}

} // namespace idemlab
