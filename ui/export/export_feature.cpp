#include "ui/export/export_feature.h"

#include "ui/export/export_dialog.h"
#include "ui/theme/widgets.h"
#include "ui/workbench/main_window.h"

#include <QMenu>

#include <algorithm>

namespace idemlab::ui {

void installExport(MainWindow& window) {
    QAction* action =
        makeAction(&window, "export", ExportDialog::tr("&Export…"), ExportDialog::tr("Ctrl+E"), [&window] {
            auto* dialog = new ExportDialog(window.document(), &window);
            dialog->setAttribute(Qt::WA_DeleteOnClose);
            QObject::connect(dialog, &ExportDialog::saved, &window, [&window](const QString& file) {
                window.showNotice(ExportDialog::tr("Exported to %1").arg(file));
            });
            dialog->open();
        });
    action->setIconText(ExportDialog::tr("Export"));
    action->setToolTip(
        ExportDialog::tr("Save or copy this run as a picture, a replay page, a report or a trace"));

    QMenu& menu = window.menu(MainWindow::Menu::File);
    const QList<QAction*> items = menu.actions();
    const auto save = std::ranges::find(items, QString("saveDesign"), &QAction::objectName);
    menu.insertAction(items.value(save - items.begin() + 1), action);
    window.addToolButton(action, 30);

    // An export would give away the answer to an open prediction.
    const Player& player = window.document().player();
    const auto follow = [&player, action] {
        action->setEnabled(!player.outcomeHidden() && !player.trace().events.empty());
    };
    QObject::connect(&player, &Player::changed, action, follow);
    follow();
}

} // namespace idemlab::ui
