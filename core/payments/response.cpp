#include "core/payments/response.h"

#include "core/values/json.h"

#include <algorithm>
#include <array>

namespace idemlab {
namespace {

struct ProblemText {
    std::string_view code;
    std::string_view title;
    std::string_view detail;
};

constexpr std::array<ProblemText, 3> standardProblems{{
    {"missing-key", "The idempotency key is missing", "Send this request with an Idempotency-Key header."},
    {"in-progress", "The request is still in progress",
     "An earlier request with this key has not finished. Retry it unchanged in a moment."},
    {"key-reused", "The idempotency key was already used",
     "This key belongs to a different request. Use a new key for a new operation."},
}};

std::string textMember(const Response& response, std::string_view name) {
    const Value member = parseJson(response.body).value_or(Value())[name];
    return member.isString() ? member.asString() : "";
}

} // namespace

Response problem(int status, std::string_view code, std::string_view detail) {
    const auto* const standard = std::ranges::find(standardProblems, code, &ProblemText::code);
    const ProblemText text = standard != standardProblems.end() ? *standard : ProblemText{code, code, code};
    return {status, writeJson(Array{{"type", "urn:idemlab:problem:" + std::string(code)},
                                    {"title", text.title},
                                    {"status", status},
                                    {"detail", detail.empty() ? text.detail : detail},
                                    {"code", code}})};
}

std::string problemCode(const Response& response) {
    return textMember(response, "code");
}

std::string resultId(const Response& response) {
    return textMember(response, "id");
}

} // namespace idemlab
