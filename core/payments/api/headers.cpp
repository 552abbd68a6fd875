#include "core/payments/api/headers.h"

#include "core/payments/api/form.h"
#include "core/values/text.h"

#include <QByteArray>
#include <QRegularExpression>

#include <fmt/format.h>

#include <algorithm>

namespace idemlab::live {
namespace {

bool areParameters(std::string_view text) {
    static const QRegularExpression parameters(QRegularExpression::anchoredPattern(
        R"((?:; *[a-z*][a-z0-9_.*-]*(?:=(?:-?\d{1,12}\.\d{1,3}|@?-?\d{1,15}|\?[01]|:[A-Za-z0-9+/=]*:)"
        R"(|[A-Za-z*][\w!#$%&'*+.^`|~:/-]*|"(?:[ !#-\[\]-~]|\\["\\])*+"|%"(?:[ !#$&-~]|%[0-9a-f]{2})*+"))?)*)"));
    return parameters.match(QString::fromLatin1(text.data(), std::ssize(text))).hasMatch();
}

} // namespace

Expected<std::string> parseStructuredString(std::string_view field) {
    field = trimmed(field);
    if (!field.starts_with('"')) {
        return fail("a quoted key must start with a double quote.");
    }
    std::string text;
    for (std::size_t at = 1; at < field.size(); ++at) {
        char c = field[at];
        if (c == '"') {
            const std::string_view rest = field.substr(at + 1);
            if (!rest.empty() && !areParameters(rest)) {
                return fail("the quoted key has text after its closing quote.");
            }
            return text;
        }
        if (c == '\\') {
            c = ++at < field.size() ? field[at] : '\0';
            if (c != '"' && c != '\\') {
                return fail("in a quoted key, a backslash may only come before a quote or a backslash.");
            }
        } else if (c < ' ' || c > '~') {
            return fail("a quoted key may hold only printable ASCII.");
        }
        text += c;
    }
    return fail("the quoted key has no closing quote.");
}

Expected<std::string> parsePlainKey(std::string_view field) {
    const auto startsCharacter = [](unsigned char c) { return (c & 0xC0) != 0x80; };
    const std::size_t length = isUtf8(field) ? std::ranges::count_if(field, startsCharacter)
                                             : static_cast<std::ptrdiff_t>(field.size());
    if (length == 0 || length > maxKeyLength) {
        return fail(fmt::format("a key has 1 to {} characters, and this one has {}.", maxKeyLength, length));
    }
    return std::string(field);
}

Expected<std::string> parseKey(std::string_view field) {
    return field.starts_with('"') ? parseStructuredString(field).and_then(parsePlainKey)
                                  : parsePlainKey(field);
}

Expected<std::string> accountOf(std::string_view authorization) {
    const std::size_t space = std::min(authorization.find(' '), authorization.size());
    const std::string scheme = lowerCase(authorization.substr(0, space));
    std::string secret(trimmed(authorization.substr(space)));
    if (scheme == "basic") {
        const auto decoded = QByteArray::fromBase64Encoding(QByteArray::fromStdString(secret),
                                                            QByteArray::AbortOnBase64DecodingErrors);
        secret = decoded ? decoded.decoded.toStdString() : "";
        secret.resize(std::min(secret.find(':'), secret.size()));
    }
    if (secret.empty() || (scheme != "bearer" && scheme != "basic")) {
        return fail("Authorization must be 'Bearer TOKEN', or Basic with a user name.");
    }
    return "acct_" + sha256(secret).substr(0, 16);
}

} // namespace idemlab::live
