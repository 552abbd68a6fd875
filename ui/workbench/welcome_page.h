#pragma once

#include <QWidget>

#include <set>

class QBoxLayout;

namespace idemlab::ui {

/// The ways in. Each entry is an action: its icon text is the title, and its tool tip the line below.
class WelcomePage : public QWidget {
    Q_OBJECT
public:
    WelcomePage();

    /// Entries stand in order of rank.
    void addEntry(QAction* action, int rank);
    /// A quiet link below the entries.
    void addLink(QAction* action);

private:
    QBoxLayout* entries_;
    QBoxLayout* links_;
    std::multiset<int> ranks_;
};

} // namespace idemlab::ui
