#include "ui/grading/class_page.h"

#include "ui/grading/run_preview.h"
#include "ui/theme/announcer.h"
#include "ui/workbench/main_window.h"

#include <QDir>
#include <QDropEvent>
#include <QHeaderView>
#include <QLabel>
#include <QMimeData>
#include <QProgressBar>
#include <QScrollBar>
#include <QStandardPaths>
#include <QTableView>

#include <algorithm>

namespace idemlab::ui {
namespace {

std::vector<Path> droppedPaths(const QDropEvent& event) {
    std::vector<Path> paths;
    for (const QUrl& url : event.mimeData()->urls()) {
        if (url.isLocalFile()) {
            paths.push_back(pathFromText(url.toLocalFile().toStdString()));
        }
    }
    return paths;
}

/// What explains a part's lost points with a run or, failing that, the student's.
const exercise::Remark* failureOf(const grading::Standing& standing, std::optional<exercise::Part> part) {
    if (const exercise::PartGrade* const graded = part ? standing.grade.find(*part) : nullptr) {
        for (const exercise::Remark& remark : graded->remarks) {
            if (!remark.good && remark.run) {
                return &remark;
            }
        }
    }
    return standing.firstFailure();
}

/// The built-in assignment that the hand-ins answer, if they do not answer `expected`.
exercise::Assignment answeredOr(const exercise::Assignment& expected,
                                const std::vector<grading::Submission>& submissions) {
    const std::vector<std::string> answered = grading::assignmentsAnswered(submissions);
    const auto builtIn = std::ranges::find_first_of(answered, exercise::builtInAssignments());
    return builtIn == answered.end() || std::ranges::count(answered, expected.name) > 0
               ? expected
               : exercise::loadAssignment(*builtIn).value_or(expected);
}

/// The marks of a read-only folder live in the user's data folder, and start as those beside the hand-ins.
Path writableMarksFile(const Path& beside) {
    const QFileInfo wanted(qt(pathText(beside)));
    if (QFileInfo(wanted.absolutePath()).isWritable()) {
        return beside;
    }
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/marks/" +
                      qt(sha256(wanted.absolutePath().toStdString()).substr(0, 12)));
    const QString own = folder.filePath(wanted.fileName());
    if (folder.mkpath(".") && QFile::copy(wanted.filePath(), own)) {
        QFile::setPermissions(own, QFile::ReadOwner | QFile::WriteOwner);
    }
    return pathFromText(own.toStdString());
}

} // namespace

void ClassPage::dragEnterEvent(QDragEnterEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!droppedPaths(*event).empty());
}

void ClassPage::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    grade(droppedPaths(*event));
}

void ClassPage::grade(std::vector<Path> sources) {
    if (!sources.empty()) {
        sources_ = std::move(sources);
        regrade();
    }
}

void ClassPage::regrade() {
    auto assignment = exercise::loadAssignment(assignment_);
    if (!assignment) {
        window_.showError(assignment.error());
    }
    if (!assignment || sources_.empty()) {
        return;
    }
    setBusy(true);
    summary_->setText(tr("Reading the hand-ins…"));
    job_.start([this, sources = sources_, chosen = assignmentChosen_,
                shown = std::move(*assignment)](const std::stop_token& stop) {
        const std::vector<grading::Submission> submissions = grading::collectSubmissions(sources);
        const exercise::Assignment loaded = chosen ? shown : answeredOr(shown, submissions);
        QMetaObject::invokeMethod(this, [this, name = loaded.name] {
            if (!assignmentChosen_) {
                assignment_ = name;
                assignments_->setCurrentIndex(assignments_->findData(qt(name)));
            }
        });
        const auto onProgress = [&](std::size_t finished) {
            QMetaObject::invokeMethod(this, [this, stop, finished, total = submissions.size()] {
                if (!stop.stop_requested()) {
                    progress_->setValue(static_cast<int>(finished * 100 / total));
                    summary_->setText(tr("Graded %1 of %2").arg(finished).arg(total));
                }
            });
        };
        const auto book = std::make_shared<grading::Gradebook>(grading::Gradebook{
            loaded, grading::gradeSubmissions(loaded, submissions, {0, onProgress, stop})});
        return [this, book] { showBook(std::move(*book)); };
    });
}

