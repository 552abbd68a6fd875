#pragma once

#include "ui/course/session/task_session.h"

#include <QWidget>

class QBoxLayout;
class QLabel;

namespace idemlab::ui {

class BlockRow;

/// Builds the task's design from its blocks.
class BlockEditor : public QWidget {
    Q_OBJECT
public:
    BlockEditor(TaskSession& session, const course::BlockSet& set);

Q_SIGNALS:
    /// The line of the design that a block wrote, from 1.
    void lineChosen(int line);

private:
    struct Section {
        const course::Slot* slot;
        QBoxLayout* rows;
        QLabel* spareHeading; // before the steps that are not in use; null unless the slot is ordered
        std::vector<std::pair<const course::Block*, BlockRow*>> blocks;
    };

    void addSection(const course::Slot& slot);
    void choose(const course::Block& block);
    void move(const course::Block& block, int places);
    void remove(const course::Block& block);
    void showCodeOf(const course::Block& block);
    void refresh();
    void arrange(const Section& section, QWidget*& previous);

    TaskSession& session_;
    const course::BlockSet& set_;
    QBoxLayout* column_;
    QLabel* typed_;
    std::vector<Section> sections_;
    std::optional<course::BlockChoice> shown_;
};

} // namespace idemlab::ui
