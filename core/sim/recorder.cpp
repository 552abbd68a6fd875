#include "core/sim/recorder.h"

#include "core/values/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace idemlab {
namespace {

std::string tableTopic(std::size_t table) {
    return fmt::format("table {}", table);
}

/// The records that share a value of the table's first index; the whole table if that is not known.
std::string recordTopic(const Schema& schema, std::size_t table, const std::vector<Cell>& cells) {
    std::string topic = tableTopic(table);
    if (schema.tables[table].indexes.empty()) {
        return topic;
    }
    for (const std::size_t column : schema.tables[table].indexes.front().columns) {
        const auto cell = std::ranges::find(cells, column, &Cell::column);
        if (cell == cells.end()) {
            return tableTopic(table);
        }
        topic += " " + writeJson(cell->value);
    }
    return topic;
}

std::vector<Cell> cellsOf(const Row& row) {
    std::vector<Cell> cells;
    cells.reserve(row.size());
    for (const Value& value : row) {
        cells.push_back({cells.size(), value});
    }
    return cells;
}

} // namespace

Recorder::Recorder(const Cast& cast, World& world, std::string title)
    : cast_(cast), world_(world), trace_{.title = std::move(title),
                                         .design = pathText(pathFromText(cast.design.file).stem()),
                                         .database = cast.database,
                                         .startTime = simulatedStartTime,
                                         .schema = cast.schema} {
    for (const CastIntent& intent : cast.intents) {
        trace_.intents.push_back({intent.name, summarise(intent.request)});
    }
    for (const CastClient& client : cast.clients) {
        trace_.clients.push_back({client.policy.name, cast.intents[client.intent].name});
    }
    DatabaseReport start;
    startingDatabase(cast, &start.rows).value();
    for (const RowReport& row : start.rows) {
        trace_.initialRows.push_back({row.table, row.id, row.committed});
        rows_[row.id].first = row.committed;
    }
}

std::vector<std::string> Recorder::namesOf(const std::vector<SessionId>& sessions) const {
    std::vector<std::string> names;
    names.reserve(sessions.size());
    for (const SessionId session : sessions) {
        names.push_back(sessionNames_.at(static_cast<std::size_t>(session)));
    }
    return names;
}

std::optional<SessionId> Recorder::sessionOf(const std::string& attempt) const {
    const auto found = sessions_.find(attempt);
    return found != sessions_.end() ? std::optional(found->second) : std::nullopt;
}

StepOutcome Recorder::take(const Action& action) {
    StepRecord record;
    StepOutcome outcome = apply(cast_, world_, action, &record);
    Event& event = record.event;
    if (world_.nextSession > sessionNames_.size()) {
        sessionNames_.push_back(attemptName(cast_, world_.attempts.back()));
        sessions_.emplace(sessionNames_.back(), world_.attempts.back().session);
    }
    if (event.statement) {
        event.statement->brief = record.database.brief;
        event.statement->reason = record.database.reason;
        event.statement->waitsFor = namesOf(record.blockers);
        event.statement->deadlockVictims = namesOf(record.database.deadlockVictims);
    }
    if (outcome.readClock || event.kind == EventKind::Sweep) {
        dependOn(event, "clock");
    }
    linkToRecords(event, record);
    linkToParties(event);
    addRows(event, record.database);
    append(std::move(event), outcome.findings);
    return outcome;
}

void Recorder::note(std::string text, const std::string& attempt, const std::vector<Finding>& findings) {
    Event event{.kind = EventKind::Note,
                .time = world_.commons.clock - simulatedStartTime,
                .client = attempt.substr(0, attempt.rfind('.')),
                .attempt = attempt,
                .text = std::move(text)};
    dependOn(event, "attempt " + attempt);
    append(std::move(event), findings);
}

void Recorder::dependOn(Event& event, const std::string& topic) const {
    if (const auto last = lastOn_.find(topic); last != lastOn_.end()) {
        event.causes.push_back(last->second);
    }
}

