#include "ui/editor/design_pane.h"

#include "ui/editor/code_editor.h"
#include "ui/editor/vocabulary.h"
#include "ui/panels/contents.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QScrollBar>
#include <QTextBlock>
#include <QTimer>

namespace idemlab::ui {

namespace {

/// The first error that ended a request, which otherwise shows only as a 500 and in the log.
QString firstErrorOfRun(const Trace& trace) {
    for (std::size_t step = 0; step < trace.events.size(); ++step) {
        const auto& logs = trace.events[step].logs;
        if (const auto log = std::ranges::find(logs, LogLevel::Error, &LogLine::level); log != logs.end()) {
            return DesignPane::tr("! Line %1 fails at step %2: %3")
                .arg(log->line)
                .arg(step + 1)
                .arg(qt(shortened(log->text, 200)));
        }
    }
    return {};
}

} // namespace

std::function<void()> followPlayer(CodeEditor& editor, Player& player, std::function<bool()> valid) {
    auto follow = [&editor, &player, valid = std::move(valid)] {
        const bool shown = valid() && !player.seenBy();
        std::vector<WorkerMarker> markers;
        for (const AttemptView& attempt : player.snapshot().attempts) {
            if (shown && attempt.line > 0) {
                markers.push_back({attempt.line, player.cast().client(attempt.client)});
            }
        }
        editor.setMarkers(std::move(markers));
        const Event* event = player.currentEvent();
        editor.setCurrentLine(!shown || event == nullptr ? 0
                              : event->line > 0          ? event->line
                                                         : event->nextLine);
    };
    QObject::connect(&player, &Player::changed, &editor, follow);
    return follow;
}

DesignPane::DesignPane(Document& document)
    : Card({}), document_(document), editor_(new CodeEditor), insert_(new QAction(tr("Insert a step"), this)),
      error_(readableLabel({}, "error")), variablesRule_(horizontalRule()),
      variablesHeading_(plainLabel({}, "heading")), variables_(new CellTable(tr("Variables"), 4, 4)) {
    auto* menu = new QMenu(this);
    for (const Snippet& snippet : snippets()) {
        menu->addAction(snippet.title, this, [this, code = snippet.code] { editor_->insertLines(code); });
    }
    insert_->setObjectName("snippets");
    insert_->setMenu(menu);
    addTool(new ActionButton(insert_, "link"));
    error_->setObjectName("designError");
    error_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    variables_->setObjectName("variables");
    variables_->setTextFont(codeFont(11));
    variables_->setEmptyText(tr("Select one of a worker's steps."));
    body().setContentsMargins(10, 8, 6, 8);
    // The editor makes room for an error, so that a lesson's feedback above it need not.
    editor_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    editor_->setMinimumHeight(90);
    body().addWidget(editor_, 1);
    body().addWidget(error_);
    body().addWidget(variablesRule_);
    body().addWidget(variablesHeading_);
    body().addWidget(variables_);

    followPlayhead_ = followPlayer(*editor_, document.player(), [this] {
        return !document_.error() && editor_->code().toStdString() == document_.designText();
    });
    connect(editor_, &CodeEditor::edited, this,
            [this] { document_.setDesignText(editor_->code().toStdString()); });
    connect(&document, &Document::changed, this, &DesignPane::refresh);
    connect(&document.player(), &Player::traceChanged, this, [this, concealed = false]() mutable {
        if (concealed != document_.player().concealed()) {
            concealed = !concealed;
            refresh();
        }
    });
    connect(&document, &Document::closing, this, [this] { shownPath_.clear(); });
    connect(&document.player(), &Player::changed, this, [this] {
        const Event* event = document_.player().currentEvent();
        variables_->setContent(Contents(document_.player()).variables());
        const bool any = !variables_->content().rows.empty();
        variablesHeading_->setText(any ? tr("VARIABLES OF %1").arg(qt(event->attempt)) : tr("VARIABLES"));
    });
    variablesHeading_->setText(tr("VARIABLES"));
    refresh();
}

QAction* DesignPane::addView(const QString& title, QWidget* view) {
    auto* toggle = new QAction(title, this);
    toggle->setCheckable(true);
    connect(toggle, &QAction::toggled, view, &QWidget::setVisible);
    addTool(new ActionButton(toggle, "link"));
    body().insertWidget(body().indexOf(editor_), view, 1);
    view->hide();
    return toggle;
}

void DesignPane::setLocked(bool locked) {
    locked_ = locked;
    refresh();
}

void DesignPane::setVariablesShown(bool shown) {
    for (QWidget* part : std::initializer_list<QWidget*>{variablesRule_, variablesHeading_, variables_}) {
        part->setVisible(shown);
    }
}

void DesignPane::refresh() {
    const auto& error = document_.error();
    setTitle(document_.designTitle());
    editor_->setCode(qt(document_.designText()));
    editor_->setReadOnly(locked_ || document_.isReadOnly());
    editor_->setError(error);
    insert_->setEnabled(!document_.isReadOnly());
    insert_->setVisible(!locked_);
    const bool isOwn = document_.scenario().designSource || isOnDisk(document_.designPath());
    if (error) {
        error_->setText(tr("✗ %1\nThe timeline shows the last run that worked.")
                            .arg(qt(shortened(error->describe(), 400))));
    } else {
        const bool told = isOwn && !editor_->isReadOnly() && !document_.player().concealed();
        error_->setText(told ? firstErrorOfRun(document_.player().trace()) : QString());
    }
    setLook(error_, error ? "error" : "notice");
    error_->setHidden(error_->text().isEmpty());
    if (std::exchange(shownPath_, document_.designPath()) != shownPath_) {
        QTimer::singleShot(0, this, &DesignPane::showHandler);
    }
    followPlayhead_();
}

void DesignPane::showHandler() {
    const QTextCursor handler = editor_->document()->find("function handle");
    if (editor_->currentLine() == 0 && !handler.isNull() && !editor_->hasFocus()) {
        QTextCursor body(handler.block());
        body.movePosition(QTextCursor::NextBlock, QTextCursor::MoveAnchor, 2);
        editor_->setTextCursor(body);
        editor_->verticalScrollBar()->setValue(editor_->verticalScrollBar()->value() +
                                               editor_->cursorRect(handler).top() - 4);
    }
}

} // namespace idemlab::ui
