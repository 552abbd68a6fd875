#pragma once

#include "core/database/access.h"

namespace idemlab::db {

class Places;

/// PostgreSQL's serializable snapshot isolation. A reader depends on a concurrent writer whose change it
/// did not see. Two such dependencies in a row, the last of whose transactions commits first, might be
/// part of a cycle, so one transaction must fail. Each function that gives false fails its caller.
class Dependencies {
public:
    /// Call when the transaction takes its snapshot.
    void start(SessionId session);

    /// Notes that a statement reads this index, or this whole table.
    void scan(SessionId reader, const Access& access);
    /// The records in the range that have been written since the snapshot, oldest first.
    [[nodiscard]] std::vector<RecordId> missedRecords(SessionId reader, const Access& access) const;
    /// The scan passes one of those, and misses what others wrote to it.
    [[nodiscard]] bool miss(SessionId reader, const Access& access, RecordId record);
    /// The scan finds a row. Only the latest committed version of a record can still be overwritten.
    [[nodiscard]] bool read(SessionId reader, RecordId record, bool latest);

    /// A row is inserted, updated or deleted.
    [[nodiscard]] bool write(SessionId writer, RecordId record, const std::optional<Row>& before,
                             const std::optional<Row>& after);
    [[nodiscard]] bool addIndexEntry(SessionId writer, std::size_t table, std::size_t index);

    [[nodiscard]] bool commit(SessionId session);
    void abandon(SessionId session);
    /// A new version was committed, which nobody has read yet.
    void forgetReadsOf(RecordId record);
    /// Lists the running transactions in this order.
    void order(const Places& places);

    void walk(StateWalker& walker, const Versions& allRecords);

private:
    /// A moment, as the number of the commits in `finished_` up to it.
    using Moment = std::size_t;

    /// PostgreSQL locks index pages, and a small index is one page.
    struct Scan {
        std::size_t table = 0;
        IndexId index;
        auto operator<=>(const Scan&) const = default;
    };

    struct Write {
        RecordId record;
        Row row;
        bool replaced = false; // the row is what was overwritten, not what was written
    };

    struct Footprint {
        std::vector<Scan> scans;
        std::vector<RecordId> rows;
        std::vector<std::size_t> pages; // tables in which so many rows were read that all count as read
        std::vector<Write> writes;

        void walk(StateWalker& walker, const Versions& allRecords);
    };

    struct Running {
        SessionId session{};
        Moment snapshot = 0;
        Footprint footprint;
        std::vector<SessionId> readers;    // running transactions that missed a write of this one; a set
        Moment latestReader = 0;           // the latest horizon of those that have committed
        std::optional<Moment> firstMissed; // the earliest commit that this one missed
        bool doomed = false;
        std::vector<SessionId> newReaders; // those that its statement in this call has added, in order
    };

    struct Finished {
        Footprint footprint;
        Moment horizon = 0; // its commit; or, if it only read, its snapshot
        bool missedEarlierCommit = false;
    };

    [[nodiscard]] Running& running(SessionId session);
    [[nodiscard]] const Running& running(SessionId session) const;
    [[nodiscard]] bool hasLiveReader(const Running& writer) const;
    template <typename Test>
    [[nodiscard]] bool overwrite(Running& writer, Test wasRead);
    /// Those of earlier calls in the order of `running_`, so that it cannot matter how they came; then the
    /// new.
    [[nodiscard]] std::vector<SessionId> readersOf(const Running& writer) const;

    std::vector<Running> running_;
    std::vector<Finished> finished_; // in order of commit, while one that ran beside them still runs
};

} // namespace idemlab::db
