#include "core/server/verify/bodies.h"

#include "core/payments/api/form.h"
#include "core/values/text.h"

#include <QRegularExpression>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace idemlab::live {
namespace {

/// Splits at each `separator` that is outside strings and brackets, if the text is JSON.
std::vector<std::string_view> fieldsOf(std::string_view text, bool isJson) {
    const char separator = isJson ? ',' : '&';
    std::vector<std::string_view> fields;
    std::size_t start = 0;
    int depth = 0;
    bool quoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (quoted) {
            at += c == '\\' ? 1 : 0;
            quoted = c != '"';
        } else if (c == separator && depth == 0) {
            fields.push_back(trimmed(text.substr(start, at - start)));
            start = at + 1;
        } else if (isJson) {
            quoted = c == '"';
            depth += static_cast<int>(c == '{' || c == '[') - static_cast<int>(c == '}' || c == ']');
        }
    }
    fields.push_back(trimmed(text.substr(start)));
    return fields;
}

/// Adds one to the amount or, failing that, to the first number.
std::optional<std::string> withAnotherAmount(const std::string& body, bool isJson) {
    const QString text = QString::fromStdString(body);
    constexpr std::array inJson{R"re((?i)"\w*amount\w*"\s*:\s*"?(\d{1,18}))re", R"re("\s*:\s*(\d{1,18}))re"};
    constexpr std::array inForm{R"re((?i)amount[^=&]*=(\d{1,18}))re", R"re(=(\d{1,12})(?:&|$))re"};
    for (const char* pattern : isJson ? inJson : inForm) {
        if (const auto match = QRegularExpression(pattern).match(text); match.hasMatch()) {
            const QString other = QString::number(match.captured(1).toLongLong() + 1);
            return QString(text)
                .replace(match.capturedStart(1), match.capturedLength(1), other)
                .toStdString();
        }
    }
    return std::nullopt;
}

} // namespace

Expected<VerifyBodies> makeVerifyBodies(std::string_view body) {
    body = trimmed(body);
    const bool isJson = body.starts_with('{') || body.find('=') == std::string_view::npos;
    const auto request =
        (isJson ? makeRequest : makeFormRequest)({}, "POST", {}, std::nullopt, std::string(body));
    if (!request || body.empty()) {
        return fail("the body must be a JSON object or a form" +
                    (request ? "" : ": " + request.error().message));
    }
    const auto fields = fieldsOf(isJson ? body.substr(1, body.size() - 2) : body, isJson);
    const std::string backwards =
        fmt::format("{}", fmt::join(fields.rbegin(), fields.rend(), isJson ? ", " : "&"));
    return VerifyBodies{.plain = request->rawBody,
                        .changed = withAnotherAmount(request->rawBody, isJson),
                        .reordered = isJson ? "{ " + backwards + " }" : backwards,
                        .isJson = isJson,
                        .cards = CardAliases(*request)};
}

} // namespace idemlab::live
