#include "core/course/exercise/examiner.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab::exercise {
namespace {

constexpr std::string_view probeCard = "4242424242424242";
constexpr std::int64_t probeDelay = 3600;

struct ColumnPlace {
    std::size_t table = 0;
    std::size_t column = 0;
};

/// What a column holds in every row, as the worker that is writing it would see it.
std::vector<std::string> cellsOf(const Snapshot& snapshot, ColumnPlace place) {
    std::vector<std::string> cells;
    for (const auto& [id, state] : snapshot.rows) {
        const auto& row = state.writer.empty() ? state.committed : state.written;
        if (state.table == place.table && row && !(*row)[place.column].isNull()) {
            const Value& cell = (*row)[place.column];
            cells.push_back(cell.isInt() ? std::to_string(cell.asInt()) : cell.asString());
        }
    }
    return cells;
}

/// A column's role shows in how it follows the request, so one charge is made again and again, with one
/// thing changed each time. Any name, and any encoding of the value, passes.
class RecordProbes {
public:
    RecordProbes(const Examiner& examiner, const Design& design) {
        const auto body = [](int amount, std::string_view currency) {
            return fmt::format(R"({{"amount":{},"card":"{}","currency":"{}"}})", amount, probeCard, currency);
        };
        const auto probe = [&](const std::function<void(Scenario&)>& change) {
            Scenario scenario = blankScenario();
            scenario.title = "One charge, and the record that it leaves";
            scenario.intents[0].body = body(5000, "USD");
            change(scenario);
            return examiner.play(std::move(scenario), design);
        };
        plain_ = probe([](Scenario&) {});
        account_ = probe([](Scenario& each) { each.intents[0].account = "globex"; });
        key_ = probe([](Scenario& each) { each.clients[0].key = "1b4e28ba"; });
        amount_ = probe([&](Scenario& each) { each.intents[0].body = body(7300, "USD"); });
        currency_ = probe([&](Scenario& each) { each.intents[0].body = body(5000, "EUR"); });
        later_ = probe([](Scenario& each) { each.stage = {stage::Jump{probeDelay}}; });
        if (const auto& sent = plain_.end.attempts;
            !sent.empty() && sent.front().answer && !sent.front().answer->body.empty()) {
            answer_ = sent.front().answer->body;
        }
        const auto& events = plain_.trace.events;
        const auto charge =
            std::ranges::find_if(events, [](const Event& each) { return !each.effects.empty(); });
        if (charge != events.end()) {
            resultId_ = charge->effects.front().effect.id;
            atCharge_ = Playback(plain_.trace).seek(static_cast<std::size_t>(charge - events.begin()));
        }
    }

    [[nodiscard]] const Scenario& run() const { return plain_.scenario; }

    [[nodiscard]] bool plays(ColumnPlace place, Role role) const {
        const std::vector<std::string> cells = cellsOf(plain_.end, place);
        const auto follows = [&](const Played& other) { return cellsOf(other.end, place) != cells; };
        const auto holds = [&](std::string_view text) {
            return std::ranges::any_of(
                cells, [&](const std::string& cell) { return cell.find(text) != std::string::npos; });
        };
        const auto holdsTimeUpTo = [&](std::int64_t latest) {
            return follows(later_) && std::ranges::any_of(cells, [&](const std::string& cell) {
                       const std::int64_t time = parseInteger(cell).value_or(0);
                       return time >= plain_.trace.startTime && time - plain_.trace.startTime <= latest;
                   });
        };
        const bool holdsAnswer = holds(answer_) || (holds(resultId_) && follows(amount_));
        switch (role) {
        case Role::Owner: return follows(account_) && !follows(amount_);
        case Role::Key: return follows(key_) && !follows(amount_);
        case Role::Fingerprint:
            return follows(amount_) && follows(currency_) && !holds(probeCard) && !holds(resultId_);
        case Role::State: return !atCharge_.rows.empty() && cellsOf(atCharge_, place) != cells;
        case Role::ResultId: return holds(resultId_) && !holdsAnswer;
        case Role::Answer: return holdsAnswer;
        case Role::Created: return holdsTimeUpTo(plain_.end.time);
        case Role::Expires:
            return holdsTimeUpTo(INT64_MAX) &&
                   plain_.trace.schema.tables[place.table].expires == place.column;
        }
        return false;
    }

private:
    Played plain_, account_, key_, amount_, currency_, later_;
    Snapshot atCharge_;
    std::string resultId_ = "no charge";
    std::string answer_ = "no answer";
};

std::string_view dutyOf(Role role) {
    static constexpr decltype(Names<Role>::all) duties{
        "differ from one account to the next, whatever was asked",
        "differ from one key to the next, whatever was asked",
        "change with the amount and the currency, and not hold the card number",
        "differ between a request that is being charged and one that is finished",
        "hold the ID that the provider gave the payment, apart from the answer",
        "hold the body that the client was sent",
        "hold the time of the request, as now() gives it",
        "hold a later time, and be the table's 'expires' column"};
    return duties.at(static_cast<std::size_t>(role));
}

/// The columns that "column" or "table.column" can mean. No name means them all.
std::vector<ColumnPlace> columnsNamed(const Schema& schema, const std::optional<std::string>& name) {
    std::vector<ColumnPlace> places;
    for (std::size_t table = 0; table < schema.tables.size(); ++table) {
        const Table& each = schema.tables[table];
        for (std::size_t column = 0; column < each.columns.size(); ++column) {
            const std::string own = lowerCase(each.columns[column].name);
            if (!name || lowerCase(*name) == own || lowerCase(*name) == lowerCase(each.name) + "." + own) {
                places.push_back({table, column});
            }
        }
    }
    return places;
}

} // namespace

std::vector<Remark> findRoleMistakes(const Examiner& examiner, const Design& design,
                                     const std::map<std::string, std::string>* roles) {
    if (examiner.assignment().roles.empty()) {
        return {};
    }
    const RecordProbes probes(examiner, design);
    std::vector<Remark> mistakes;
    for (const Role role : examiner.assignment().roles) {
        std::optional<std::string> name;
        if (roles != nullptr) {
            const auto given = roles->find(std::string(nameOf(role)));
            name = given == roles->end() ? "" : given->second;
        }
        const std::vector<ColumnPlace> places = columnsNamed(design.schema, name);
        if (std::ranges::any_of(places, [&](ColumnPlace place) { return probes.plays(place, role); })) {
            continue;
        }
        const std::string problem = !name ? "no column does this. One must"
                                    : places.empty()
                                        ? "choose one of your design's columns. It must"
                                        : fmt::format("the column '{}' does not do this. It must", *name);
        mistakes.push_back({.topic = fmt::format("The record: {}", lowerCase(titleOf(role))),
                            .text = fmt::format("{}: {} {}.", titleOf(role), problem, dutyOf(role)),
                            .run = probes.run()});
    }
    return mistakes;
}

} // namespace idemlab::exercise
