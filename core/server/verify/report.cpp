#include "core/server/verify/report.h"

#include "core/values/escaping.h"
#include "core/values/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace idemlab::live {
namespace {

std::string exchangeLine(const Exchange& exchange) {
    const std::string answer =
        exchange.status == 0 ? exchange.reply
                             : fmt::format("{} {}{}", exchange.status,
                                           exchange.id.empty() ? shortened(exchange.reply, 100) : exchange.id,
                                           exchange.replayed ? " (replay)" : "");
    return oneLine(fmt::format("{}, {}, {} → {}", exchange.role,
                               exchange.key ? "key " + shortened(*exchange.key, 9) : "no key",
                               shortened(exchange.sent, 60), answer));
}

Array exchangeJson(const Exchange& exchange) {
    const bool answered = exchange.status != 0;
    return {{"role", exchange.role},
            {"key", exchange.key ? Value(*exchange.key) : Value()},
            {"sent", exchange.sent},
            {"status", answered ? Value(exchange.status) : Value()},
            {answered ? "reply" : "cause", exchange.reply},
            {"id", exchange.id.empty() ? Value() : Value(exchange.id)},
            {"replayed", exchange.replayed},
            {"milliseconds", std::round(exchange.milliseconds * 10) / 10}};
}

} // namespace

std::size_t VerifyReport::count(Judgement judgement) const {
    return std::ranges::count(checks, judgement, &CheckReport::judgement);
}

std::string_view VerifyReport::verdict() const {
    if (count(Judgement::Failed) > 0) {
        return "failed";
    }
    return trouble.empty() && count(Judgement::Passed) > 0 ? "passed" : "unfinished";
}

std::string_view titleOf(Check check) {
    constexpr std::array<std::string_view, Names<Check>::all.size()> titles{
        "Each new key is a new operation",     "A retry gets the first answer",
        "An abandoned request happens once",   "A burst with one key happens once",
        "A changed payload is refused",        "The order of fields does not matter",
        "A request with no key cannot repeat", "A key belongs to one account"};
    return titles[static_cast<std::size_t>(check)];
}

std::string countingSentence(const VerifyReport& report) {
    return report.ledger.empty() ? "Effects are counted from the distinct IDs in the replies, so one that no "
                                   "reply names goes unseen."
                                 : "Effects are counted from the ledger at " + report.ledger;
}

std::string summarySentence(const VerifyReport& report) {
    std::string tally = fmt::format("{} passed, {} failed, {} not judged.", report.count(Judgement::Passed),
                                    report.count(Judgement::Failed), report.count(Judgement::NotJudged));
    if (const auto helped = std::ranges::count_if(
            report.checks, [](const CheckReport& check) { return check.stoppedByProvider > 0; })) {
        tally += fmt::format(
            " In {} that passed, the provider did the endpoint's work. To judge the endpoint alone, "
            "serve no-key and send it no provider key.",
            counted(helped, "check"));
    }
    return report.trouble.empty() ? tally : "Unfinished: " + tally;
}

std::vector<std::string> exchangeLines(const CheckReport& check) {
    std::vector<std::pair<std::string, int>> runs;
    for (const Exchange& exchange : check.exchanges) {
        std::string line = exchangeLine(exchange);
        const auto same = std::ranges::find(runs, line, &std::pair<std::string, int>::first);
        ++(same == runs.end() ? runs.emplace_back(std::move(line), 0) : *same).second;
    }
    std::vector<std::string> lines;
    lines.reserve(runs.size());
    for (const auto& [line, times] : runs) {
        lines.push_back(times > 1 ? fmt::format("{} ({} times)", line, times) : line);
    }
    return lines;
}

std::string reportText(const VerifyReport& report, bool verbose) {
    constexpr std::array<std::string_view, 3> marks{"passed", "FAILED", "not judged"};
    constexpr std::size_t mostLines = 5;
    const std::string indent(12, ' ');
    std::string text = fmt::format("POST {}\n{}\n", report.url, countingSentence(report));
    for (const CheckReport& check : report.checks) {
        text += fmt::format("\n{:12}{} [{}]\n{}{}\n", marks[static_cast<std::size_t>(check.judgement)],
                            titleOf(check.check), nameOf(check.check), indent, oneLine(check.finding));
        if (!check.advice.empty()) {
            text += fmt::format("{}To mend it: {}\n", indent, check.advice);
        }
        std::vector<std::string> lines = exchangeLines(check);
        if (!verbose && lines.size() > mostLines) {
            lines[mostLines - 1] =
                fmt::format("and {} more, which --verbose shows", lines.size() - mostLines + 1);
            lines.resize(mostLines);
        }
        if (verbose || check.judgement == Judgement::Failed) {
            for (const std::string& line : lines) {
                text += fmt::format("{}  {}\n", indent, line);
            }
        }
    }
    return text + "\n" + summarySentence(report) + "\n";
}

std::string reportJson(const VerifyReport& report) {
    const auto orNull = [](const std::string& text) { return text.empty() ? Value() : Value(text); };
    Array checks;
    for (const CheckReport& check : report.checks) {
        Array exchanges;
        for (const Exchange& exchange : check.exchanges) {
            exchanges.append(exchangeJson(exchange));
        }
        checks.append(Array{{"name", nameOf(check.check)},
                            {"title", titleOf(check.check)},
                            {"result", nameOf(check.judgement)},
                            {"finding", check.finding},
                            {"advice", orNull(check.advice)},
                            {"stopped_by_provider", check.stoppedByProvider},
                            {"exchanges", std::move(exchanges)}});
    }
    return writeJson(Array{{"url", report.url},
                           {"verdict", report.verdict()},
                           {"counted_by", report.ledger.empty() ? "ids" : "ledger"},
                           {"ledger", orNull(report.ledger)},
                           {"trouble", orNull(report.trouble)},
                           {"checks", std::move(checks)}}) +
           "\n";
}

} // namespace idemlab::live
