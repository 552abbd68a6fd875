#include "core/database/dependencies.h"

#include "core/database/places.h"

#include <algorithm>

namespace idemlab::db {
namespace {

// PostgreSQL's max_pred_locks_per_page: one more, and the lock covers the page.
constexpr std::ptrdiff_t rowReadsPerPage = 2;

template <typename T>
bool holds(const std::vector<T>& items, const T& item) {
    return std::ranges::find(items, item) != items.end();
}

/// False if it was there already.
template <typename T>
bool addInOrder(std::vector<T>& items, const T& item) {
    const auto place = std::ranges::lower_bound(items, item);
    const bool isNew = place == items.end() || *place != item;
    if (isNew) {
        items.insert(place, item);
    }
    return isNew;
}

} // namespace

Dependencies::Running& Dependencies::running(SessionId session) {
    return *std::ranges::find(running_, session, &Running::session);
}

const Dependencies::Running& Dependencies::running(SessionId session) const {
    return *std::ranges::find(running_, session, &Running::session);
}

std::vector<SessionId> Dependencies::readersOf(const Running& writer) const {
    std::vector<SessionId> readers;
    for (const Running& other : running_) {
        if (std::ranges::binary_search(writer.readers, other.session) &&
            !holds(writer.newReaders, other.session)) {
            readers.push_back(other.session);
        }
    }
    std::ranges::copy(writer.newReaders, std::back_inserter(readers));
    return readers;
}

bool Dependencies::hasLiveReader(const Running& writer) const {
    return std::ranges::any_of(running_, [&](const Running& other) {
        return !other.doomed && std::ranges::binary_search(writer.readers, other.session);
    });
}

void Dependencies::start(SessionId session) {
    running_.push_back({session, finished_.size()});
}

void Dependencies::scan(SessionId reader, const Access& access) {
    addInOrder(running(reader).footprint.scans, {access.table, access.index});
}

std::vector<RecordId> Dependencies::missedRecords(SessionId reader, const Access& access) const {
    std::vector<RecordId> records;
    const auto collect = [&](const Footprint& footprint) {
        for (const Write& write : footprint.writes) {
            if (write.record.table == access.table && access.covers(write.row)) {
                addInOrder(records, write.record);
            }
        }
    };
    for (Moment i = running(reader).snapshot; i < finished_.size(); ++i) {
        collect(finished_[i].footprint);
    }
    for (const Running& other : running_) {
        collect(other.footprint);
    }
    return records;
}

bool Dependencies::miss(SessionId reader, const Access& access, RecordId record) {
    Running& self = running(reader);
    // An index scan follows a record's versions only as far as the one that it can see.
    bool first = true;
    bool stopped = false;
    const auto meets = [&](const Footprint& footprint) {
        bool met = false;
        for (const Write& write : footprint.writes) {
            if (write.record == record && !stopped) {
                const bool covered = access.covers(write.row);
                met = met || (covered && (first || !write.replaced));
                stopped = covered && first && write.replaced && access.index;
                first = false;
            }
        }
        return met;
    };
    for (Moment commit = self.snapshot + 1; commit <= finished_.size(); ++commit) {
        const Finished& writer = finished_[commit - 1];
        if (meets(writer.footprint)) {
            if (writer.missedEarlierCommit || hasLiveReader(self) || self.latestReader >= commit) {
                return false;
            }
            self.firstMissed = std::min(commit, self.firstMissed.value_or(commit));
        }
    }
    for (Running& writer : running_) {
        if (&writer != &self && meets(writer.footprint) && !writer.doomed && !self.doomed) {
            writer.doomed = writer.firstMissed.has_value();
            addInOrder(writer.readers, reader);
        }
    }
    return !self.doomed;
}

bool Dependencies::read(SessionId reader, RecordId record, bool latest) {
    Running& self = running(reader);
    Footprint& footprint = self.footprint;
    if (latest && !holds(footprint.pages, record.table) && !holds(footprint.scans, {record.table})) {
        addInOrder(footprint.rows, record);
        if (std::ranges::count(footprint.rows, record.table, &RecordId::table) > rowReadsPerPage) {
            std::erase_if(footprint.rows, [&](RecordId row) { return row.table == record.table; });
            addInOrder(footprint.pages, record.table);
        }
    }
    return !self.doomed;
}

template <typename Test>
bool Dependencies::overwrite(Running& writer, Test wasRead) {
    for (const Running& reader : running_) {
        if (&reader != &writer && !reader.doomed && wasRead(reader.footprint)) {
            if (writer.firstMissed) {
                return false;
            }
            if (addInOrder(writer.readers, reader.session)) {
                writer.newReaders.push_back(reader.session);
            }
        }
    }
    for (Moment i = writer.snapshot; i < finished_.size(); ++i) {
        if (wasRead(finished_[i].footprint)) {
            writer.latestReader = std::max(writer.latestReader, finished_[i].horizon);
        }
    }
    return !writer.doomed && !(writer.firstMissed && *writer.firstMissed <= writer.latestReader);
}

bool Dependencies::write(SessionId writer, RecordId record, const std::optional<Row>& before,
                         const std::optional<Row>& after) {
    Running& self = running(writer);
    std::vector<Write>& writes = self.footprint.writes;
    if (before && std::ranges::find(writes, record, &Write::record) == writes.end()) {
        writes.push_back({record, *before, true});
    }
    const auto same = [&](const Write& write) {
        return !write.replaced && write.record == record && write.row == *after;
    };
    if (after && std::ranges::none_of(writes, same)) {
        writes.push_back({record, *after});
    }
    std::erase(self.footprint.rows, record);
    return overwrite(self, [&](const Footprint& read) {
        return holds(read.scans, {record.table}) ||
               (before && (holds(read.rows, record) || holds(read.pages, record.table)));
    });
}

bool Dependencies::addIndexEntry(SessionId writer, std::size_t table, std::size_t index) {
    return overwrite(running(writer),
                     [&](const Footprint& read) { return holds(read.scans, {table, index}); });
}

bool Dependencies::commit(SessionId session) {
    Running& self = running(session);
    if (self.doomed) {
        return false;
    }
    const Moment now = finished_.size() + 1;
    const Moment horizon = self.footprint.writes.empty() ? self.snapshot : now;
    for (const SessionId reader : readersOf(self)) {
        Running& pivot = running(reader);
        pivot.doomed = pivot.doomed || hasLiveReader(pivot);
        pivot.firstMissed = pivot.firstMissed.value_or(now);
    }
    for (Running& writer : running_) {
        if (std::ranges::binary_search(writer.readers, session)) {
            writer.latestReader = std::max(writer.latestReader, horizon);
        }
    }
    // One that only read, and saw none of the commits still kept, can complete no cycle.
    if (horizon > 0) {
        finished_.push_back({std::move(self.footprint), horizon, self.firstMissed.has_value()});
    }
    abandon(session);
    return true;
}

void Dependencies::abandon(SessionId session) {
    std::erase_if(running_, [&](const Running& other) { return other.session == session; });
    Moment oldest = finished_.size();
    for (Running& other : running_) {
        const auto place = std::ranges::equal_range(other.readers, session);
        other.readers.erase(place.begin(), place.end());
        std::erase(other.newReaders, session);
        oldest = std::min(oldest, other.snapshot);
    }
    finished_.erase(finished_.begin(), finished_.begin() + oldest);
    const auto shift = [&](Moment& moment) { moment -= std::min(moment, oldest); };
    for (Finished& other : finished_) {
        shift(other.horizon);
    }
    for (Running& other : running_) {
        shift(other.snapshot);
        shift(other.latestReader);
        if (other.firstMissed) {
            shift(*other.firstMissed);
        }
    }
}

void Dependencies::forgetReadsOf(RecordId record) {
    for (Running& other : running_) {
        std::erase(other.footprint.rows, record);
    }
    for (Finished& other : finished_) {
        std::erase(other.footprint.rows, record);
    }
}

void Dependencies::Footprint::walk(StateWalker& walker, const Versions& allRecords) {
    walker(scans.size(), rows.size(), writes.size(), pages);
    for (Scan& scan : scans) {
        walker(scan.table, scan.index);
    }
    for (const RecordId record : rows) {
        allRecords.walkPlace(walker, record);
    }
    for (Write& write : writes) {
        allRecords.walkPlace(walker, write.record);
        walker(write.row, write.replaced);
    }
}

void Dependencies::order(const Places& places) {
    const auto place = [&](const Running& one) { return places.of(one.session); };
    if (!std::ranges::is_sorted(running_, {}, place)) {
        std::ranges::stable_sort(running_, {}, place);
    }
    for (Running& one : running_) {
        one.newReaders.clear();
    }
}

void Dependencies::walk(StateWalker& walker, const Versions& allRecords) {
    walker(running_.size(), finished_.size());
    for (Running& one : running_) {
        one.readers = readersOf(one);
    }
    for (Running& one : running_) {
        walker(one.session, one.snapshot, one.readers, one.latestReader, one.firstMissed, one.doomed);
        std::ranges::sort(one.readers);
        one.footprint.walk(walker, allRecords);
    }
    for (Finished& one : finished_) {
        walker(one.horizon, one.missedEarlierCommit);
        one.footprint.walk(walker, allRecords);
    }
}

} // namespace idemlab::db
