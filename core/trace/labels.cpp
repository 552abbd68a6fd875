#include "core/trace/sentences.h"
#include "core/trace/terms.h"
#include "core/values/escaping.h"

#include <fmt/format.h>

namespace idemlab {
namespace {

std::string amountLabel(const RequestSummary& request) {
    return request.amount != 0 ? formatMoney(request.amount, request.currency) : "";
}

std::string requestLabel(const RequestSummary& request) {
    constexpr std::size_t longestWholeKey = 7;
    const std::string amount = amountLabel(request);
    const std::string subject =
        amount.empty() ? shortened(request.path.substr(request.path.rfind('/') + 1), 16) : amount;
    std::string key = translate("Label", "no key");
    if (request.key) {
        key = translate("Label", "key %1")
                  .arg(request.key->size() > longestWholeKey ? shortened(*request.key, 5) : *request.key);
    }
    return fmt::format("{} {} · {}", request.method, subject, key);
}

std::string callLabel(const Event& event) {
    if (event.lookup || !event.request) {
        return translate("Label", "look up");
    }
    const std::string amount = amountLabel(*event.request);
    return termFor(event.request->operation) + (amount.empty() ? "" : " " + amount);
}

std::string messageLabel(const Event& event) {
    switch (event.message.value_or(Message::Request)) {
    case Message::Request: return event.request ? requestLabel(*event.request) : termFor(Message::Request);
    case Message::ProviderCall: return callLabel(event);
    case Message::Reply:
    case Message::ProviderReply:
        return event.response ? responseLabel(*event.response) : translate("Label", "nothing found");
    }
    return {};
}

std::string memoryLabel(const std::string& text) {
    if (text == memorySetText) {
        return translate("Label", "set");
    }
    return text == memoryHitText    ? translate("Label", "get, found")
           : text == memoryMissText ? translate("Label", "get, nothing there")
                                    : text;
}

std::string verbLabel(const Statement& statement) {
    constexpr std::array<std::string_view, Names<Verb>::all.size()> labels{
        "SELECT",  "SELECT … FOR UPDATE", "INSERT", "INSERT", "UPDATE", "DELETE", "BEGIN", "COMMIT",
        "ROLLBACK"};
    const std::string label = statement.verb == Verb::InsertOrIgnore
                                  ? translate("Label", "INSERT or ignore")
                                  : std::string(labels[static_cast<std::size_t>(statement.verb)]);
    return statement.state.empty() ? label : label + " " + statement.state;
}

} // namespace

std::string idLabel(std::string_view id) {
    constexpr std::size_t longestWholeId = 20;
    const std::size_t prefix = id.substr(0, 4).find('_');
    if (id.size() <= longestWholeId || prefix == std::string_view::npos) {
        return std::string(id);
    }
    return oneLine(fmt::format("{}_…{}", id.substr(0, prefix), id.substr(id.size() - 4)));
}

std::string responseLabel(const Response& response) {
    if (response.status == 0) {
        return "?"; // a worksheet leaves it for the reader
    }
    const std::string name = response.succeeded() ? idLabel(resultId(response)) : problemCode(response);
    const std::string label =
        fmt::format("{}{}{}", response.status, name.empty() ? "" : " ", shortened(name, 20));
    return response.replayed ? translate("Label", "%1 (replay)").arg(label) : label;
}

std::string stepLabel(const Event& event) {
    switch (event.kind) {
    case EventKind::Send:
    case EventKind::Arrive:
    case EventKind::Drop: return messageLabel(event);
    case EventKind::Duplicate: return translate("Label", "copy of %1").arg(messageLabel(event));
    case EventKind::Crash: return translate("Label", "crash");
    case EventKind::Statement:
    case EventKind::Wait: return event.statement ? verbLabel(*event.statement) : "";
    case EventKind::Sleep: return translate("Label", "sleep %1").arg(formatDuration(event.count));
    case EventKind::Jump: return translate("Label", "%1 later").arg(formatDuration(event.count));
    case EventKind::Sweep: return translate("Label", "sweep: %n row(s) deleted", nullptr, event.count);
    case EventKind::StoreHealth: return translate("Label", "store %1").arg(healthTerm(event.text));
    case EventKind::Memory: return memoryLabel(event.text);
    case EventKind::Note: return event.text;
    }
    return {};
}

} // namespace idemlab
