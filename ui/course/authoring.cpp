#include "ui/course/authoring.h"

#include "core/course/pack/pack.h"
#include "ui/course/draft_dialog.h"

#include <QFileDialog>
#include <QMenu>

namespace idemlab::ui {
namespace {

std::optional<Path> askForLessonFolder(MainWindow& window) {
    const QString folder = QFileDialog::getExistingDirectory(&window, DraftDialog::tr("A folder of lessons"));
    return folder.isEmpty() ? std::nullopt : std::optional(pathFromText(folder.toStdString()));
}

void packForStudents(MainWindow& window, const Path& folder) {
    const auto loaded = course::loadCourse(folder);
    const auto file =
        loaded ? window.files().askForFile(DraftDialog::tr("Save the students' copy"),
                                           DraftDialog::tr("Packs (*%1)").arg(qt(course::packExtension)),
                                           qt(pathText(loaded->root)) + qt(course::packExtension))
               : std::nullopt;
    if (loaded && !file) {
        return;
    }
    const auto written =
        loaded.and_then([&](const course::Course& all) { return course::writePack(all, *file); });
    written ? window.showNotice(DraftDialog::tr("Wrote %1, with no solutions.").arg(qt(pathText(*file))))
            : window.showError(written.error());
}

} // namespace

void installAuthoring(MainWindow& window, const std::function<void(const Path&)>& open) {
    QMenu& menu = window.menu(MainWindow::Menu::Learn);
    menu.addSeparator();
    const auto addDraft = [&](const char* name, const QString& text, DraftDialog::Kind kind) {
        QAction* action = makeAction(&menu, name, text, {}, [&window, open, kind] {
            if (DraftDialog dialog(window, kind); dialog.exec() == QDialog::Accepted) {
                open(dialog.folder());
                window.showNotice(
                    DraftDialog::tr(
                        "Students will see this, without the solution. To change it, edit the files in %1.")
                        .arg(qt(pathText(dialog.folder()))));
            }
        });
        const Document& document = window.document();
        QObject::connect(&document, &Document::changed, action, [action, &document] {
            action->setEnabled(!document.isReadOnly() && !document.error());
        });
        menu.addAction(action);
    };
    addDraft("makeLesson", DraftDialog::tr("Make a &lesson from this run…"), DraftDialog::Kind::Lesson);
    addDraft("makeAssignment", DraftDialog::tr("Make an &assignment from this run…"),
             DraftDialog::Kind::Assignment);
    menu.addAction(
        makeAction(&menu, "openLessons", DraftDialog::tr("&Open a folder of lessons…"), {}, [&window, open] {
            if (const auto folder = askForLessonFolder(window)) {
                open(*folder);
            }
        }));
    menu.addAction(
        makeAction(&menu, "packLessons", DraftDialog::tr("&Pack a folder for students…"), {}, [&window] {
            if (const auto folder = askForLessonFolder(window)) {
                packForStudents(window, *folder);
            }
        }));
}

} // namespace idemlab::ui
