#include "ui/live/live_feature.h"

#include "ui/live/live_card.h"
#include "ui/live/verify_dialog.h"
#include "ui/workbench/main_window.h"

#include <QMenu>

namespace idemlab::ui {

void installLive(MainWindow& window) {
    auto* card = new LiveCard(window);
    window.addCard(card);

    QAction* serve = makeAction(&window, "live", LiveCard::tr("&Live server"), LiveCard::tr("Ctrl+Shift+L"),
                                [card] { card->enter(); });
    serve->setIconText(LiveCard::tr("Run a live server"));
    serve->setToolTip(
        LiveCard::tr("Send real HTTP requests from curl or your own code, and watch them arrive"));
    QAction* verify =
        makeAction(&window, "verify", LiveCard::tr("Verif&y an endpoint…"), {}, [&window, card] {
            // It is kept, so that the form is as it was left.
            auto* dialog = window.findChild<VerifyDialog*>();
            dialog = dialog != nullptr ? dialog : new VerifyDialog(card->session(), &window);
            dialog->show();
            dialog->raise();
            dialog->activateWindow();
        });
    window.menu(MainWindow::Menu::Tools).addActions({serve, verify});
    window.welcome().addLink(serve);

    const Player& player = window.document().player();
    QObject::connect(&player, &Player::changed, serve, [&player, serve, card] {
        serve->setEnabled(!player.outcomeHidden());
        if (player.outcomeHidden() && !card->isHidden() && !player.trace().live) {
            card->leave();
        }
    });
}

} // namespace idemlab::ui
