#include "ui/grading/marking_pane.h"

#include <QApplication>
#include <QLabel>
#include <QLineEdit>

namespace idemlab::ui {
namespace {

constexpr std::size_t longestExplanationShown = 8000;

/// Takes only what is, or is on its way to being, a score from 0 to `most`. A comma is a decimal point too.
class ScoreValidator : public QValidator {
public:
    ScoreValidator(double most, QObject* parent) : QValidator(parent), most_(most) {}

    State validate(QString& text, int& /*position*/) const override {
        static const QRegularExpression number(R"(^\d{0,4}(\.\d{0,2})?$)");
        text.replace(',', '.');
        return number.match(text).hasMatch() && text.toDouble() <= most_ ? Acceptable : Invalid;
    }

private:
    double most_;
};

QLabel* passage(const std::string& text, const char* name, const char* look) {
    QLabel* label = readableLabel(qt(shortened(trimmed(text), longestExplanationShown)), look);
    label->setObjectName(name);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

} // namespace

MarkingPane::MarkingPane() : Pile(6) {
    add(wrappedLabel(tr("Choose a student to see their feedback and their failing run."), "muted"));
}

void MarkingPane::present(const exercise::Assignment& assignment, const grading::Standing& standing) {
    const grading::Result& result = *standing.result;
    // A box that is hidden hands its focus down the column, which would scroll to the bottom.
    if (isAncestorOf(QApplication::focusWidget())) {
        setFocus();
    }
    clear();
    add(passage(result.name, "student", "title"));
    Scenario start = assignment.start;
    start.design = "design.php";
    start.designSource = result.design;
    QPushButton* read = makeButton("readDesign", tr("Read the design"), "link",
                                   [this, start] { Q_EMIT designWanted(start); });
    addRow({passage(pathText(pathFromText(result.file).filename()), "studentFile", "muted"), read});
    read->setVisible(!trimmed(result.design).empty());
    if (!result.error.empty()) {
        add(passage(result.error, "studentError", "error"));
    }
    if (!standing.flags.empty()) {
        add(readableLabel("⚑ " + joined(standing.flags), "notice"));
    }
    if (const exercise::PartGrade* const explanation = result.grade.find(exercise::Part::Explanation)) {
        addPart(standing, *explanation);
        if (!result.explanation.empty()) {
            add(passage(result.explanation, "theirExplanation", ""));
            add(passage(assignment.key
                            ? tr("Model answer: ").toStdString() + assignment.key->solution.explanation
                            : "",
                        "modelExplanation", "muted"));
        }
    }
    for (const exercise::PartGrade& part : result.grade.parts) {
        if (part.part != exercise::Part::Explanation) {
            addPart(standing, part);
        }
    }
    addComment(standing);
}

void MarkingPane::addPart(const grading::Standing& standing, const exercise::PartGrade& part) {
    const QString title = qt(exercise::titleOf(part.part));
    auto* score =
        new QLineEdit(standing.isMarked(part.part) ? qt(grading::scoreText(standing, part.part)) : "");
    score->setObjectName("mark:" + qt(nameOf(part.part)));
    score->setAccessibleName(tr("Your score for %1").arg(title));
    score->setToolTip(tr("Type a score to override the program's. Empty the box to go back to it."));
    score->setPlaceholderText(part.open ? "?" : QString::number(part.score));
    score->setValidator(new ScoreValidator(part.maxScore, score));
    score->setAlignment(Qt::AlignRight);
    score->setFixedWidth(54);
    connect(score, &QLineEdit::textEdited, this,
            [this, student = standing.result->identity(), digest = standing.result->digest,
             which = part.part](const QString& text) {
                Q_EMIT marked(student, digest, [&](grading::Mark& mark) {
                    mark.scores.erase(which);
                    if (!text.isEmpty()) {
                        mark.scores[which] = text.toDouble();
                    }
                });
            });
    if (part.part == exercise::Part::Explanation) {
        connect(score, &QLineEdit::returnPressed, this, &MarkingPane::nextWanted);
    }
    add(horizontalRule());
    addRow(
        {plainLabel(title.toUpper(), "heading"), score, plainLabel(tr("of %1").arg(part.maxScore), "muted")});
    if (!part.earnedAll()) {
        addRemarks(*this, qt(nameOf(part.part)), part.remarks,
                   [this](const Scenario& run) { Q_EMIT runChosen(run); });
    }
}

void MarkingPane::addComment(const grading::Standing& standing) {
    auto* comment = new QLineEdit(qt(standing.comment));
    comment->setObjectName("comment");
    comment->setPlaceholderText(tr("A comment for the gradebook"));
    comment->setAccessibleName(comment->placeholderText());
    connect(
        comment, &QLineEdit::textEdited, this,
        [this, student = standing.result->identity(), digest = standing.result->digest](const QString& text) {
            Q_EMIT marked(student, digest, [&](grading::Mark& mark) { mark.comment = text.toStdString(); });
        });
    add(horizontalRule());
    add(comment);
}

void MarkingPane::focusExplanation() {
    // Earlier students' boxes may still await deletion, so the newest is the last.
    if (const auto boxes = findChildren<QLineEdit*>("mark:explanation"); !boxes.isEmpty()) {
        boxes.back()->setFocus();
        boxes.back()->selectAll();
    }
}

} // namespace idemlab::ui
