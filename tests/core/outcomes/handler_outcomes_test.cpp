#include "core/sim/library.h"
#include "core/sim/simulate.h"
#include "core/trace/playback.h"
#include "core/values/json.h"
#include "tests/core/outcomes/situations.h"
#include "tests/support/testing.h"

#include <QMap>

namespace idemlab::testing {
namespace {

using Case = QMap<QString, QString>;

DatabaseKind databaseOf(const Case& recorded) {
    QString name = recorded["engine"] + "-" + QString(recorded["isolation"]).replace('_', '-');
    for (const char* usual : {"postgres-read-committed", "mariadb-repeatable-read", "sqlite-wal-deferred"}) {
        name = name == usual ? recorded["engine"] : name;
    }
    return parseName<DatabaseKind>(name.toStdString()).value();
}

QString statementName(const Event& event) {
    return event.message == Message::ProviderCall
               ? "CHARGE"
               : QString::fromStdString(event.statement->sql).section(' ', 0, 0);
}

QString errorName(const StoreFailure& failure) {
    const QMap<std::string, QString> conflicts{{"40001", "serialization_failure"},
                                               {"1213", "deadlock"},
                                               {"40P01", "deadlock"},
                                               {"5", "busy"},
                                               {"517", "busy_snapshot"}};
    return failure.kind == StoreFailureKind::UniqueViolation ? "unique_violation" : conflicts[failure.code];
}

QString fateOf(const Trace& trace, const std::string& attempt) {
    for (const Event& event : trace.events) {
        if (event.attempt != attempt) {
            continue;
        }
        if (event.kind == EventKind::Crash) {
            return "killed";
        }
        if (event.statement && event.statement->failure) {
            return errorName(*event.statement->failure) + "@" + statementName(event);
        }
        if (const auto& answer = event.answer) {
            return answer->replayed
                       ? QString("replay(%1)").arg(parseJson(answer->body).value()["amount"].asInt())
                       : QString::number(answer->status);
        }
    }
    return "no answer";
}

/// The run in the recording's own columns.
Case observe(const Trace& trace) {
    const auto retry = std::ranges::find(trace.events, "B.2", &Event::attempt);
    QStringList waits;
    for (const Event& event : std::ranges::subrange(trace.events.begin(), retry)) {
        if (event.kind == EventKind::Wait) {
            waits << QString("%1@%2 by %3")
                         .arg(event.client.c_str(), statementName(event),
                              QChar(event.statement->waitsFor.at(0).at(0)));
        }
    }
    Playback playback(trace);
    Snapshot before = playback.seek(retry - trace.events.begin());
    const std::size_t stateColumn = findColumn(trace.schema.tables[0], "state").value();
    QStringList states;
    for (const auto& [place, row] : before.rows) {
        if (row.table == 0) {
            states << row.committed.value()[stateColumn].asString().c_str();
        }
    }
    states.sort();
    return {{"charges", QString::number(before.performed[Operation::Charge].count)},
            {"a_got", fateOf(trace, "A.1")},
            {"b_got", fateOf(trace, "B.1")},
            {"blocked", waits.join("; ")},
            {"key_rows", states.join('+')},
            {"later_retry_got", fateOf(trace, "B.2")},
            {"charges_after_later_retry",
             QString::number(finalSnapshot(trace).performed[Operation::Charge].count)}};
}

/// The recorded handler, with the recorded kind of index on its key.
Expected<std::shared_ptr<const Design>> designOf(const Case& recorded) {
    QString source = QString::fromStdString(
        recorded["design"] == "row_lock"
            ? loadDesign("row-lock").value()->source
            : readTextFile(sourcePath("tests/core/outcomes/claim_in_transactions.php")).value());
    const QString plain = "'index' => ['key'],";
    const Case indexes{{"none", ""}, {"nonunique", plain}, {"unique", "'unique' => ['key'],"}};
    return compileDesign(source.replace(plain, indexes[recorded["index"]]).toStdString(), "recorded.php");
}

} // namespace

class HandlerOutcomesTest : public QObject {
    Q_OBJECT

    QList<Case> cases_;

    /// One line for each column in which the staged run differs.
    static QStringList differences(const Case& recorded, const Design& design) {
        Scenario scenario =
            stageSituation(recorded["situation"].toStdString(), recorded["design"] == "claim_first");
        scenario.database = databaseOf(recorded);
        scenario.provider.kind =
            recorded["charge"] == "db_row" ? ProviderKind::SameDatabase : ProviderKind::External;
        QStringList found;
        const Case observed = observe(simulate(scenario, design).value());
        for (const auto& [column, value] : observed.asKeyValueRange()) {
            if (value != recorded[column]) {
                found << QString("%1: %2 is '%3'").arg(recorded["line"], column, value);
            }
        }
        return found;
    }

private Q_SLOTS:
    void initTestCase() {
        const Path path = sharedPath("databases/handler_outcomes.csv");
        SKIP_WITHOUT(path);
        QStringList lines =
            QString::fromStdString(readTextFile(path).value()).split('\n', Qt::SkipEmptyParts);
        const QStringList columns = lines.takeFirst().split(',');
        // A design has no way to say BEGIN IMMEDIATE.
        lines.removeIf([](const QString& line) { return line.contains("wal_immediate"); });
        for (const QString& line : lines) {
            cases_.append({{"line", line}});
            for (qsizetype i = 0; i < columns.size(); ++i) {
                cases_.back()[columns[i]] = line.section(',', i, i);
            }
        }
        QVERIFY(!cases_.isEmpty());
    }

    void stagingRepeatsWhatTheRealHandlersDid() {
        QStringList found;
        for (const Case& recorded : cases_) {
            const auto design = designOf(recorded);
            VERIFY_OK(design);
            found << differences(recorded, **design);
        }
        qInfo("%d cases staged", static_cast<int>(cases_.size()));
        QVERIFY2(found.isEmpty(), qPrintable(found.join('\n')));
    }

    // The built-in design commits each statement alone, so it has no open claim for a race to wait on, and
    // no transaction to share with a charge.
    void builtInClaimFirstAgreesWhereTransactionsPlayNoPart() {
        const auto design = loadDesign("claim-first");
        VERIFY_OK(design);
        for (const Case& recorded : cases_) {
            if (recorded["design"] == "claim_first" && recorded["index"] == "unique" &&
                recorded["charge"] == "external" && recorded["blocked"].isEmpty()) {
                QCOMPARE(differences(recorded, **design).join('\n'), "");
            }
        }
    }
};

IDEMLAB_SUITE(HandlerOutcomesTest);

} // namespace idemlab::testing

#include "handler_outcomes_test.moc"
