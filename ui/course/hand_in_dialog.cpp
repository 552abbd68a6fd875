#include "ui/course/hand_in_dialog.h"

#include "core/course/pack/pack.h"
#include "ui/exercise/pieces.h"

#include <QDir>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

namespace idemlab::ui {

HandInDialog::HandInDialog(MainWindow& window, course::Workbook& workbook, const Syllabus& syllabus)
    : FormDialog(
          window, tr("Hand in"),
          tr("Your answers go into one file, which you then give to your instructor. Nothing is sent."),
          tr("Write the file")),
      window_(window), workbook_(workbook), name_(addField("name", tr("&Name"), qt(workbook.note("name")))),
      studentId_(addField("studentId", tr("Student &ID"), qt(workbook.note("student-id")))),
      folder_(addFolderField(tr("&Folder"))) {
    setObjectName("handInDialog");
    name_->setMaxLength(200);
    studentId_->setMaxLength(100);
    for (const Place& place : syllabus.exercises()) {
        addAnswer(place);
    }
    if (handIn_.answers.empty()) {
        showProblem(tr("There is nothing to hand in yet. The exercises are on the course map."));
    }
}

void HandInDialog::addAnswer(const Place& place) {
    const auto record = workbook_.peek(place.id());
    if (record && (!record->draft || record->draft->answer.empty())) {
        return;
    }
    const exercise::Assignment& assignment = *place.assignment();
    auto answer = record.and_then([&](const course::TaskRecord& saved) {
        return exercise::parseAnswer(saved.draft->answer, assignment.name);
    });
    if (!answer) {
        showProblem(tr("This answer is left out: %1").arg(qt(answer.error().describe())));
        return;
    }
    // Resetting the task empties the answer, but does not undo having seen the solution.
    answer->solutionViewed = answer->solutionViewed || record->solutionShown;
    const QString line = answer->solutionViewed ? tr("%1 (solution viewed)") : "%1";
    form().addRow(handIn_.answers.empty() ? tr("Answers") : QString(),
                  plainLabel(line.arg(qt(shortened(assignment.title, 60)))));
    QStringList missing;
    for (const exercise::Part part : allOf<exercise::Part>()) {
        if (assignment.pointsFor(part) > 0 && !exercise::isGiven(*answer, part)) {
            missing << shortTitleOf(part);
        }
    }
    if (!missing.isEmpty()) {
        QLabel* warning = plainLabel(tr("Still to do: %1").arg(missing.join(", ")), "bad");
        warning->setObjectName("missing:" + qt(assignment.name));
        form().addRow(QString(), warning);
    }
    handIn_.answers[assignment.name] = std::move(*answer);
}

void HandInDialog::accept() {
    if (handIn_.answers.empty()) {
        return;
    }
    handIn_.name = name_->text().simplified().toStdString();
    handIn_.studentId = studentId_->text().simplified().toStdString();
    const std::string text = exercise::writeHandIn(handIn_);
    if (text.size() > exercise::maxSubmissionBytes) {
        showProblem(tr("Your answers are larger than %1 MiB, so they could not be graded. Shorten a design "
                       "or an explanation.")
                        .arg(exercise::maxSubmissionBytes >> 20));
        return;
    }
    const Path folder = pathIn(*folder_);
    const std::string stem = pathText(fileNameFrom(qt(handIn_.studentId + " " + handIn_.name), "answers"));
    // An earlier hand-in may be the only copy of another course's answers.
    std::string file = stem + std::string(exercise::handInExtension);
    std::error_code reportedOnWriting;
    for (int number = 2; std::filesystem::exists(folder / pathFromText(file), reportedOnWriting); ++number) {
        file = stem + "-" + std::to_string(number) + std::string(exercise::handInExtension);
    }
    if (const auto written = course::writeFiles({{file, text}}, folder); !written) {
        showProblem(qt(written.error().describe()));
        return;
    }
    // They only fill the form in next time.
    std::ignore = workbook_.setNote("name", handIn_.name);
    std::ignore = workbook_.setNote("student-id", handIn_.studentId);
    window_.showNotice(tr("Give this file to your instructor: %1")
                           .arg(QDir::toNativeSeparators(qt(pathText(folder) + "/" + file))));
    QDialog::accept();
}

} // namespace idemlab::ui
