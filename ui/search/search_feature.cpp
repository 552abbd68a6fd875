#include "ui/search/search_feature.h"

#include "ui/search/orderings_chart.h"

#include <QMenu>
#include <QScrollArea>

namespace idemlab::ui {

void installSearch(MainWindow& window) {
    auto* card = new VerdictCard(window);
    window.addCard(card);
    auto* page = new QScrollArea;
    page->setObjectName("orderingsPage");
    page->setFrameShape(QFrame::NoFrame);
    page->setWidgetResizable(true);
    page->setWidget(new OrderingsChart(*card));
    window.panelColumn().addTab(VerdictCard::tr("Orderings"), page, Panel::Search);
    window.addToolButton(card->find(), 10, "primary");
    window.menu(MainWindow::Menu::Tools).addActions({card->find(), card->chooseBounds()});
}

} // namespace idemlab::ui
