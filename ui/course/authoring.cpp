#include "ui/course/authoring.h"

#include "core/course/pack/pack.h"
#include "ui/course/draft_dialog.h"

#include <QFileDialog>
#include <QMenu>
#include <QSettings>

namespace idemlab::ui {
namespace {

constexpr auto lessonFolderSetting = "lessonFolder";

std::optional<Path> askForLessonFolder(MainWindow& window, const QString& title) {
    QSettings settings;
    const QString folder =
        QFileDialog::getExistingDirectory(&window, title, settings.value(lessonFolderSetting).toString());
    if (folder.isEmpty()) {
        return std::nullopt;
    }
    settings.setValue(lessonFolderSetting, folder);
    return pathFromText(folder.toStdString());
}

void packForStudents(MainWindow& window, const Path& folder) {
    const auto loaded = course::loadCourse(folder);
    // Nobody should have to name a file that cannot be made.
    if (const auto files = loaded.and_then(course::packFiles); !files) {
        window.showError(files.error());
        return;
    }
    const auto file = window.files().askForFile(DraftDialog::tr("Save the students' copy"),
                                                DraftDialog::tr("Packs (*%1)").arg(qt(course::packExtension)),
                                                qt(pathText(loaded->root)) + qt(course::packExtension));
    if (file) {
        const auto written = course::writePack(*loaded, *file);
        written ? window.showNotice(DraftDialog::tr("Wrote %1, with no solutions.").arg(qt(pathText(*file))))
                : window.showError(written.error());
    }
}

} // namespace

void installAuthoring(MainWindow& window, const std::function<void(const Path&)>& open) {
    QMenu& menu = window.menu(MainWindow::Menu::Learn);
    menu.addSeparator();
    const auto addDraft = [&](const char* name, const QString& text, DraftDialog::Kind kind) {
        QAction* action = makeAction(&menu, name, text, {}, [&window, open, kind] {
            if (DraftDialog dialog(window, kind); dialog.exec() == QDialog::Accepted) {
                QSettings().setValue(lessonFolderSetting, qt(pathText(dialog.folder())));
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
            if (const auto folder = askForLessonFolder(window, DraftDialog::tr("Open a folder of lessons"))) {
                open(*folder);
            }
        }));
    menu.addAction(
        makeAction(&menu, "packLessons", DraftDialog::tr("&Pack a folder for students…"), {}, [&window] {
            if (const auto folder =
                    askForLessonFolder(window, DraftDialog::tr("Choose the folder to pack"))) {
                packForStudents(window, *folder);
            }
        }));
}

} // namespace idemlab::ui
