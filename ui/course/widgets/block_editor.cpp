#include "ui/course/widgets/block_editor.h"

#include "ui/course/widgets/block_row.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QLabel>

namespace idemlab::ui {

BlockEditor::BlockEditor(TaskSession& session, const course::BlockSet& set)
    : session_(session), set_(set), column_(new QVBoxLayout(this)),
      typed_(wrappedLabel(
          tr("The code is not from these blocks. Changing a block replaces it, and Undo brings it back."),
          "notice")) {
    setObjectName("blocks");
    column_->setContentsMargins({});
    column_->setSpacing(4);
    typed_->setObjectName("typedNotice");
    column_->addWidget(typed_);
    for (const course::Slot& slot : set.slots) {
        addSection(slot);
    }
    connect(&session, &TaskSession::changed, this, &BlockEditor::refresh);
    refresh();
}

void BlockEditor::addSection(const course::Slot& slot) {
    std::vector<const course::Block*> offered;
    for (const course::Block& block : set_.blocks) {
        if (block.slot == slot.name) {
            offered.push_back(&block);
        }
    }
    const bool settled = offered.size() == 1 && slot.pick == course::Pick::One &&
                         std::ranges::count(session_.task().startBlocks, offered.front()->name) > 0;
    if (offered.empty() || settled) {
        return;
    }
    column_->addSpacing(sections_.empty() ? 0 : 8);
    column_->addWidget(wrappedLabel(qt(slot.title).toUpper(), "heading"));
    Section& section = sections_.emplace_back(&slot, new QVBoxLayout, nullptr);
    section.rows->setSpacing(4);
    column_->addLayout(section.rows);
    if (slot.pick == course::Pick::Ordered) {
        section.spareHeading = plainLabel(tr("CLICK TO ADD"), "heading");
        section.spareHeading->setContentsMargins(0, 8, 0, 0);
        section.rows->addWidget(section.spareHeading);
        // The set's own order would give the answer away.
        std::ranges::sort(offered, {}, &course::Block::title);
    }
    for (const course::Block* block : offered) {
        auto* row = new BlockRow(*block, slot.pick);
        section.blocks.emplace_back(block, row);
        section.rows->addWidget(row);
        connect(row, &BlockRow::clicked, this, [this, block] { choose(*block); });
        connect(row, &BlockRow::moveWanted, this, [this, block](int places) { move(*block, places); });
        connect(row, &BlockRow::removalWanted, this, [this, block] { remove(*block); });
    }
}

void BlockEditor::choose(const course::Block& block) {
    const course::BlockChoice& choice = session_.draft().work.blocks;
    if (std::ranges::count(choice, block.name) == 0) {
        session_.setBlocks(set_.with(choice, block));
    } else if (set_.slotOf(block).pick == course::Pick::Any) {
        remove(block);
    }
    // The click has toggled the row by itself.
    shown_.reset();
    refresh();
    showCodeOf(block);
}

void BlockEditor::move(const course::Block& block, int places) {
    course::BlockChoice choice = session_.draft().work.blocks;
    const auto from = std::ranges::find(choice, block.name) - choice.begin();
    for (auto to = from + places; to >= 0 && to < std::ssize(choice); to += places) {
        if (set_.find(choice[to])->slot == block.slot) {
            std::swap(choice[from], choice[to]);
            session_.setBlocks(choice);
            showCodeOf(block);
            return;
        }
    }
}

void BlockEditor::remove(const course::Block& block) {
    course::BlockChoice choice = session_.draft().work.blocks;
    std::erase(choice, block.name);
    session_.setBlocks(choice);
}

void BlockEditor::showCodeOf(const course::Block& block) {
    course::BlockChoice without = session_.draft().work.blocks;
    const std::string design = set_.assemble(without);
    std::erase(without, block.name);
    const std::string rest = set_.assemble(without);
    // Read from the end, since a step often adds a column at the top as well.
    const auto differs = std::mismatch(design.rbegin(), design.rend(), rest.rbegin(), rest.rend()).first;
    if (session_.blocksWroteDesign() && design != rest) {
        Q_EMIT lineChosen(static_cast<int>(std::count(differs, design.rend(), '\n')) + 1);
    }
}

void BlockEditor::refresh() {
    typed_->setHidden(session_.blocksWroteDesign());
    if (std::exchange(shown_, session_.draft().work.blocks) != shown_) {
        QWidget* previous = nullptr;
        for (const Section& section : sections_) {
            arrange(section, previous);
        }
        // A drag compares the pointer with the row's new place at once.
        column_->activate();
    }
}

void BlockEditor::arrange(const Section& section, QWidget*& previous) {
    course::BlockChoice inUse = session_.draft().work.blocks;
    std::erase_if(inUse,
                  [&](const std::string& name) { return set_.find(name)->slot != section.slot->name; });
    const auto count = static_cast<int>(inUse.size());
    const auto positionOf = [&](const auto& entry) {
        return static_cast<int>(std::ranges::find(inUse, entry.first->name) - inUse.begin());
    };
    auto blocks = section.blocks;
    if (section.spareHeading != nullptr) {
        std::ranges::stable_sort(blocks, {}, positionOf);
    }
    for (const auto& entry : blocks) {
        BlockRow* row = entry.second;
        section.rows->removeWidget(row);
        section.rows->addWidget(row);
        row->setPlace(positionOf(entry) < count ? std::optional(positionOf(entry)) : std::nullopt, count);
        for (QWidget* next : QList<QPushButton*>{row} + row->tools()) {
            if (QWidget* before = std::exchange(previous, next)) {
                setTabOrder(before, next);
            }
        }
    }
    if (section.spareHeading != nullptr) {
        section.rows->removeWidget(section.spareHeading);
        section.rows->insertWidget(count, section.spareHeading);
        section.spareHeading->setHidden(inUse.size() == blocks.size());
    }
}

} // namespace idemlab::ui
