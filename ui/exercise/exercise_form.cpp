#include "ui/exercise/exercise_form.h"

#include "ui/exercise/pages.h"
#include "ui/theme/announcer.h"

#include <QEvent>
#include <QLabel>
#include <QScrollBar>

#include <algorithm>
#include <ranges>

namespace idemlab::ui {
namespace {

using exercise::Part;

/// As tall as its content, up to a share of the form, so that feedback is always in view.
class FeedbackFitter : public QObject {
public:
    FeedbackFitter(QScrollArea& area, QWidget& form) : QObject(&area), area_(area), form_(form) {
        area.widget()->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::LayoutRequest || event->type() == QEvent::Resize) {
            area_.setFixedHeight(std::clamp(area_.widget()->heightForWidth(area_.viewport()->width()), 0,
                                            form_.height() * 3 / 10));
        }
        return false;
    }

private:
    QScrollArea& area_;
    QWidget& form_;
};

} // namespace

ExerciseForm::ExerciseForm(Document& document, exercise::Assignment assignment, Surroundings surroundings)
    : Card(tr("Your answer")), desk_(document, std::move(assignment), std::move(surroundings)),
      page_(new Pile), pageArea_(scrolling(page_)), feedback_(new Pile(4)),
      feedbackArea_(scrolling(feedback_)), total_(readableLabel({}, "muted")) {
    setObjectName("exerciseForm");
    setMinimumWidth(340);
    body().setSpacing(6);
    if (desk_.assignment().key) {
        QPushButton* solution = makeButton("workedSolution", {}, "link", [this] {
            desk_.showSolution(!desk_.showsSolution());
            Q_EMIT solutionShown();
        });
        solution->setToolTip(tr("Your answer is kept. Your hand-in will say that you looked."));
        connect(this, &ExerciseForm::partShown, solution, [this, solution] {
            solution->setText(desk_.showsSolution() ? tr("Back to my answer") : tr("Show solution"));
            setTitle(desk_.showsSolution() ? tr("Worked solution") : tr("Your answer"));
        });
        addTool(solution);
    }
    addTabs();
    body().addWidget(pageArea_, 1);
    body().addWidget(horizontalRule());
    body().addWidget(feedbackArea_);
    new FeedbackFitter(*feedbackArea_, *this);
    total_->setObjectName("total");
    QPushButton* back =
        makeButton("backToMine", tr("Back to my run"), "", [this] { desk_.document().leaveTrace(); });
    back->hide();
    connect(&document, &Document::changed, back,
            [this, back] { back->setVisible(desk_.document().isReadOnly() && !desk_.showsSolution()); });
    auto* footer = new Pile;
    footer->addRow({total_, back});
    body().addWidget(footer);

    connect(&desk_, &Desk::edited, this, &ExerciseForm::grade);
    connect(&desk_, &Desk::reshaped, this, [this] { showPart(part_); });
}

ExerciseForm::~ExerciseForm() {
    // The pages refer to the desk, which goes before the children do.
    delete page_;
}

void ExerciseForm::addTabs() {
    auto* row = new QHBoxLayout;
    row->setSpacing(3);
    for (const Part part : allOf<Part>()) {
        if (desk_.assignment().pointsFor(part) > 0) {
            QPushButton* tab =
                makeButton("part:" + qt(nameOf(part)), shortTitleOf(part) + "\n", "", [this, part] {
                    showPart(part);
                    pageArea_->verticalScrollBar()->setValue(0);
                });
            tab->setCheckable(true);
            tab->setToolTip(qt(exercise::titleOf(part)));
            tab->setStyleSheet("QPushButton { padding: 4px 0; font-size: 12px; }");
            tab->setMinimumWidth(1);
            row->addWidget(tab, 1);
            tabs_[part] = tab;
        }
    }
    body().addLayout(row);
}

std::string ExerciseForm::answerText() const {
    return exercise::writeAnswer(desk_.own());
}

