#include "ui/course/lesson_stage.h"

#include "ui/course/widgets/block_editor.h"
#include "ui/editor/code_editor.h"

#include <QActionGroup>
#include <QBoxLayout>

namespace idemlab::ui {
namespace {

/// The lesson's own choice, and whatever the task cannot be done without.
Panels panelsFor(const TaskSession& session) {
    const course::Task& task = session.task();
    Panels panels = task.panels;
    if (!session.usesWorkbench()) {
        for (const Panel panel : {Panel::Staging, Panel::Search, Panel::Designs, Panel::Databases}) {
            panels.erase(panel);
        }
        return panels;
    }
    panels.insert(Panel::Staging);
    if (session.place().assignment() != nullptr) {
        panels.insert({Panel::Code, Panel::Designs});
    }
    if (task.mayChange.contains(course::Freedom::Design)) {
        panels.insert(Panel::Code);
    }
    if (task.mayChange.contains(course::Freedom::Database)) {
        panels.insert(Panel::Databases);
    }
    return panels;
}

} // namespace

LessonStage::LessonStage(MainWindow& window, course::Workbook& workbook, const Place& place,
                         const LessonActions& actions)
    : window_(window), session_(window.document(), workbook, place),
      card_(new LessonCard(session_, actions, workbook.doneTasks())), sideColumns_(new QActionGroup(this)),
      widgets_{card_} {
    sideColumns_->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    connect(&session_, &TaskSession::failed, &window, &MainWindow::showError);
    window.addCard(card_);
    card_->show();
    window.setPanels(panelsFor(session_));
    const exercise::Assignment* const assignment = place.assignment();
    window.designPane().setLocked(assignment == nullptr &&
                                  !place.task().mayChange.contains(course::Freedom::Design));
    if (const auto& blocks = place.task().blocks) {
        addBlocks(*blocks);
    }
    session_.open();
    if (!sideColumns_->actions().isEmpty()) {
        sideColumns_->actions().back()->setChecked(true);
    }
}

LessonStage::~LessonStage() {
    window_.setSideColumn(nullptr);
    // One of them may be in the middle of a click.
    for (QWidget* widget : widgets_) {
        widget->hide();
        widget->deleteLater();
    }
    window_.designPane().setLocked(false);
    window_.setPanels(allPanels());
    Player& player = window_.document().player();
    player.setLimit({});
    player.setOutcomeHidden(false);
    player.setSeenBy({});
}

void LessonStage::addSideColumn(const char* name, const QString& title, Card* card, int width) {
    auto* column = new QWidget(&window_.designPane());
    (new QVBoxLayout(column))->addWidget(card);
    column->layout()->setContentsMargins(0, 10, 10, 10);
    column->resize(width, 0);
    column->hide();
    // It goes with its button, which still looks at it after a click.
    auto* toggle = new QAction(title, column);
    toggle->setObjectName(name);
    toggle->setCheckable(true);
    toggle->setToolTip(tr("Show or hide this column"));
    sideColumns_->addAction(toggle);
    connect(toggle, &QAction::toggled, this, [this, column](bool shown) {
        if (shown || column->isVisibleTo(column->parentWidget())) {
            window_.setSideColumn(shown ? column : nullptr);
        }
    });
    auto* button = new ActionButton(toggle, "link");
    window_.designPane().addTool(button);
    widgets_.insert(widgets_.end(), {button, column});
}

void LessonStage::addBlocks(const course::BlockSet& set) {
    auto* editor = new BlockEditor(session_, set);
    connect(editor, &BlockEditor::lineChosen, &window_.designPane().editor(), &CodeEditor::scrollToLine);
    auto* card = new Card(tr("Blocks"));
    card->body().addWidget(editor, 1);
    addSideColumn("showBlocks", tr("Blocks"), card, 320);
}

} // namespace idemlab::ui
