#include "core/database/index_entries.h"

#include <algorithm>

namespace idemlab::db {
namespace {

/// An entry's key, read in place from a row or from a lock.
struct KeyView {
    const Row* cells = nullptr;
    const std::size_t* columns = nullptr; // null if the cells are the key itself
    RecordId record;

    const Value& operator[](std::size_t i) const { return (*cells)[columns ? columns[i] : i]; }
};

std::strong_ordering compareKeys(const KeyView& left, const KeyView& right, std::size_t length) {
    for (std::size_t i = 0; i < length; ++i) {
        if (const auto order = compareCells(left[i], right[i]); order != 0) {
            return order;
        }
    }
    return std::strong_ordering::equal;
}

std::span<const std::size_t> columnsOf(const State& state, const Entry& entry) {
    if (!entry.index) {
        return {};
    }
    return state.schema->tables[entry.record.table].indexes[*entry.index].columns;
}

/// Visits the entries in the range, and enough of the others to include the next: some more than once, in no
/// order.
template <typename Visit>
void visitEntries(const State& state, const Access& access, Visit visit) {
    const auto visitVersion = [&](const Version* version) {
        if (version && version->row) {
            visit(KeyView{&*version->row, access.columns.data(), version->record});
        }
    };
    const Indexes::Range committed = state.indexes.range(state.records, access);
    std::ranges::for_each(committed.inside, visitVersion);
    visitVersion(committed.next);
    for (const Transaction& transaction : state.transactions) {
        for (const Version& old : transaction.past.of(access.table)) {
            visitVersion(&old);
        }
        for (const Lock& lock : transaction.locks) {
            const Entry& entry = lock.entry;
            if (entry.record.table == access.table && entry.index == access.index &&
                entry.record.number != endOfTable) {
                visit(KeyView{&entry.key, nullptr, entry.record});
            }
        }
    }
}

} // namespace

EntryRange entriesIn(const State& state, const Access& access) {
    const std::size_t width = access.columns.size();
    const auto before = [&](const KeyView& left, const KeyView& right) {
        const auto order = compareKeys(left, right, width);
        return order != 0 ? order < 0 : left.record < right.record;
    };
    const auto entryOf = [&](const KeyView& view) {
        return Entry{view.record, access.index,
                     view.columns ? keyOf(access.columns, *view.cells)
                     : width      ? *view.cells
                                  : Row()};
    };

    std::vector<KeyView> inside;
    std::optional<KeyView> next;
    visitEntries(state, access, [&](const KeyView& view) {
        const auto order = compareKeys(view, {&access.prefix}, access.prefix.size());
        if (order == 0) {
            inside.push_back(view);
        } else if (order > 0 && (!next || before(view, *next))) {
            next = view;
        }
    });
    if (!std::ranges::is_sorted(inside, before)) {
        std::ranges::stable_sort(inside, before);
    }

    EntryRange range{{}, next ? entryOf(*next) : Entry{{access.table, endOfTable}, access.index}};
    for (std::size_t i = 0; i < inside.size(); ++i) {
        if (i == 0 || before(inside[i - 1], inside[i])) {
            range.entries.push_back(entryOf(inside[i]));
        }
    }
    return range;
}

Entry entryAfter(const State& state, const Entry& entry) {
    if (!entry.index && entry.record == state.records.of(entry.record.table).back().record) {
        return {{entry.record.table, endOfTable}};
    }
    EntryRange range =
        entriesIn(state, {entry.record.table, entry.index, columnsOf(state, entry), entry.key});
    const auto younger = std::ranges::upper_bound(range.entries, entry.record, {}, &Entry::record);
    return std::move(younger == range.entries.end() ? range.next : *younger);
}

bool wasCommitted(const State& state, const Entry& entry) {
    const auto hasEntry = [&](const Versions& versions) {
        const Version* version = versions.find(entry.record);
        return version && version->row && keyOf(columnsOf(state, entry), *version->row) == entry.key;
    };
    return hasEntry(state.records) || std::ranges::any_of(state.transactions, [&](const Transaction& reader) {
               return hasEntry(reader.past);
           });
}

} // namespace idemlab::db