void Recorder::linkToParties(Event& event) {
    if (event.attempt.empty()) {
        influence(event.kind == EventKind::Jump ? "clock" : std::string(nameOf(event.kind)));
        return;
    }
    dependOn(event, (event.kind == EventKind::Send ? "client " + event.client : "attempt " + event.attempt));
    influence("attempt " + event.attempt);
    if (event.kind == EventKind::Duplicate) {
        influence("attempt " + event.text);
    }
    if (event.belief || event.kind == EventKind::Drop || event.kind == EventKind::Crash) {
        influence("client " + event.client);
    }
    if (event.kind == EventKind::Memory) {
        dependOn(event, fmt::format("memory {}", event.process));
    }
    if (event.kind == EventKind::Crash || (event.kind == EventKind::Memory && event.text == memorySetText)) {
        influence(fmt::format("memory {}", event.process));
    }
    if (event.providerKey && event.kind == EventKind::Arrive && event.message == Message::ProviderCall) {
        dependOn(event, "provider " + *event.providerKey);
        influence("provider " + *event.providerKey);
    }
}

void Recorder::linkToRecords(Event& event, const StepRecord& record) {
    if (!event.statement) {
        return;
    }
    const StoreOperation& operation = record.operation.value();
    if (operation.verb < Verb::Begin) {
        const auto& cells = operation.where.empty() ? operation.values : operation.where;
        dependOn(event, recordTopic(cast_.schema, operation.table, cells));
    }
    for (const std::string& holder : event.statement->waitsFor) {
        dependOn(event, "attempt " + holder);
    }
    if (event.statement->failure && event.statement->failure->kind == StoreFailureKind::Unavailable) {
        dependOn(event, std::string(nameOf(EventKind::StoreHealth)));
    }
}

void Recorder::addRows(Event& event, const DatabaseReport& report) {
    // A step that also closes its connection can report a row twice.
    std::unordered_map<std::int64_t, const RowReport*> lastReport;
    for (const RowReport& row : report.rows) {
        lastReport[row.id] = &row;
    }
    for (const RowReport& row : report.rows) {
        auto& [committed, written] = rows_[row.id];
        if (committed != row.committed || written != row.written) {
            for (const auto* const cells :
                 {&std::as_const(committed), &std::as_const(written), &row.committed, &row.written}) {
                if (*cells) {
                    influence(recordTopic(cast_.schema, row.table, cellsOf(**cells)));
                }
            }
            influence(tableTopic(row.table));
            committed = row.committed;
            written = row.written;
        }
        if (lastReport[row.id] == &row) {
            event.rows.push_back({row.table, row.id, row.committed,
                                  row.writer ? namesOf({*row.writer}).front() : "", row.written,
                                  namesOf(row.lockedBy), namesOf(row.staleFor)});
        }
    }
}

void Recorder::append(Event event, const std::vector<Finding>& findings) {
    for (const Finding& finding : findings) {
        Event conflicts;
        if (finding.effectOf) {
            dependOn(conflicts, "effect " + cast_.intents[*finding.effectOf].name);
        }
        if (finding.answerOf) {
            dependOn(conflicts, "answer " + cast_.intents[*finding.answerOf].name);
        }
        if (finding.client) {
            dependOn(conflicts, "client " + cast_.clients[*finding.client].policy.name);
        }
        event.violations.push_back({finding.property, finding.reason, std::move(conflicts.causes)});
    }
    const std::size_t step = trace_.events.size();
    for (const IntentEffect& effect : event.effects) {
        lastOn_.try_emplace("effect " + effect.intent, step);
    }
    if (event.answer && isSettled(*event.answer)) {
        lastOn_.try_emplace("answer " + trace_.clients[cast_.findClient(event.client).value()].intent, step);
    }
    std::ranges::sort(event.causes);
    event.causes.erase(std::unique(event.causes.begin(), event.causes.end()), event.causes.end());
    event.direction = direction_;
    trace_.events.push_back(std::move(event));
}

} // namespace idemlab
