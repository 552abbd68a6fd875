#pragma once

#include "core/trace/panel.h"
#include "ui/document/player.h"
#include "ui/theme/widgets.h"

#include <QScrollArea>

class QTabWidget;

namespace idemlab::ui {

/// What each client believes at the playhead.
[[nodiscard]] Card* makeClientsPanel(Player& player, int textPixels = 13);

/// The properties at the playhead. Choosing a broken one explains it.
[[nodiscard]] Card* makePropertiesPanel(Player& player, int textPixels = 13);

/// The panels to the right of the timeline.
class PanelColumn : public QScrollArea {
    Q_OBJECT
public:
    explicit PanelColumn(Player& player, QWidget* parent = nullptr);

    void setPanels(const Panels& panels);
    /// Whether any of its own panels shows.
    [[nodiscard]] bool hasContent() const;

    /// Above the others; it shows and hides itself.
    void addCard(QWidget* card);
    /// Beside the chart and the log, shown along with `panel`.
    void addTab(const QString& title, QWidget* page, idemlab::Panel panel);
    void showTab(QWidget* page);
    [[nodiscard]] Card& clientsCard() const { return *clients_; }

private:
    void arrange();

    Player& player_;
    Panels panels_ = allPanels();
    QBoxLayout* column_;
    Card* clients_;
    Card* details_;
    QTabWidget* tabs_;
    std::vector<std::pair<idemlab::Panel, QWidget*>> cards_;
    std::vector<idemlab::Panel> tabPanels_;
};

} // namespace idemlab::ui
