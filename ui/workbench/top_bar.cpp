#include "ui/workbench/top_bar.h"

#include "ui/staging/pickers.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QLabel>

namespace idemlab::ui {

TopBar::TopBar(Document& document, const StagingActions& staging) : row_(new QHBoxLayout(this)) {
    setLook(this, "bar");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    row_->setContentsMargins(12, 6, 12, 8);
    row_->setSpacing(6);
    const auto addPicker = [this](Panel panel, QComboBox* picker) {
        row_->addWidget(labels_.emplace_back(panel, plainLabel(picker->accessibleName(), "muted")).second);
        row_->addWidget(controls_.emplace_back(panel, picker).second);
    };
    addPicker(Panel::Designs, new DesignPicker(document));
    addPicker(Panel::Databases, makeDatabasePicker(document));
    row_->addStretch();
    for (QAction* fault : staging.faults()) {
        buttons_.push_back(new ActionButton(fault));
        row_->addWidget(controls_.emplace_back(Panel::Staging, buttons_.back()).second);
    }
    row_->addStretch();
}

void TopBar::addButton(QAction* action, int rank, const char* look) {
    const auto later = static_cast<int>(std::distance(ranks_.upper_bound(rank), ranks_.end()));
    ranks_.insert(rank);
    buttons_.push_back(new ActionButton(action, look));
    row_->insertWidget(row_->count() - later, buttons_.back());
    fit();
}

void TopBar::setPanels(const Panels& panels) {
    panels_ = panels;
    for (const auto& [panel, control] : controls_) {
        control->setVisible(panels.contains(panel));
    }
    fit();
}

bool TopBar::event(QEvent* event) {
    if (event->type() == QEvent::Resize) {
        fit();
    }
    return QWidget::event(event);
}

void TopBar::fit() {
    for (const auto& [withLabels, withKeys] : {std::pair(true, true), {false, true}, {false, false}}) {
        for (const auto& [panel, label] : labels_) {
            label->setVisible(withLabels && panels_.contains(panel));
        }
        for (ActionButton* button : buttons_) {
            button->setKeyShown(withKeys);
        }
        row_->setSpacing(withLabels ? 6 : 4);
        row_->invalidate();
        // The pickers can give up a little of their width before the keys have to go.
        if (row_->sizeHint().width() - (withLabels ? 0 : 20) <= width()) {
            break;
        }
    }
}

} // namespace idemlab::ui
