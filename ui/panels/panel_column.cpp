#include "ui/panels/panel_column.h"

#include "ui/panels/contents.h"
#include "ui/panels/effects_chart.h"
#include "ui/panels/outcome_panel.h"
#include "ui/panels/records_panel.h"

#include <QBoxLayout>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTabBar>
#include <QTabWidget>

namespace idemlab::ui {
namespace {

/// Text that follows the playhead while it is in view.
class FollowingText : public QPlainTextEdit {
public:
    using Source = QString (Contents::*)() const;

    FollowingText(Player& player, Source source, const char* name, const QString& placeholder)
        : player_(player), source_(source) {
        setObjectName(name);
        setPlaceholderText(placeholder);
        setReadOnly(true);
        setTabChangesFocus(true);
        setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
        setFrameShape(QFrame::NoFrame);
        setFont(codeFont(11));
        setLook(this, "bar");
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        connect(&player, &Player::changed, this, [this] { refresh(); });
    }

protected:
    void showEvent(QShowEvent* event) override {
        QPlainTextEdit::showEvent(event);
        refresh();
    }

private:
    void refresh() {
        if (const QString text = isVisible() ? (Contents(player_).*source_)() : toPlainText();
            text != toPlainText()) {
            setPlainText(text);
            verticalScrollBar()->setValue(source_ == &Contents::log ? verticalScrollBar()->maximum() : 0);
        }
    }

    Player& player_;
    Source source_;
};

std::pair<Card*, CellTable*> tableCard(Player& player, const QString& title, const char* name, int textPixels,
                                       TableContent (Contents::*source)() const) {
    auto* card = new Card(title);
    auto* table = new CellTable(title, 1, 7);
    table->setObjectName(name);
    table->setTextFont(textFont(textPixels));
    card->body().addWidget(table);
    const auto refresh = [&player, table, source] { table->setContent((Contents(player).*source)()); };
    QObject::connect(&player, &Player::changed, table, refresh);
    refresh();
    return {card, table};
}

} // namespace

Card* makeClientsPanel(Player& player, int textPixels) {
    const auto [card, table] =
        tableCard(player, PanelColumn::tr("What clients know"), "clients", textPixels, &Contents::clients);
    table->setMostRows(4);
    return card;
}

Card* makePropertiesPanel(Player& player, int textPixels) {
    const auto [card, table] =
        tableCard(player, PanelColumn::tr("Properties"), "properties", textPixels, &Contents::properties);
    QObject::connect(table, &CellTable::rowChosen, &player, [&player](int row) {
        const auto& brokenAt = player.snapshot().brokenAt;
        if (const auto broken = brokenAt.find(static_cast<Property>(row));
            broken != brokenAt.end() && !player.concealed()) {
            player.explain(broken->second);
        }
    });
    return card;
}

PanelColumn::PanelColumn(Player& player, QWidget* parent)
    : QScrollArea(parent), player_(player), column_(new QVBoxLayout), clients_(makeClientsPanel(player)),
      details_(new Card({})), tabs_(new QTabWidget) {
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(300);
    cards_ = {{idemlab::Panel::Outcome, new OutcomePanel(player)},
              {idemlab::Panel::Clients, clients_},
              {idemlab::Panel::Records, new RecordsPanel(player)},
              {idemlab::Panel::Properties, makePropertiesPanel(player)}};
    auto* content = new QWidget;
    content->setLayout(column_);
    column_->setContentsMargins(8, 8, 8, 8);
    column_->setSpacing(7);
    for (const auto& [panel, card] : cards_) {
        column_->addWidget(card);
    }
    column_->addWidget(details_, 100);
    column_->addStretch();

    details_->body().addWidget(tabs_);
    details_->setMinimumHeight(118);
    // It takes what is left, instead of making the column scroll.
    details_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    tabs_->tabBar()->setAccessibleName(tr("Details"));
    tabs_->tabBar()->setFocusPolicy(Qt::TabFocus);
    tabs_->tabBar()->setUsesScrollButtons(false);
    tabs_->setDocumentMode(true);
    tabs_->tabBar()->setDrawBase(false);
    tabs_->tabBar()->setExpanding(false);
    addTab(tr("Over time"), makeEffectsChart(player), idemlab::Panel::Chart);
    addTab(tr("Step"),
           new FollowingText(player, &Contents::step, "step",
                             tr("Select a step to see its SQL or its HTTP exchange.")),
           idemlab::Panel::Step);
    addTab(tr("Log"), new FollowingText(player, &Contents::log, "log", tr("Nothing is logged so far.")),
           idemlab::Panel::Log);
    setWidget(content);
    connect(&player, &Player::traceChanged, this, &PanelColumn::arrange);
}

void PanelColumn::addCard(QWidget* card) {
    column_->insertWidget(0, card);
}

void PanelColumn::addTab(const QString& title, QWidget* page, idemlab::Panel panel) {
    if (page->accessibleName().isEmpty()) {
        page->setAccessibleName(title);
    }
    tabs_->addTab(page, title);
    tabPanels_.push_back(panel);
    arrange();
}

void PanelColumn::showTab(QWidget* page) {
    tabs_->setCurrentWidget(page);
    ensureWidgetVisible(details_);
}

void PanelColumn::setPanels(const Panels& panels) {
    panels_ = panels;
    arrange();
}

bool PanelColumn::hasContent() const {
    for (int item = 0; item < column_->count(); ++item) {
        if (const QWidget* card = column_->itemAt(item)->widget(); card != nullptr && !card->isHidden()) {
            return true;
        }
    }
    return false;
}

void PanelColumn::arrange() {
    for (const auto& [panel, card] : cards_) {
        // No auditor judges the live server.
        card->setVisible(panels_.contains(panel) &&
                         !(panel == idemlab::Panel::Properties && player_.trace().live));
    }
    bool anyTab = false;
    for (int tab = 0; tab < tabs_->count(); ++tab) {
        const bool shown = panels_.contains(tabPanels_[tab]);
        if (tabs_->isTabVisible(tab) != shown) {
            tabs_->setTabVisible(tab, shown);
        }
        anyTab = anyTab || shown;
    }
    details_->setVisible(anyTab);
}

} // namespace idemlab::ui
