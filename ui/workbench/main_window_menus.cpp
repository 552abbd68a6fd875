#include "ui/editor/code_editor.h"
#include "ui/timeline/timeline_view.h"
#include "ui/workbench/main_window.h"

#include <QApplication>
#include <QDialog>
#include <QFormLayout>
#include <QLabel>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>

namespace idemlab::ui {

void MainWindow::fillMenus() {
    for (const QString& title :
         {tr("&File"), tr("&Edit"), tr("&Stage"), tr("&View"), tr("&Learn"), tr("&Tools"), tr("&Help")}) {
        menus_.push_back(menuBar()->addMenu(title));
    }
    files_ = std::make_unique<FileCommands>(*this);

    QAction* undo = document_.history().createUndoAction(this, tr("&Undo"));
    QAction* redo = document_.history().createRedoAction(this, tr("&Redo"));
    undo->setObjectName("undo");
    redo->setObjectName("redo");
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({tr("Ctrl+Shift+Z"), tr("Ctrl+Y")});
    CodeEditor* editor = &designPane_->editor();
    menu(Menu::Edit).addActions({undo, redo});
    menu(Menu::Edit).addSeparator();
    menu(Menu::Edit)
        .addActions({
            makeAction(this, "cut", tr("Cu&t"), QKeySequence::Cut, [editor] { editor->cut(); }),
            makeAction(this, "copy", tr("&Copy"), QKeySequence::Copy, [editor] { editor->copy(); }),
            makeAction(this, "paste", tr("&Paste"), QKeySequence::Paste, [editor] { editor->paste(); }),
        });
    for (QAction* action : menu(Menu::Edit).actions().mid(3)) {
        // The editor answers these keys itself; they must not reach it from the timeline.
        action->setShortcutContext(Qt::WidgetShortcut);
    }
    menu(Menu::Edit).addSeparator();
    menu(Menu::Edit).addAction(designPane_->findChild<QAction*>("snippets"));
    menu(Menu::Edit).addAction(makeAction(this, "goToError", tr("Go to the &error"), Qt::Key_F4, [editor] {
        editor->goToError();
    }));
    // Present hides the menu bar, and its shortcuts with it.
    addActions({undo, redo});

    staging_->fill(menu(Menu::Stage), false);
    fillViewMenu();
    menu(Menu::Help)
        .addActions({
            makeAction(this, "showWelcome", tr("&Welcome"), {}, [this] { showPage(welcome_); }),
            makeAction(this, "keys", tr("&Keys"), Qt::Key_F1, [this] { showKeys(); }),
            makeAction(this, "about", tr("&About idemlab"), {},
                       [this] {
                           QMessageBox::about(this, tr("About idemlab"),
                                              tr("idemlab %1\nA simulator that teaches idempotency keys.\n\n"
                                                 "Free software under the GNU GPL, version 3.")
                                                  .arg(QApplication::applicationVersion()));
                       }),
        });
}

void MainWindow::fillViewMenu() {
    QMenu& view = menu(Menu::View);
    QAction* space =
        makeAction(timeline_, "space", {}, Qt::Key_Space, [this] { transportControls_[2]->trigger(); });
    space->setShortcutContext(Qt::WidgetShortcut);
    timeline_->addAction(space);
    view.addActions(transportControls_);
    view.addSeparator();
    view.addActions({staging_->why(), staging_->clientView()});
    view.addSeparator();
    const auto goTo = [this](QWidget* target) {
        return [this, target] {
            showWorkbench();
            target->setFocus();
        };
    };
    view.addActions(
        {makeAction(this, "focusDesign", tr("Go to the &design"), tr("Ctrl+1"), goTo(&designPane_->editor())),
         makeAction(this, "focusTimeline", tr("Go to the &timeline"), tr("Ctrl+2"), goTo(timeline_))});
    view.addSeparator();
    const auto zoomTo = [this](double zoom) {
        timeline_->setZoom(zoom);
        designPane_->editor().setTextPixels(qRound(12 * timeline_->zoom()));
    };
    QAction* larger =
        makeAction(this, "zoomIn", tr("Zoom &in"), {}, [=, this] { zoomTo(timeline_->zoom() * 1.15); });
    larger->setShortcuts({QKeySequence::ZoomIn, tr("Ctrl+=")});
    view.addActions({larger,
                     makeAction(this, "zoomOut", tr("Zoom o&ut"), QKeySequence::ZoomOut,
                                [=, this] { zoomTo(timeline_->zoom() / 1.15); }),
                     makeAction(this, "zoomReset", tr("&Actual size"), tr("Ctrl+0"), [=] { zoomTo(1); })});
    QAction* dark = makeAction(this, "dark", tr("Dar&k theme"), tr("Ctrl+Shift+D"), [] {
        const bool toDark = currentScheme() == Scheme::Light;
        QSettings().setValue(darkSetting, toDark);
        applyTheme(toDark ? Scheme::Dark : Scheme::Light);
    });
    dark->setCheckable(true);
    dark->setChecked(currentScheme() == Scheme::Dark);
    view.addAction(dark);
}

void MainWindow::showKeys() {
    auto* dialog = new QDialog(this);
    dialog->setWindowTitle(tr("Keys on the timeline"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* form = new QFormLayout(dialog);
    form->setContentsMargins(24, 18, 24, 18);
    form->setHorizontalSpacing(20);
    const auto addRow = [form](const QString& key, const QString& meaning) {
        QLabel* label = plainLabel(key);
        label->setFont(textFont(13, QFont::DemiBold));
        form->addRow(label, plainLabel(meaning));
    };
    addRow(tr("Up, Down, Home, End"), tr("Select a step; with none selected, each key picks its own place"));
    addRow(tr("Space"), tr("Play or pause"));
    for (const QAction* action : timeline_->actions()) {
        if (!action->text().isEmpty()) {
            addRow(action->shortcut().toString(QKeySequence::NativeText), action->toolTip());
        }
    }
    addRow(tr("Menu, Shift+F10"), tr("All that can happen at the selected step"));
    addRow(tr("Ctrl+1, Escape"), tr("To the design, and back to the timeline"));
    dialog->show();
}

} // namespace idemlab::ui
