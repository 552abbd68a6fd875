#include "core/store/record_store.h"
#include "tests/support/testing.h"

#include <QTemporaryDir>

namespace idemlab::live {

class RecordStoreTest : public QObject {
    Q_OBJECT

    using Pending = std::shared_ptr<std::optional<StoreOutcome>>;

    std::optional<QTemporaryDir> folder_;
    std::unique_ptr<RecordStore> store_;
    StoreSession a_;
    StoreSession b_;

    [[nodiscard]] std::unique_ptr<RecordStore> open(std::chrono::milliseconds patience) const {
        const Table table{"order", {{"key"}, {"select"}, {"until", ColumnType::Int}}, {{{0}, true}}, 2};
        return std::make_unique<RecordStore>(folder_->filePath("r.sqlite").toStdString(), Schema{{table}},
                                             patience);
    }

    static StoreOperation insert(Value key, Value text = {}, Value until = {}) {
        return {Verb::Insert, 0, {}, {{0, std::move(key)}, {1, std::move(text)}, {2, std::move(until)}}};
    }

    static StoreOperation find(Value key) { return {Verb::Find, 0, {{0, std::move(key)}}}; }

    Pending submit(StoreSession& session, StoreOperation operation) {
        auto pending = std::make_shared<std::optional<StoreOutcome>>();
        store_->submit(session,
                       {std::move(operation), [pending](StoreOutcome done) { *pending = std::move(done); }});
        return pending;
    }

    StoreResult run(StoreSession& session, StoreOperation operation) {
        const Pending pending = submit(session, std::move(operation));
        store_->flush();
        return pending->value().result;
    }

    static std::size_t rowsIn(RecordStore& store) {
        std::size_t count = 0;
        for (auto row = store.newestBefore(0, INT64_MAX); row; row = store.newestBefore(0, row->id)) {
            ++count;
        }
        return count;
    }

private Q_SLOTS:
    void init() {
        folder_.emplace();
        store_ = open(defaultLockPatience);
    }

    void cleanup() {
        store_->end(a_);
        store_->end(b_);
        store_.reset();
    }

    void stringsComeBackByteForByte() {
        using namespace std::string_literals;
        for (const std::string& text : {""s, "'; DROP TABLE \"order\"; --"s, "é"s, "\xEF\xBB\xBFmark"s,
                                        "mark"s, "Mark"s, "\xFF\xFE"s, "a\0b"s, "007"s}) {
            QVERIFY(!run(a_, insert(text, text)).failure);
            QCOMPARE(run(a_, find(text)).rows, (std::vector<Row>{{text, text, {}}}));
        }
    }

    void nullsAreDistinctAndFindGivesTheOldest() {
        run(a_, insert({}, "old"));
        QVERIFY(!run(a_, insert({}, "new")).failure);
        QCOMPARE(run(a_, find({})).rows.front()[1], Value("old"));
        QCOMPARE(run(a_, {Verb::Update, 0, {{0, {}}}, {{1, "old"}}}).matched, 2);
    }

    void aWriteIsDoneOnlyOnceAnotherConnectionCanSeeIt() {
        const auto other = open(defaultLockPatience);
        std::size_t seen = 0;
        store_->submit(a_, {insert("a"), [&](const StoreOutcome&) { seen = rowsIn(*other); }});
        submit(b_, insert("b"));
        store_->flush();
        QCOMPARE(seen, 2U);
    }

    void aDuplicateFailsAloneInItsBatch() {
        StoreSession c;
        const std::array pending{submit(a_, insert("k")), submit(b_, insert("k")),
                                 submit(c, insert("other"))};
        store_->flush();
        QCOMPARE(pending[1]->value().result.failure->kind, StoreFailureKind::UniqueViolation);
        QCOMPARE(pending[2]->value().result.matched, 1);
        QCOMPARE(rowsIn(*store_), 2U);
    }

    void aWriterWaitsForAnOpenTransactionWhileReadersGoOn() {
        run(a_, {Verb::Begin});
        run(a_, insert("k"));
        QVERIFY(run(b_, find("k")).rows.empty());
        const Pending waiting = submit(b_, insert("k"));
        QVERIFY(!store_->flush());
        run(a_, {Verb::Rollback});
        QCOMPARE(waiting->value().result.matched, 1);
    }

    void aWriterThatWaitsTooLongGetsAConflict() {
        store_ = open(std::chrono::milliseconds(0));
        run(a_, {Verb::Begin});
        run(a_, insert("k"));
        const Pending waiting = submit(b_, insert("other"));
        QTRY_VERIFY((store_->flush(), waiting->has_value()));
        QCOMPARE(waiting->value().result.failure->kind, StoreFailureKind::TransactionConflict);
    }

    void aTransactionThatHasReadCannotWaitToWrite() {
        for (StoreSession* session : {&a_, &b_}) {
            run(*session, {Verb::Begin});
            run(*session, find("k"));
        }
        run(a_, insert("k"));
        QCOMPARE(run(b_, insert("k")).failure->code, "5");
        QVERIFY(!run(a_, {Verb::Commit}).failure);
        QCOMPARE(run(b_, insert("k")).failure->code, "517");
    }

    void theSweeperDeletesOnlyRowsPastTheirTime() {
        std::vector<StoreSession> sessions(2500);
        for (StoreSession& session : sessions) {
            submit(session, insert({}, {}, 99));
        }
        run(a_, insert("due now", {}, 100));
        run(a_, insert("never"));
        std::int64_t swept = 0;
        store_->sweep(100, [&](const StoreOutcome& outcome) { swept = outcome.result.matched; });
        while (store_->flush()) {
        }
        QCOMPARE(swept, 2500);
        QCOMPARE(rowsIn(*store_), 2U);
    }
};

IDEMLAB_SUITE(RecordStoreTest);

} // namespace idemlab::live

#include "record_store_test.moc"
