#include "ui/search/search_feature.h"

#include "ui/search/orderings_chart.h"

#include <QMenu>

namespace idemlab::ui {

void installSearch(MainWindow& window) {
    auto* card = new VerdictCard(window);
    window.addCard(card);
    window.panelColumn().addTab(VerdictCard::tr("Orderings"), new OrderingsChart(*card), Panel::Search);
    window.addToolButton(card->find(), 10, "primary");
    window.menu(MainWindow::Menu::Tools).addActions({card->find(), card->chooseBounds()});
}

} // namespace idemlab::ui
