#pragma once

#include "ui/document/background_job.h"
#include "ui/grading/class_model.h"
#include "ui/grading/marking_pane.h"

#include <QSortFilterProxyModel>

class QProgressBar;
class QTableView;

namespace idemlab::ui {

class MainWindow;
class RunPreview;

/// The class table, with the chosen student's failing run below it and their marks beside it.
class ClassPage : public QWidget {
    Q_OBJECT
public:
    explicit ClassPage(MainWindow& window);
    ~ClassPage() override;

    /// Grades these files, folders and zips, in place of any before.
    void grade(std::vector<Path> sources);

Q_SIGNALS:
    /// A student's run is now on the workbench.
    void runOpened(const QString& student);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    [[nodiscard]] QWidget* makeBar();
    [[nodiscard]] QWidget* makeAssignmentList();
    [[nodiscard]] QWidget* makeExportButton();
    [[nodiscard]] QWidget* makeTable();

    void regrade();
    void setBusy(bool busy);
    void showBook(grading::Gradebook book);
    void fitColumns();
    void showStudent(const QModelIndex& current);
    void showNextToMark();
    void mark(const std::string& student, const std::string& digest, const MarkingPane::Change& change);
    [[nodiscard]] Expected<grading::Marks> savedMarks() const;
    void openOnWorkbench(const Scenario& run);

    MainWindow& window_;
    std::string assignment_;
    bool assignmentChosen_ = false; // until then, it follows the hand-ins
    std::vector<Path> sources_;
    Path marksFile_;
    ClassModel model_;
    QSortFilterProxyModel sorted_;
    QTableView* table_;
    MarkingPane* marking_;
    QScrollArea* markingScroll_;
    RunPreview* preview_;
    QLabel* summary_;
    QProgressBar* progress_;
    QComboBox* assignments_ = nullptr;
    QPushButton* regrade_ = nullptr;
    QPushButton* export_ = nullptr;
    BackgroundJob job_;
};

} // namespace idemlab::ui
