#include "ui/grading/grading_feature.h"

#include "ui/grading/class_page.h"
#include "ui/workbench/main_window.h"

#include <QLabel>
#include <QMenu>

namespace idemlab::ui {
namespace {

/// While a student's run is on the workbench, a card says whose it is and leads back.
void addWayBack(MainWindow& window, ClassPage& page) {
    auto* card = new Card(ClassPage::tr("Grading"));
    QLabel* whose = wrappedLabel();
    card->body().addWidget(whose);
    card->addTool(makeButton("backToClass", ClassPage::tr("Back to the class"), "link",
                             [&window, &page] { window.showPage(&page); }));
    card->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    window.addCard(card);
    card->hide();
    QObject::connect(&window.document(), &Document::closing, card, &QWidget::hide);
    QObject::connect(&page, &ClassPage::runOpened, card, [card, whose](const QString& student) {
        whose->setText(ClassPage::tr("This is from the hand-in of %1.").arg(student));
        card->show();
    });
}

ClassPage& showClassPage(MainWindow& window) {
    auto* page = window.findChild<ClassPage*>();
    if (page == nullptr) {
        page = new ClassPage(window);
        addWayBack(window, *page);
    }
    window.showPage(page);
    return *page;
}

} // namespace

void installGrading(MainWindow& window) {
    QAction* action = makeAction(&window, "gradeClass", ClassPage::tr("&Grade a class…"),
                                 ClassPage::tr("Ctrl+Shift+G"), [&window] { showClassPage(window); });
    action->setIconText(ClassPage::tr("Grade a class"));
    window.menu(MainWindow::Menu::Tools).addAction(action);
    window.welcome().addLink(action);
    window.files().addOpener("*" + qt(exercise::handInExtension), [&window](const Path& file) {
        const bool isHandIn = lowerCase(pathText(file.extension())) == exercise::handInExtension;
        if (isHandIn) {
            showClassPage(window).grade({file});
        }
        return isHandIn;
    });
}

} // namespace idemlab::ui
