#include "core/values/phrase.h"

#include <QCoreApplication>

#include <utility>

namespace idemlab {
namespace {

/// Settles each "(s)" and "(es)", and the %n of a count that Qt cannot take.
void inflect(QString& text, std::int64_t count) {
    const bool one = count == 1;
    text.replace(QLatin1String("(s)"), QLatin1String(one ? "" : "s"));
    text.replace(QLatin1String("(es)"), QLatin1String(one ? "" : "es"));
    text.replace(QLatin1String("%n"), QString::number(count));
}

} // namespace

std::string Phrase::filled(std::initializer_list<std::string_view> values) const {
    if (*english == '\0') {
        return {};
    }
    const int quantity = count && std::in_range<int>(*count) ? static_cast<int>(*count) : -1;
    QString translation = QCoreApplication::translate(context, english, comment, quantity);
    if (count) {
        inflect(translation, *count);
    }
    // QString::arg() would alter bytes that are not UTF-8, and shift the values if a translation omits one.
    const QByteArray pattern = std::move(translation).toUtf8();
    std::string_view rest(pattern.constData(), pattern.size());
    std::string text;
    text.reserve(rest.size() + 12 * values.size());
    for (auto sign = rest.find('%'); sign != std::string_view::npos; sign = rest.find('%')) {
        const auto index = static_cast<std::size_t>(rest.data()[sign + 1] - '1'); // at worst the closing NUL
        const bool isPlaceholder = index < values.size();
        text.append(rest.substr(0, sign)).append(isPlaceholder ? values.begin()[index] : "%");
        rest.remove_prefix(sign + (isPlaceholder ? 2 : 1));
    }
    text.append(rest);
    return text;
}

} // namespace idemlab