Expected<void> ExerciseForm::setAnswerText(const std::string& text) {
    auto answer = text.empty() ? exercise::Answer() : exercise::parseAnswer(text, "the saved answer");
    desk_.load(answer.value_or(exercise::Answer()));
    showPart(desk_.holdsUnsafe() && tabs_.contains(Part::Unsafe) ? Part::Unsafe : tabs_.begin()->first);
    if (text.empty() && !desk_.designIsUntouched()) {
        Q_EMIT desk_.edited(); // a design from an earlier task is an answer already
    }
    grade();
    return answer.map([](const exercise::Answer&) {});
}

void ExerciseForm::showPart(Part part) {
    static constexpr std::array fillers{fillOutcomePage, fillDesignPage, fillUnsafePage, fillChecksPage,
                                        fillExplanationPage};
    part_ = part;
    for (const auto& [each, tab] : tabs_) {
        tab->setChecked(each == part);
    }
    // A ring left on another tab would look like a second choice.
    if (const QWidget* const focus = window()->focusWidget();
        page_->isAncestorOf(focus) || std::ranges::count(tabs_ | std::views::values, focus) > 0) {
        tabs_.at(part)->setFocus();
    }
    page_->clear();
    desk_.turnTo(part);
    fillers.at(static_cast<std::size_t>(part))(*page_, desk_);
    showGrade();
    Q_EMIT partShown();
}

void ExerciseForm::grade() {
    // The explanation's words are not the program's to judge.
    exercise::Answer answer = desk_.shown();
    answer.explanation = isBegun(Part::Explanation) ? "given" : "";
    if (std::exchange(graded_, answer) == answer) {
        return;
    }
    total_->setText(tr("Checking…"));
    setLook(total_, "muted");
    job_.start([this, answer](const std::stop_token& stop) {
        return [this, result = exercise::gradeAnswer(desk_.assignment(), answer, stop)] {
            grade_ = result;
            showGrade();
            showTotal();
            if (std::exchange(announcedTotal_, total_->text()) != total_->text()) {
                announce(*this, total_->text());
            }
            if (!desk_.showsSolution()) {
                Q_EMIT graded(grade_.passes() && !lacksExplanation());
            }
        };
    });
}

void ExerciseForm::showTotal() {
    double judged = 0;
    for (const exercise::PartGrade& part : grade_.parts) {
        judged += part.open || part.part == Part::Explanation ? 0 : part.maxScore;
    }
    const double left = grade_.maxScore() - judged;
    const QString rest = grade_.passes() && lacksExplanation() ? tr(" Now write the explanation.")
                         : left > 0 ? tr(" Your instructor marks %1 more.").arg(left)
                                    : "";
    total_->setText(tr("%1 of %2 points.").arg(grade_.score()).arg(judged) + rest);
    setLook(total_, grade_.passes() ? "good" : "muted");
}

bool ExerciseForm::isBegun(Part part) const {
    return part == Part::Implementation ? !desk_.designIsUntouched() : exercise::isGiven(desk_.shown(), part);
}

bool ExerciseForm::lacksExplanation() const {
    return tabs_.contains(Part::Explanation) && !isBegun(Part::Explanation);
}

void ExerciseForm::showGrade() {
    feedback_->clear();
    for (const exercise::PartGrade& part : grade_.parts) {
        const QString points = !isBegun(part.part) ? tr("to do")
                               : part.open
                                   ? tr("given")
                                   : (part.earnedAll() ? "✓ " : "") + pointsText(part.score, part.maxScore);
        QPushButton& tab = *tabs_.at(part.part);
        tab.setText(shortTitleOf(part.part) + "\n" + points);
        tab.setAccessibleName(qt(exercise::titleOf(part.part)) + ", " + points);
        if (part.part == part_ && (isBegun(part_) || part_ == Part::Implementation)) {
            addRemarks(*feedback_, "remark", part.remarks, [this](const Scenario& run) { desk_.open(run); });
        }
    }
    feedbackArea_->setHidden(feedback_->layout()->count() == 0);
}

} // namespace idemlab::ui
