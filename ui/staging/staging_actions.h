#pragma once

#include "ui/document/document.h"
#include "ui/staging/cast_limits.h"

class QAction;
class QMenu;

namespace idemlab::ui {

class TimelineView;

/// Everything that can be done to a run, as actions. Their single keys act on each attached timeline.
class StagingActions : public QObject {
    Q_OBJECT
public:
    StagingActions(Document& document, QWidget& window);

    /// Makes a timeline of the document's player editable by key, click, drag and menu.
    void attach(TimelineView& view);
    /// A lesson that shows no staging buttons also has no staging keys.
    void setAllowed(bool allowed);
    void setCastLimits(CastLimits limits);

    /// Race, drop, retry, reuse key, crash and jump.
    [[nodiscard]] const QList<QAction*>& faults() const { return faults_; }
    [[nodiscard]] QAction* editCast() const { return editCast_; }
    [[nodiscard]] QAction* clientView() const { return clientView_; }
    [[nodiscard]] QAction* why() const { return why_; }

    /// With `onlyPossible`, it leaves out what cannot happen at the selected step.
    void fill(QMenu& menu, bool onlyPossible);

Q_SIGNALS:
    /// Whether the run can be edited has changed.
    void editableChanged(bool editable);

private:
    using AimedEdit = std::function<Expected<editing::Edit>(const editing::Run&, editing::Aim)>;

    QAction* addEdit(const char* name, const QString& text, const QKeySequence& key, const QString& tip,
                     AimedEdit edit, Document::Follow follow = Document::Follow::UnlessAtEnd);
    void addFaults();
    void addOrdering();
    void fillAdvance(QMenu& menu);
    void fillClock(QMenu& menu);
    void fillStore(QMenu& menu);
    void advance(const std::string& attempt);
    void send(const std::string& client);
    [[nodiscard]] std::size_t stepsPlayed() const;
    void nextClientView();
    void explain();
    void refresh();

    Document& document_;
    QWidget& window_;
    std::map<QAction*, AimedEdit> edits_;
    QList<QAction*> faults_;
    QList<QAction*> ordering_;
    QAction* drop_ = nullptr;
    QAction* crash_ = nullptr;
    QAction* duplicate_ = nullptr;
    QAction* clear_;
    QAction* editCast_;
    QAction* clientView_;
    QAction* why_;
    CastLimits castLimits_;
    bool allowed_ = true;
    bool editable_ = true;
};

} // namespace idemlab::ui
