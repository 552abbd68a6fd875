#include "core/course/exercise/examiner.h"
#include "core/trace/terms.h"

#include <QByteArray>

#include <fmt/format.h>

#include <algorithm>
#include <regex>

namespace idemlab::exercise {
namespace {

constexpr std::string_view probeCard = "4242424242424242";
constexpr std::int64_t probeDelay = 3600;
constexpr double longestRetention =
    366 * 24 * 3600; // a time further ahead is no deadline, but has another epoch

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

bool anyHolds(const std::vector<std::string>& cells, std::string_view text) {
    return std::ranges::any_of(cells,
                               [&](const std::string& cell) { return cell.find(text) != std::string::npos; });
}

/// As it is, or in an encoding that a design can write. Base64 depends on where in the text the number
/// starts.
bool holdsCard(const std::vector<std::string>& cells) {
    const QByteArray card(probeCard.data(), probeCard.size());
    return std::ranges::any_of(std::array{card, card.toHex(), card.mid(0, 12).toBase64(),
                                          card.mid(1, 12).toBase64(), card.mid(2, 12).toBase64()},
                               [&](const QByteArray& form) { return anyHolds(cells, form.toStdString()); });
}

/// The cells' first long number, which a label or a fraction may surround.
std::optional<std::int64_t> numberIn(const std::vector<std::string>& cells) {
    static const std::regex digits(R"(\d{6,19})");
    std::smatch match;
    return !cells.empty() && std::regex_search(cells.front(), match, digits) ? parseInteger(match.str())
                                                                             : std::nullopt;
}

std::string chargeBody(int amount, std::string_view currency = "USD", std::string_view card = probeCard) {
    return fmt::format(R"({{"amount":{},"card":"{}","currency":"{}"}})", amount, card, currency);
}

Played probe(const Examiner& examiner, const Design& design, const std::function<void(Scenario&)>& change) {
    Scenario scenario = blankScenario();
    scenario.title = translate("Grader", "A charge, and the record that it leaves");
    scenario.intents[0].body = chargeBody(5000);
    change(scenario);
    return examiner.play(std::move(scenario), design);
}

void leaveAlone(Scenario& /*scenario*/) {}

void addSecondCharge(Scenario& scenario) {
    scenario.intents.push_back({.name = "second-order", .body = chargeBody(7300)});
    scenario.clients.push_back({.name = "tablet", .intent = "second-order", .key = "1b4e28ba"});
}

std::vector<std::string> effectIdsOf(const Played& run) {
    std::vector<std::string> ids;
    for (const Event& event : run.trace.events) {
        for (const IntentEffect& each : event.effects) {
            ids.push_back(each.effect.id);
        }
    }
    return ids;
}

/// In rising order, so that the best of several columns counts.
enum class Fit { No, Unclear, Yes };

/// A column's role shows in how it follows the request, so one charge is made again and again, with one
/// thing changed each time. Any name, and any encoding of the value, passes.
class RecordProbes {
public:
    RecordProbes(const Examiner& examiner, const Design& design) {
        const auto with = std::bind_front(probe, std::cref(examiner), std::cref(design));
        plain_ = with(leaveAlone);
        account_ = with([](Scenario& each) { each.intents[0].account = "globex"; });
        key_ = with([](Scenario& each) { each.clients[0].key = "1b4e28ba"; });
        amount_ = with([](Scenario& each) { each.intents[0].body = chargeBody(7300); });
        currency_ = with([](Scenario& each) { each.intents[0].body = chargeBody(5000, "EUR"); });
        card_ =
            with([](Scenario& each) { each.intents[0].body = chargeBody(5000, "USD", "5555555555554444"); });
        twoCharges_ = with(addSecondCharge);
        later_ = with([](Scenario& each) { each.stage = {stage::Jump{probeDelay}}; });
        drawnOut_ = with([](Scenario& each) {
            each.stage = {stage::Send{"phone"}, stage::Run{"phone.1", Point::AfterEffect},
                          stage::Jump{probeDelay}, stage::Drop{"phone.1"}};
        });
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

    [[nodiscard]] const Scenario& runShowing(Role role) const {
        return (role == Role::Created ? drawnOut_ : role == Role::ResultId ? twoCharges_ : plain_).scenario;
    }

    [[nodiscard]] bool keepsCard(ColumnPlace place) const {
        return holdsCard(cellsOf(plain_.end, place)) || holdsCard(cellsOf(atCharge_, place));
    }

    [[nodiscard]] Fit fit(ColumnPlace place, Role role) const {
        if (!plays(place, role)) {
            return Fit::No;
        }
        return role == Role::Created ? tellsArrival(place) : Fit::Yes;
    }

private:
    [[nodiscard]] bool plays(ColumnPlace place, Role role) const {
        const std::vector<std::string> cells = cellsOf(plain_.end, place);
        const auto follows = [&](const Played& other) { return cellsOf(other.end, place) != cells; };
        const bool holdsAnswer = anyHolds(cells, answer_) || (anyHolds(cells, resultId_) && follows(amount_));
        switch (role) {
        case Role::Owner: return follows(account_) && !follows(amount_);
        case Role::Key: return follows(key_) && !follows(amount_);
        case Role::Fingerprint:
            return follows(amount_) && follows(currency_) && follows(card_) && !anyHolds(cells, resultId_);
        case Role::State: return !atCharge_.rows.empty() && cellsOf(atCharge_, place) != cells;
        case Role::ResultId:
            return (std::ranges::count(cells, resultId_) > 0 ||
                    (anyHolds(cells, resultId_) && !holdsAnswer)) &&
                   std::ranges::all_of(effectIdsOf(twoCharges_), [&](const std::string& id) {
                       return anyHolds(cellsOf(twoCharges_.end, place), id);
                   });
        case Role::Answer: return holdsAnswer;
        case Role::Created:
            // Neither a slow provider nor a retry may move it.
            return follows(later_) && !follows(amount_) && !cells.empty() &&
                   anyHolds(cellsOf(drawnOut_.end, place), cells.front());
        case Role::Expires:
            return follows(later_) && plain_.trace.schema.tables[place.table].expires == place.column;
        }
        return false;
    }

    /// How far the number moves in an hour gives its unit. A time in any other form is for a person to read.
    [[nodiscard]] Fit tellsArrival(ColumnPlace place) const {
        const auto first = numberIn(cellsOf(plain_.end, place));
        const auto second = numberIn(cellsOf(later_.end, place));
        if (!first || !second || *second <= *first) {
            return Fit::Unclear;
        }
        const double seconds =
            static_cast<double>(*first) / static_cast<double>(*second - *first) * probeDelay;
        const double ahead = seconds - static_cast<double>(plain_.trace.startTime);
        if (ahead < -1) {
            return Fit::Unclear;
        }
        if (ahead <= static_cast<double>(plain_.end.time) + 1) {
            return Fit::Yes;
        }
        return ahead < longestRetention ? Fit::No : Fit::Unclear;
    }

    Played plain_, account_, key_, amount_, currency_, card_, twoCharges_, later_, drawnOut_;
    Snapshot atCharge_;
    std::string resultId_ = "no charge";
    std::string answer_ = "no answer";
};

Phrase dutyOf(Role role) {
    static constexpr std::array<Phrase, Names<Role>::all.size()> duties{
        translate("Grader", "differ from one account to the next, whatever was asked"),
        translate("Grader", "differ from one key to the next, whatever was asked"),
        translate("Grader", "change with the amount, the currency and the card"),
        translate("Grader", "differ between a request that is being charged and one that is finished"),
        translate("Grader", "hold the ID that the provider gave the payment, apart from the answer"),
        translate("Grader", "hold the body that the client was sent"),
        translate("Grader", "hold the time at which the request first arrived, in any unit"),
        translate("Grader", "hold a later time, and be the table's 'expires' column")};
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

std::optional<Remark> judgeRole(const RecordProbes& probes, const std::vector<ColumnPlace>& places, Role role,
                                const std::optional<std::string>& name) {
    Fit best = Fit::No;
    for (const ColumnPlace place : places) {
        best = std::max(best, probes.fit(place, role));
    }
    if (best == Fit::Yes) {
        return std::nullopt;
    }
    const Phrase problem =
        best == Fit::Unclear
            ? translate(
                  "Grader",
                  "%1: the grader cannot read this form, so the instructor decides. The column must %2.")
        : !name          ? translate("Grader", "%1: no column does this. One must %2.")
        : places.empty() ? translate("Grader", "%1: choose one of your design's columns. It must %2.")
                         : translate("Grader", "%1: the column '%3' does not do this. It must %2.");
    return Remark{.topic = translate("Grader", "The record: %1").arg(lowerCase(titleOf(role))),
                  .text = problem.arg(titleOf(role), dutyOf(role), name.value_or("")),
                  .run = probes.runShowing(role),
                  .undecided = best == Fit::Unclear};
}

} // namespace

std::vector<std::string> findRecordTables(const Examiner& examiner, const Design& design) {
    const Played one = probe(examiner, design, leaveAlone);
    const Played two = probe(examiner, design, addSecondCharge);
    std::vector<std::string> names;
    for (std::size_t table = 0; table < design.schema.tables.size(); ++table) {
        const auto rowsAfter = [&](const Played& run) {
            return std::ranges::count(run.end.rows, table, [](const auto& row) { return row.second.table; });
        };
        if (rowsAfter(one) == 0 || rowsAfter(one) != rowsAfter(two)) {
            names.push_back(design.schema.tables[table].name);
        }
    }
    return names;
}

std::vector<Remark> findRoleMistakes(const Examiner& examiner, const Design& design,
                                     const std::map<std::string, std::string>* roles) {
    const std::vector<Role>& wanted = examiner.assignment().roles;
    if (wanted.empty()) {
        return {};
    }
    const RecordProbes probes(examiner, design);
    std::vector<Remark> mistakes;
    for (const ColumnPlace place : columnsNamed(design.schema, {})) {
        if (std::ranges::count(wanted, Role::Fingerprint) > 0 && probes.keepsCard(place)) {
            mistakes.push_back(
                {.topic = translate("Grader", "The record holds the card number"),
                 .text = translate("Grader",
                                   "The column '%1' holds the card number. Keep only a hash of the request.")
                             .arg(design.schema.tables[place.table].columns[place.column].name),
                 .run = probes.runShowing(Role::Fingerprint)});
        }
    }
    std::vector<std::string> unchosen;
    for (const Role role : wanted) {
        std::optional<std::string> name;
        if (roles != nullptr) {
            const auto given = roles->find(std::string(nameOf(role)));
            name = given == roles->end() ? "" : given->second;
        }
        if (name == "") {
            unchosen.push_back(lowerCase(titleOf(role).substr(0, 1)) + std::string(titleOf(role).substr(1)));
        } else if (auto mistake = judgeRole(probes, columnsNamed(design.schema, name), role, name)) {
            mistakes.push_back(std::move(*mistake));
        }
    }
    if (!unchosen.empty()) {
        mistakes.push_back(
            {.topic = translate("Grader", "Roles left without a column"),
             .text = translate("Grader", "Under “Which column holds what?”, choose a column for: %1.")
                         .arg(joinedWith(", ", unchosen))});
    }
    return mistakes;
}

} // namespace idemlab::exercise
