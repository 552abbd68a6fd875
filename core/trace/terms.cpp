#include "core/trace/terms.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace idemlab {

std::string termFor(Operation operation) {
    static constexpr std::array<Phrase, Names<Operation>::all.size()> terms{
        translate("Effect", "charge"),      translate("Effect", "refund"),
        translate("Effect", "order"),       translate("Effect", "email"),
        translate("Effect", "reservation"), translate("Effect", "set-balance"),
        translate("Effect", "add-balance"), translate("Effect", "delete-card"),
        translate("Effect", "read")};
    return terms[static_cast<std::size_t>(operation)];
}

std::string termFor(Message message) {
    static constexpr std::array<Phrase, Names<Message>::all.size()> terms{
        translate("Message", "request"), translate("Message", "reply"), translate("Message", "provider-call"),
        translate("Message", "provider-reply")};
    return terms[static_cast<std::size_t>(message)];
}

std::string termFor(LogLevel level) {
    static constexpr std::array<Phrase, Names<LogLevel>::all.size()> terms{
        translate("Log", "info"), translate("Log", "warning"), translate("Log", "error")};
    return terms[static_cast<std::size_t>(level)];
}

std::string healthTerm(std::string_view name) {
    for (const Phrase& term :
         {translate("Store", "up"), translate("Store", "read-only"), translate("Store", "down")}) {
        if (name == term.english) {
            return term;
        }
    }
    return std::string(name);
}

std::string headingFor(Operation operation) {
    static constexpr std::array<Phrase, Names<Operation>::all.size()> headings{
        translate("Effect", "Charges"),
        translate("Effect", "Refunds"),
        translate("Effect", "Orders"),
        translate("Effect", "Emails"),
        translate("Effect", "Reservations"),
        translate("Effect", "Balance settings"),
        translate("Effect", "Balance additions"),
        translate("Effect", "Card deletions"),
        translate("Effect", "Reads")};
    return headings[static_cast<std::size_t>(operation)];
}

std::string countedEffects(std::int64_t count, Operation operation) {
    const std::array<Phrase, Names<Operation>::all.size()> terms{
        translate("Effect", "%n charge(s)", nullptr, count),
        translate("Effect", "%n refund(s)", nullptr, count),
        translate("Effect", "%n order(s)", nullptr, count),
        translate("Effect", "%n email(s)", nullptr, count),
        translate("Effect", "%n reservation(s)", nullptr, count),
        translate("Effect", "%n set-balance(s)", nullptr, count),
        translate("Effect", "%n add-balance(s)", nullptr, count),
        translate("Effect", "%n delete-card(s)", nullptr, count),
        translate("Effect", "%n read(s)", nullptr, count)};
    return terms[static_cast<std::size_t>(operation)];
}

std::string joinedWith(std::string_view separator, const std::vector<std::string>& parts) {
    return fmt::to_string(fmt::join(parts, separator));
}

std::string joinedWithAnd(const std::vector<std::string>& parts) {
    return joinedWith(translate("List", " and ").text(), parts);
}

} // namespace idemlab
