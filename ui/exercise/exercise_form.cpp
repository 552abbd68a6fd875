#include "ui/exercise/exercise_form.h"

#include "ui/exercise/pages.h"

#include <QEvent>
#include <QLabel>

#include <algorithm>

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

ExerciseForm::ExerciseForm(Document& document, exercise::Assignment assignment)
    : Card(tr("Your answer")), desk_(document, std::move(assignment)), page_(new Pile),
      feedback_(new Pile(4)), feedbackArea_(scrolling(feedback_)), total_(wrappedLabel({}, "muted")) {
    setObjectName("exerciseForm");
    setMinimumWidth(340);
    body().setSpacing(6);
    if (desk_.assignment().key) {
        QPushButton* solution = makeButton("workedSolution", {}, "link", [this] {
            desk_.showSolution(!desk_.showsSolution());
            if (desk_.showsSolution()) {
                Q_EMIT solutionShown();
            }
        });
        solution->setToolTip(tr("Your answer is kept. Your hand-in will say that you looked."));
        connect(&desk_, &Desk::reshaped, solution, [this, solution] {
            solution->setText(desk_.showsSolution() ? tr("Back to my answer") : tr("Show solution"));
            setTitle(desk_.showsSolution() ? tr("Worked solution") : tr("Your answer"));
        });
        addTool(solution);
    }
    addTabs();
    body().addWidget(scrolling(page_), 1);
    body().addWidget(horizontalRule());
    body().addWidget(feedbackArea_);
    new FeedbackFitter(*feedbackArea_, *this);
    total_->setObjectName("total");
    body().addWidget(total_);

    connect(&desk_, &Desk::edited, this, &ExerciseForm::changed);
    connect(&desk_, &Desk::edited, this, &ExerciseForm::grade);
    connect(&desk_, &Desk::reshaped, this, [this] {
        showPart(part_);
        grade();
    });
    part_ = tabs_.begin()->first;
    desk_.load({});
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
            QPushButton* tab = makeButton("part:" + qt(nameOf(part)), shortTitleOf(part) + "\n", "",
                                          [this, part] { showPart(part); });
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
    return answer.map([this](const exercise::Answer& read) { desk_.load(read); });
}

void ExerciseForm::showPart(Part part) {
    static constexpr std::array fillers{fillOutcomePage, fillDesignPage, fillUnsafePage, fillChecksPage,
                                        fillExplanationPage};
    part_ = part;
    for (const auto& [each, tab] : tabs_) {
        tab->setChecked(each == part);
    }
    if (page_->isAncestorOf(window()->focusWidget())) {
        tabs_.at(part)->setFocus();
    }
    page_->clear();
    if (part == tabs_.begin()->first) {
        page_->add(wrappedLabel(qt(desk_.assignment().task)));
    }
    fillers.at(static_cast<std::size_t>(part))(*page_, desk_);
    showGrade();
}

void ExerciseForm::grade() {
    total_->setText(tr("Checking…"));
    job_.start([this, answer = desk_.shown()](const std::stop_token& stop) {
        return [this, result = exercise::gradeAnswer(desk_.assignment(), answer, stop)] {
            grade_ = result;
            showGrade();
            double judged = 0;
            for (const exercise::PartGrade& part : grade_.parts) {
                judged += part.open || part.part == Part::Explanation ? 0 : part.maxScore;
            }
            total_->setText(tr("%1 of %2 points.").arg(grade_.score()).arg(judged) +
                            (judged < grade_.maxScore()
                                 ? tr(" Your instructor gives the other %1.").arg(grade_.maxScore() - judged)
                                 : ""));
            if (!desk_.showsSolution()) {
                Q_EMIT graded(grade_.passes());
            }
        };
    });
}

bool ExerciseForm::isBegun(Part part) const {
    const exercise::Answer& answer = desk_.shown();
    const std::array begun{!answer.outcomes.empty(), !answer.design.empty(), answer.unsafe.has_value(),
                           !answer.checks.empty(), !trimmed(answer.explanation).empty()};
    return begun.at(static_cast<std::size_t>(part));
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
        if (part.part == part_ && isBegun(part_)) {
            addRemarks(*feedback_, "remark", part.remarks, [this](const Scenario& run) { desk_.open(run); });
        }
    }
    feedbackArea_->setHidden(feedback_->layout()->count() == 0);
}

} // namespace idemlab::ui
