#include "core/trace/sentences.h"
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
    std::string key = "no key";
    if (request.key) {
        key = "key " + (request.key->size() > longestWholeKey ? shortened(*request.key, 5) : *request.key);
    }
    return fmt::format("{} {} · {}", request.method, subject, key);
}

std::string callLabel(const Event& event) {
    if (event.lookup || !event.request) {
        return "look up";
    }
    const std::string amount = amountLabel(*event.request);
    return std::string(nameOf(event.request->operation)) + (amount.empty() ? "" : " " + amount);
}

std::string messageLabel(const Event& event) {
    switch (event.message.value_or(Message::Request)) {
    case Message::Request: return event.request ? requestLabel(*event.request) : "request";
    case Message::ProviderCall: return callLabel(event);
    case Message::Reply:
    case Message::ProviderReply: return event.response ? responseLabel(*event.response) : "nothing found";
    }
    return {};
}

std::string verbLabel(const Statement& statement) {
    constexpr std::array<std::string_view, Names<Verb>::all.size()> labels{
        "SELECT",  "SELECT … FOR UPDATE", "INSERT", "INSERT or ignore", "UPDATE", "DELETE", "BEGIN", "COMMIT",
        "ROLLBACK"};
    const std::string label(labels[static_cast<std::size_t>(statement.verb)]);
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
    return fmt::format("{}{}{}{}", response.status, name.empty() ? "" : " ", shortened(name, 20),
                       response.replayed ? " (replay)" : "");
}

std::string stepLabel(const Event& event) {
    switch (event.kind) {
    case EventKind::Send:
    case EventKind::Arrive:
    case EventKind::Drop: return messageLabel(event);
    case EventKind::Duplicate: return "copy of " + messageLabel(event);
    case EventKind::Crash: return "crash";
    case EventKind::Statement:
    case EventKind::Wait: return event.statement ? verbLabel(*event.statement) : "";
    case EventKind::Sleep: return "sleep " + formatDuration(event.count);
    case EventKind::Jump: return formatDuration(event.count) + " later";
    case EventKind::Sweep: return "sweep: " + counted(event.count, "row") + " deleted";
    case EventKind::StoreHealth: return "store " + event.text;
    case EventKind::Memory:
    case EventKind::Note: return event.text;
    }
    return {};
}

} // namespace idemlab
