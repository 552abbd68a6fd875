#include "core/course/grading/reports.h"
#include "ui/grading/class_page.h"
#include "ui/grading/run_preview.h"
#include "ui/workbench/main_window.h"

#include <QFileDialog>
#include <QHeaderView>
#include <QLabel>
#include <QMenu>
#include <QProgressBar>
#include <QSplitter>
#include <QTableView>

#include <algorithm>

namespace idemlab::ui {
namespace {

Path pathOf(const QString& name) {
    return pathFromText(name.toStdString());
}

QSplitter* split(Qt::Orientation orientation, QWidget* first, QWidget* second, const QList<int>& sizes) {
    auto* splitter = new QSplitter(orientation);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(8);
    splitter->setStyleSheet("QSplitter::handle { background: none; }");
    splitter->setSizes(sizes);
    return splitter;
}

} // namespace

ClassPage::ClassPage(MainWindow& window)
    : window_(window), table_(new QTableView), marking_(new MarkingPane), markingScroll_(scrolling(marking_)),
      preview_(new RunPreview),
      summary_(
          wrappedLabel(tr("Choose the assignment, then the hand-ins. You can also drop files, a folder or a "
                          "learning platform's zip here."))),
      progress_(new QProgressBar) {
    setAcceptDrops(true);
    setWindowTitle(tr("Grade a class"));
    auto* student = new Card({});
    student->body().addWidget(markingScroll_);
    student->setMinimumWidth(320);
    auto* content = new QVBoxLayout;
    content->setContentsMargins(10, 10, 10, 10);
    content->addWidget(split(Qt::Horizontal, split(Qt::Vertical, makeTable(), preview_, {1000, 1000}),
                             student, {2300, 1000}));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(makeBar());
    column->addWidget(horizontalRule());
    column->addLayout(content, 1);
    setFocusProxy(table_);
    setBusy(false);
    fitColumns();

    connect(marking_, &MarkingPane::marked, this, &ClassPage::mark);
    connect(marking_, &MarkingPane::nextWanted, this, &ClassPage::showNextToMark);
    connect(marking_, &MarkingPane::runChosen, this,
            [this](const Scenario& run) { preview_->present(run, run.title); });
    connect(marking_, &MarkingPane::designWanted, this, &ClassPage::openOnWorkbench);
    connect(preview_, &RunPreview::workbenchWanted, this, &ClassPage::openOnWorkbench);
}

ClassPage::~ClassPage() {
    delete table_;
}

QWidget* ClassPage::makeBar() {
    auto* bar = new QWidget;
    setLook(bar, "bar");
    auto* row = new QHBoxLayout(bar);
    row->addWidget(plainLabel(tr("Assignment"), "muted"));
    row->addWidget(makeAssignmentList());
    row->addWidget(makeButton("chooseFiles", tr("Grade files or a zip…"), "primary", [this] {
        std::vector<Path> files;
        std::ranges::transform(QFileDialog::getOpenFileNames(this, tr("Hand-ins")), std::back_inserter(files),
                               pathOf);
        grade(std::move(files));
    }));
    row->addWidget(makeButton("chooseFolder", tr("Grade a folder…"), "", [this] {
        const QString folder = QFileDialog::getExistingDirectory(this, tr("A folder of hand-ins"));
        grade(folder.isEmpty() ? std::vector<Path>() : std::vector{pathOf(folder)});
    }));
    regrade_ = makeButton("regrade", {}, "", [this] {
        if (progress_->isHidden()) {
            regrade();
        } else {
            job_.stop();
            setBusy(false);
            summary_->setText(tr("Grading was stopped."));
        }
    });
    row->addWidget(regrade_);
    row->addStretch();
    row->addWidget(makeExportButton());
    row->addWidget(makeButton("leaveClass", tr("Workbench"), "", [this] { window_.showWorkbench(); }));
    return bar;
}

QWidget* ClassPage::makeAssignmentList() {
    QComboBox* const list = assignments_ = new QComboBox;
    list->setObjectName("assignment");
    list->setAccessibleName(tr("Assignment"));
    for (const std::string& name : exercise::builtInAssignments()) {
        list->addItem(qt(name), qt(name));
    }
    list->addItem(tr("One of your own…"));
    assignment_ = list->currentData().toString().toStdString();
    connect(list, &QComboBox::activated, this, [this, list](int index) {
        QString source = list->itemData(index).toString();
        if (source.isEmpty()) {
            source =
                QFileDialog::getOpenFileName(this, tr("Assignment"), {}, qt(exercise::assignmentFileName));
        }
        if (!source.isEmpty() && list->findData(source) < 0) {
            list->insertItem(list->count() - 1, QFileInfo(source).dir().dirName(), source);
        }
        if (!source.isEmpty()) {
            assignment_ = source.toStdString();
            assignmentChosen_ = true;
            regrade();
        }
        list->setCurrentIndex(list->findData(qt(assignment_)));
    });
    return list;
}

QWidget* ClassPage::makeExportButton() {
    auto* menu = new QMenu(this);
    const auto add = [&](const QString& title, const QString& extension, auto report) {
        menu->addAction(title, this, [this, title, extension, report] {
            const QString name = QFileDialog::getSaveFileName(
                this, title.chopped(1),
                qt(pathText(marksFile_.parent_path())) + "/" + qt(model_.book().assignment.name) + extension,
                "*" + extension);
            if (name.isEmpty()) {
                return;
            }
            const auto written = writeFile(pathOf(name), report(model_.book()));
            written ? window_.showNotice(tr("Exported to %1").arg(name)) : window_.showError(written.error());
        });
    };
    add(tr("Scores for a gradebook (CSV)…"), ".csv", grading::csvReport);
    add(tr("Class report (HTML)…"), ".html", grading::htmlReport);
    add(tr("All feedback (JSON)…"), ".json", grading::jsonReport);
    export_ = new QPushButton(tr("Export"));
    export_->setObjectName("exportClass");
    export_->setMinimumWidth(84);
    export_->setMenu(menu);
    return export_;
}

void ClassPage::fitColumns() {
    const int digit = table_->fontMetrics().horizontalAdvance('0');
    table_->resizeColumnsToContents();
    for (int column = 0; column < model_.columnCount(); ++column) {
        const int most = (column == 0 ? 21 : 13) * digit;
        table_->setColumnWidth(column, std::clamp(table_->columnWidth(column) + digit, 7 * digit, most));
    }
}

QWidget* ClassPage::makeTable() {
    sorted_.setSourceModel(&model_);
    sorted_.setSortRole(ClassModel::sortRole);
    sorted_.setDynamicSortFilter(false); // a row must not move while it is being marked
    table_->setObjectName("classTable");
    table_->setAccessibleName(tr("Class table"));
    table_->setModel(&sorted_);
    table_->horizontalHeader()->setSortIndicator(0, Qt::AscendingOrder);
    table_->horizontalHeader()->setStretchLastSection(true);
    table_->horizontalHeader()->setHighlightSections(false);
    table_->verticalHeader()->hide();
    table_->verticalHeader()->setDefaultSectionSize(24);
    table_->setSortingEnabled(true);
    table_->setSelectionBehavior(QAbstractItemView::SelectRows);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->setTabKeyNavigation(false);
    table_->setFrameShape(QFrame::NoFrame);
    table_->setShowGrid(false);
    table_->setWordWrap(false);
    connect(table_->selectionModel(), &QItemSelectionModel::currentChanged, this, &ClassPage::showStudent);
    connect(table_, &QTableView::activated, marking_, &MarkingPane::focusExplanation);
    summary_->setObjectName("classSummary");
    progress_->setTextVisible(false);
    auto* card = new Card({});
    card->body().addWidget(summary_);
    card->body().addWidget(progress_);
    card->body().addWidget(table_, 1);
    return card;
}

} // namespace idemlab::ui