void ClassPage::setBusy(bool busy) {
    progress_->setValue(0);
    progress_->setVisible(busy);
    regrade_->setText(busy ? tr("Stop") : tr("Grade again"));
    regrade_->setEnabled(!sources_.empty());
    export_->setEnabled(!busy && model_.rowCount() > 0);
}

Expected<grading::Marks> ClassPage::savedMarks() const {
    std::error_code unreadable;
    return std::filesystem::exists(marksFile_, unreadable)
               ? grading::loadMarks(marksFile_, model_.book().assignment)
               : grading::Marks();
}

void ClassPage::showBook(grading::Gradebook book) {
    const int row = std::max(table_->currentIndex().row(), 0);
    const Path beside = grading::marksFileFor(book.assignment, sources_.front());
    marksFile_ = writableMarksFile(beside);
    if (marksFile_ != beside) {
        window_.showNotice(
            tr("That folder is read-only, so your marks go to %1").arg(qt(pathText(marksFile_))));
    }
    model_.setBook(std::move(book));
    marking_->clear();
    preview_->present({}, {});
    setBusy(false);
    if (model_.rowCount() > 0) {
        if (const auto marks = savedMarks()) {
            model_.setMarks(*marks);
        } else {
            window_.showError(marks.error());
        }
    }
    summary_->setText(qt(model_.book().summary()));
    setPlainTip(*summary_, tr("Your marks are saved in %1").arg(qt(pathText(marksFile_))));
    announce(*this, summary_->text());
    table_->sortByColumn(table_->horizontalHeader()->sortIndicatorSection(),
                         table_->horizontalHeader()->sortIndicatorOrder());
    fitColumns();
    table_->setCurrentIndex(sorted_.index(std::min(row, model_.rowCount() - 1), 0));
}

void ClassPage::showStudent(const QModelIndex& current) {
    if (current.isValid()) {
        const grading::Standing& standing = model_.standingAt(sorted_.mapToSource(current).row());
        marking_->present(model_.book().assignment, standing);
        markingScroll_->verticalScrollBar()->setValue(0);
        const exercise::Remark* const failure = failureOf(standing, model_.partAt(current.column()));
        if (failure != nullptr && failure->run) {
            preview_->present(failure->run, failure->topic);
        } else {
            preview_->present({}, tr("There is no failing run to show.").toStdString());
        }
    }
}

void ClassPage::showNextToMark() {
    for (int step = 1; step < sorted_.rowCount(); ++step) {
        const QModelIndex next = sorted_.index((table_->currentIndex().row() + step) % sorted_.rowCount(), 0);
        const auto& parts = model_.standingAt(sorted_.mapToSource(next).row()).grade.parts;
        if (std::ranges::any_of(parts, &exercise::PartGrade::open)) {
            table_->setCurrentIndex(next);
            marking_->focusExplanation();
            return;
        }
    }
    window_.showNotice(tr("No other student is left to mark."));
}

// The file is read again first, so that a colleague's marks are kept and a damaged file is never replaced.
void ClassPage::mark(const std::string& student, const std::string& digest,
                     const MarkingPane::Change& change) {
    const auto saved = savedMarks().and_then([&](grading::Marks marks) {
        change(marks[student]);
        marks[student].digest = digest;
        return grading::saveMarks(marksFile_, model_.book().assignment, marks).map([&] {
            model_.setMarks(marks);
        });
    });
    if (!saved) {
        window_.showError({tr("The mark was not saved. ").toStdString() + saved.error().describe()});
    }
    summary_->setText(qt(model_.book().summary()));
}

void ClassPage::openOnWorkbench(const Scenario& run) {
    if (!window_.files().mayClose()) {
        return;
    }
    if (const auto opened = window_.document().open({run, {}}); !opened) {
        window_.showError(opened.error());
        return;
    }
    Q_EMIT runOpened(sorted_.index(table_->currentIndex().row(), 0).data().toString());
}

} // namespace idemlab::ui
