#include "core/course/workbook/workbook.h"

#include "core/course/workbook/workbook_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace idemlab::course {
namespace {

constexpr int mostWorkbookFiles = 100;

QString sqlText(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// The columns scenario, blocks, picks and answer.
QVariantList draftColumns(const std::optional<Draft>& draft) {
    if (!draft) {
        return QVariantList(4);
    }
    return {sqlText(writeScenario(draft->work.scenario)),
            sqlText(fmt::format("{}", fmt::join(draft->work.blocks, "\n"))),
            sqlText(fmt::format("{}", fmt::join(draft->work.picks, "\n"))), sqlText(draft->answer)};
}

/// From those four columns at the start of a row.
Expected<Draft> readDraft(const QVariantList& row) {
    return parseScenario(row[0].toString().toStdString(), "the saved draft").map([&](Scenario scenario) {
        Draft draft{{.scenario = std::move(scenario)}, row[3].toString().toStdString()};
        for (const QString& block : row[1].toString().split('\n', Qt::SkipEmptyParts)) {
            draft.work.blocks.push_back(block.toStdString());
        }
        for (const QString& pick : row[2].toString().split('\n', Qt::SkipEmptyParts)) {
            draft.work.picks.push_back(pick.toUInt());
        }
        return draft;
    });
}

Expected<void> dropOldAttempts(WorkbookFile& file, const std::string& task) {
    return file.run("DELETE FROM attempts WHERE id IN (SELECT id FROM attempts WHERE task = ? "
                    "ORDER BY id DESC LIMIT -1 OFFSET ?)",
                    {sqlText(task), attemptsKept});
}

Path workbookPath(const Path& folder, int number) {
    return folder / (number == 1 ? "workbook.sqlite" : fmt::format("workbook-{}.sqlite", number));
}

} // namespace

Workbook::Workbook(const Path& folder) {
    std::error_code reportedOnOpening;
    std::filesystem::create_directories(folder, reportedOnOpening);
    for (int number = 1; number <= mostWorkbookFiles; ++number) {
        if (auto objection = WorkbookFile::findObjection(workbookPath(folder, number))) {
            objection->message += fmt::format(". It is kept as it is, and new work goes to {}",
                                              pathText(workbookPath(folder, number + 1).filename()));
            warnings_.push_back(std::move(*objection));
            continue;
        }
        auto opened = WorkbookFile::open(workbookPath(folder, number));
        if (opened) {
            file_ = std::move(*opened);
            return;
        }
        warnings_.push_back(opened.error());
        break;
    }
    warnings_.back().message += ". Your work will last only until the program ends";
    auto inMemory = WorkbookFile::open({});
    file_ = inMemory ? std::move(*inMemory) : std::make_unique<WorkbookFile>(Path(), QString());
}

Workbook::~Workbook() = default;

std::int64_t Workbook::seenRevision(const std::string& task) const {
    const auto seen = revisions_.find(task);
    return seen == revisions_.end() ? 0 : seen->second;
}

Expected<TaskRecord> Workbook::load(const std::string& task) {
    return read(task, revisions_[task] = 0);
}

Expected<TaskRecord> Workbook::peek(const std::string& task) const {
    std::int64_t revision = 0;
    return read(task, revision);
}

Expected<TaskRecord> Workbook::read(const std::string& task, std::int64_t& revision) const {
    const auto rows = file_->query(
        "SELECT scenario, blocks, picks, answer, done, solution_shown, revision FROM tasks WHERE task = ?",
        {sqlText(task)});
    if (!rows || rows->empty()) {
        return rows.map([](const SqlRows&) { return TaskRecord(); });
    }
    const QVariantList& row = rows->front();
    TaskRecord record{row[4].toBool(), row[5].toBool()};
    if (!row[0].isNull()) {
        auto draft = readDraft(row);
        if (!draft) {
            // Its revision stays unseen, so the next save puts it aside and does not overwrite it.
            return fail(draft.error());
        }
        record.draft = std::move(*draft);
    }
    revision = row[6].toLongLong();
    return record;
}

Expected<void> Workbook::save(const std::string& task, const TaskRecord& record) {
    std::int64_t revision = 0;
    const auto putAside = [&] {
        return file_->run(
            "INSERT INTO attempts (task, time, occasion, scenario, blocks, picks, answer) "
            "SELECT task, strftime('%s'), ?, scenario, blocks, picks, answer FROM tasks "
            "WHERE task = ? AND revision <> ? AND scenario IS NOT NULL",
            {sqlText(nameOf(Occasion::OtherWindow)), sqlText(task), qlonglong{seenRevision(task)}});
    };
    const auto replace = [&] {
        return file_->query(
            "INSERT INTO tasks VALUES (?, ?, ?, 1, ?, ?, ?, ?) ON CONFLICT (task) DO UPDATE SET "
            "done = max(done, excluded.done), solution_shown = max(solution_shown, excluded.solution_shown), "
            "revision = revision + 1, scenario = excluded.scenario, blocks = excluded.blocks, "
            "picks = excluded.picks, answer = excluded.answer RETURNING revision",
            QVariantList{sqlText(task), record.done, record.solutionShown} + draftColumns(record.draft));
    };
    return file_
        ->inTransaction([&] {
            return putAside()
                .and_then([&] { return dropOldAttempts(*file_, task); })
                .and_then(replace)
                .map([&](const SqlRows& rows) { revision = rows.at(0)[0].toLongLong(); });
        })
        .map([&] { revisions_[task] = revision; });
}

bool Workbook::changedElsewhere(const std::string& task) const {
    return !file_
                ->query("SELECT 1 FROM tasks WHERE task = ? AND revision <> ?",
                        {sqlText(task), qlonglong{seenRevision(task)}})
                .value_or(SqlRows())
                .empty();
}

std::set<std::string> Workbook::doneTasks() const {
    std::set<std::string> tasks;
    for (const QVariantList& row : file_->query("SELECT task FROM tasks WHERE done").value_or(SqlRows())) {
        tasks.insert(row[0].toString().toStdString());
    }
    return tasks;
}

Expected<void> Workbook::addAttempt(const std::string& task, Occasion occasion, const Draft& draft) {
    return file_->inTransaction([&] {
        return file_
            ->run("INSERT INTO attempts (task, time, occasion, scenario, blocks, picks, answer) "
                  "VALUES (?, strftime('%s'), ?, ?, ?, ?, ?)",
                  QVariantList{sqlText(task), sqlText(nameOf(occasion))} + draftColumns(draft))
            .and_then([&] { return dropOldAttempts(*file_, task); });
    });
}

std::vector<Attempt> Workbook::attempts(const std::string& task) const {
    const auto rows = file_->query("SELECT scenario, blocks, picks, answer, time, occasion FROM attempts "
                                   "WHERE task = ? ORDER BY id DESC LIMIT ?",
                                   {sqlText(task), attemptsKept});
    std::vector<Attempt> found;
    for (const QVariantList& row : rows.value_or(SqlRows())) {
        auto draft = readDraft(row);
        const auto occasion = parseName<Occasion>(row[5].toString().toStdString());
        if (draft && occasion) {
            found.push_back({row[4].toLongLong(), *occasion, std::move(*draft)});
        }
    }
    return found;
}

std::string Workbook::note(const std::string& name) const {
    const SqlRows rows =
        file_->query("SELECT text FROM notes WHERE name = ?", {sqlText(name)}).value_or(SqlRows());
    return rows.empty() ? "" : rows.front()[0].toString().toStdString();
}

Expected<void> Workbook::setNote(const std::string& name, const std::string& text) {
    return file_->run("REPLACE INTO notes VALUES (?, ?)", {sqlText(name), sqlText(text)});
}

} // namespace idemlab::course
