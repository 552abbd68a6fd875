#include "ui/course/draft_dialog.h"

#include "core/course/exercise/grade.h"
#include "core/course/judging/stage_words.h"
#include "core/course/pack/lesson_draft.h"
#include "core/course/pack/pack.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace idemlab::ui {
namespace {

Expected<FileSet> draftAssignmentFiles(const Scenario& run, const std::string& name,
                                       const std::string& solution) {
    const auto unsafe = loadDesignOf(run, {});
    const auto safe = loadDesign(solution);
    if (!unsafe || !safe) {
        return fail(unsafe ? safe.error() : unsafe.error());
    }
    return exercise::draftAssignment(name, run, *unsafe, *safe).map([&](exercise::Assignment assignment) {
        assignment.title = run.title;
        assignment.situations.front().text =
            run.stage.empty() ? DraftDialog::tr("Each client sends its request in turn.").toStdString()
                              : course::tellDirections(run.stage);
        return exercise::assignmentFiles(assignment);
    });
}

} // namespace

DraftDialog::DraftDialog(MainWindow& window, Kind kind)
    : FormDialog(
          window, kind == Kind::Lesson ? tr("Make a lesson") : tr("Make an assignment"),
          kind == Kind::Lesson
              ? tr("Students predict this run. If it breaks a property, they then stage that themselves and "
                   "fix the design. You get a new folder of text files to edit.")
              : tr("This run must break its design. Students hand in a design that survives it, one that "
                   "does "
                   "not, and their own checks. You get a new folder of text files to edit."),
          tr("Make it")),
      run_(window.document().portableScenario()), title_(addField("title", tr("&Title"), qt(run_.title))) {
    setObjectName("draftDialog");
    if (kind == Kind::Assignment) {
        solution_ = new QComboBox;
        solution_->setObjectName("modelDesign");
        for (const BuiltIn& design : builtInDesigns()) {
            solution_->addItem(qt(design.name));
        }
        solution_->setCurrentIndex(solution_->count() - 1);
        form().addRow(tr("&Model answer"), solution_);
    }
    parent_ = addFolderField(tr("&Put it in"));
}

Path DraftDialog::folder() const {
    return pathIn(*parent_) / fileNameFrom(title_->text(), "untitled");
}

void DraftDialog::accept() {
    if (!listFolder(folder()).empty()) {
        showProblem(tr("%1 already exists. Choose another title or folder.").arg(qt(pathText(folder()))));
        return;
    }
    run_.title = title_->text().simplified().toStdString();
    const std::string solution = solution_ != nullptr ? solution_->currentText().toStdString() : "";
    setBusy(true);
    drafting_.start(
        [run = run_, name = pathText(folder().filename()), solution](const course::KeepGoing& keepGoing) {
            return solution.empty() ? course::draftLesson(run.title, run, keepGoing)
                                    : draftAssignmentFiles(run, name, solution);
        },
        [this](const Expected<FileSet>& files) {
            setBusy(false);
            const auto written =
                files.and_then([this](const FileSet& all) { return course::writeFiles(all, folder()); });
            written ? QDialog::accept() : showProblem(qt(written.error().describe()));
        });
}

} // namespace idemlab::ui
