#include "ui/present/present_feature.h"

#include "ui/present/captions.h"
#include "ui/present/present_page.h"

#include <QMenu>

namespace idemlab::ui {
namespace {

void listDemonstrations(MainWindow& window, QMenu& menu, const std::function<void()>& then) {
    for (const Path& file : demonstrationFiles()) {
        const QString title = plainCaption(qt(loadScenario(pathText(file)).value().scenario.title));
        menu.addAction(title, &window, [&window, file, then] {
            if (window.files().open(qt(pathText(file)))) {
                then();
            }
        });
    }
}

} // namespace

void installPresent(MainWindow& window) {
    auto* captions = new CaptionCard(window.document());
    window.addCard(captions);
    captions->adoptRun();

    // Made on first use, to keep the start quick.
    const auto begin = [&window, captions, page = std::make_shared<PresentPage*>()] {
        *page = *page != nullptr ? *page : new PresentPage(window, *captions);
        (*page)->begin();
    };
    QAction* present = makeAction(&window, "present", PresentPage::tr("&Present"), Qt::Key_F5, begin);
    present->setToolTip(
        PresentPage::tr("Full screen, in large type, with the outcome hidden until you reveal it"));
    window.addToolButton(present, 40);
    QMenu& tools = window.menu(MainWindow::Menu::Tools);
    tools.addSeparator();
    tools.addAction(present);
    QMenu* ready = tools.addMenu(PresentPage::tr("Present a &demonstration"));
    ready->setObjectName("presentMenu");
    listDemonstrations(window, *ready, begin);

    listDemonstrations(window, window.files().demonstrations(),
                       [&window] { window.document().player().setPlayhead(0); });

    tools.addAction(captions->edit());
    tools.addSeparator();
    window.addAction(captions->edit());

    // A lesson's open prediction must stay open.
    const Player& player = window.document().player();
    QObject::connect(&player, &Player::traceChanged, present,
                     [present, &player] { present->setEnabled(!player.outcomeHidden()); });
}

} // namespace idemlab::ui
