#include "ui/course/lesson_stage.h"

#include "ui/course/widgets/block_editor.h"
#include "ui/course/widgets/outline_card.h"
#include "ui/course/widgets/scroll_column.h"
#include "ui/editor/code_editor.h"
#include "ui/exercise/exercise_form.h"

#include <QAction>
#include <QBoxLayout>
#include <QSettings>

namespace idemlab::ui {
namespace {

constexpr auto readsPhpSetting = "readsPhp";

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
    if (session.place().assignment() != nullptr || task.mayChange.contains(course::Freedom::Design)) {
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
      card_(new LessonCard(session_, actions, workbook.doneTasks())), widgets_{card_} {
    connect(&session_, &TaskSession::failed, &window, &MainWindow::showError);
    window.addCard(card_);
    card_->show();
    window.setPanels(panelsFor(session_));
    window.staging().setCastLimits(session_.castLimits());
    const exercise::Assignment* const assignment = place.assignment();
    window.designPane().setLocked(assignment == nullptr &&
                                  !place.task().mayChange.contains(course::Freedom::Design));
    if (assignment != nullptr) {
        addAnswerForm(*assignment, *actions.editCast);
    } else if (place.task().blocks) {
        auto* card = new Card(tr("Blocks"));
        auto* scrolled = new ScrollColumn(0);
        scrolled->column().addWidget(makeBlocks());
        card->body().addWidget(scrolled, 1);
        addSideColumn(tr("Blocks"), card, 320);
    } else if (place.task().outline && place.task().panels.contains(Panel::Code)) {
        addOutline(*place.task().outline);
    }
    session_.open();
    if (sideToggle_ != nullptr) {
        sideToggle_->setChecked(true);
    }
}

void LessonStage::strike() {
    // Otherwise the focus would hop through each control that hides, and flood a screen reader.
    if (card_->isVisible()) {
        window_.showWorkbench();
    }
    window_.setSideColumn(nullptr);
    // One of them may be in the middle of a click.
    for (QWidget* widget : widgets_) {
        widget->hide();
        widget->deleteLater();
    }
    window_.designPane().setLocked(false);
    window_.setPanels(allPanels());
    window_.staging().setCastLimits({});
    Player& player = window_.document().player();
    player.setLimit({});
    player.setOutcomeHidden(false);
    player.setSeenBy({});
}

void LessonStage::addSideColumn(const QString& title, Card* card, int width) {
    auto* column = new QWidget(&window_.designPane());
    (new QVBoxLayout(column))->addWidget(card);
    column->layout()->setContentsMargins(8, 10, 8, 10);
    column->resize(width, 0);
    column->hide();
    // It goes with its button, which still looks at it after a click.
    sideToggle_ = new QAction(title, column);
    sideToggle_->setObjectName("sideColumn");
    sideToggle_->setCheckable(true);
    sideToggle_->setToolTip(tr("Show or hide this column"));
    connect(sideToggle_, &QAction::toggled, this,
            [this, column](bool shown) { window_.setSideColumn(shown ? column : nullptr); });
    auto* button = new ActionButton(sideToggle_, "link");
    window_.designPane().addTool(button);
    widgets_.insert(widgets_.end(), {button, column});
}

void LessonStage::addOutline(const course::Outline& outline) {
    Card* card = makeOutlineCard(outline);
    window_.addCard(card);
    const auto showCode = [this, card](bool shown) {
        QSettings().setValue(readsPhpSetting, shown);
        Panels panels = panelsFor(session_);
        if (!shown) {
            panels.erase(Panel::Code);
        }
        card->setHidden(shown);
        window_.setPanels(panels);
    };
    card->addTool(makeButton("showCode", tr("Show the PHP"), "link", [showCode] { showCode(true); }));
    QPushButton* back = makeButton("showOutline", tr("In words"), "link", [showCode] { showCode(false); });
    window_.designPane().addTool(back);
    widgets_.insert(widgets_.end(), {back, card});
    showCode(QSettings().value(readsPhpSetting).toBool());
}

QWidget* LessonStage::makeBlocks() {
    auto* editor = new BlockEditor(session_, *session_.task().blocks);
    connect(editor, &BlockEditor::lineChosen, &window_.designPane().editor(), &CodeEditor::scrollToLine);
    return editor;
}

void LessonStage::addAnswerForm(const exercise::Assignment& assignment, QAction& editCast) {
    Surroundings surroundings{.start = session_.startingScenario(), .editCast = &editCast};
    if (session_.task().blocks) {
        surroundings.makeBlocks = [this] { return makeBlocks(); };
    }
    auto* form = new ExerciseForm(window_.document(), assignment, std::move(surroundings));
    connect(&session_, &TaskSession::draftReplaced, form, [this, form] {
        if (const auto read = form->setAnswerText(session_.draft().answer); !read) {
            session_.putAside(course::Occasion::Reset);
            window_.showError(read.error());
        }
    });
    connect(&form->desk(), &Desk::edited, this, [this, form] { session_.setAnswer(form->answerText()); });
    connect(&form->desk(), &Desk::parkingDesign, &session_, &TaskSession::rememberBlocks);
    connect(form, &ExerciseForm::solutionShown, &session_, &TaskSession::markSolutionShown);
    connect(form, &ExerciseForm::graded, this, [this](bool passes) {
        if (passes && !session_.isDone()) {
            session_.markDone();
        }
    });
    // A built-in design may be the unsafe alternative, but must not replace the student's own by a slip.
    connect(form, &ExerciseForm::partShown, this, [this, form] {
        Panels panels = panelsFor(session_);
        panels.erase(Panel::Designs);
        if (form->desk().holdsUnsafe() && !form->desk().showsSolution()) {
            panels.insert(Panel::Designs);
        }
        window_.setPanels(panels);
    });
    addSideColumn(tr("Answer form"), form, 380);
}

} // namespace idemlab::ui
