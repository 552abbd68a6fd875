#pragma once

#include "core/trace/panel.h"
#include "ui/staging/staging_actions.h"

#include <QWidget>

class QBoxLayout;

namespace idemlab::ui {

class ActionButton;

/// The pickers, the staging buttons and the features' buttons. When narrow it sheds labels, then key hints.
class TopBar : public QWidget {
    Q_OBJECT
public:
    TopBar(Document& document, const StagingActions& staging);

    /// Buttons stand in order of rank.
    void addButton(QAction* action, int rank, const char* look);
    void setPanels(const Panels& panels);

protected:
    bool event(QEvent* event) override;

private:
    void fit();

    QBoxLayout* row_;
    Panels panels_ = allPanels();
    std::vector<std::pair<Panel, QWidget*>> labels_;
    std::vector<std::pair<Panel, QWidget*>> controls_;
    std::vector<ActionButton*> buttons_;
    std::multiset<int> ranks_;
};

} // namespace idemlab::ui
