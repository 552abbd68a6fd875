#include "ui/staging/staging_actions.h"

#include "core/editing/faults.h"
#include "core/trace/terms.h"
#include "ui/staging/cast_dialog.h"
#include "ui/theme/widgets.h"
#include "ui/timeline/timeline_view.h"

#include <QInputDialog>
#include <QMenu>

#include <ranges>
#include <unordered_set>

namespace idemlab::ui {
namespace {

using editing::Aim;
using editing::Edit;
using editing::Run;

constexpr std::int64_t hour = 3600;
constexpr std::size_t mostListedInMenu = 9;

/// An edit that makes sense only for a selected step.
template <typename Change>
auto onStep(Change change) {
    return [change](const Run& run, Aim aim) -> Expected<Edit> {
        return aim ? change(run, *aim) : fail(translate("Editing", "Select a step first.").text());
    };
}

} // namespace

StagingActions::StagingActions(Document& document, QWidget& window)
    : QObject(&window), document_(document), window_(window),
      clear_(makeAction(this, "clear", tr("C&lear the staging"), {},
                        [this] {
                            document_.stage(tr("Clear the staging"), [](const Run& run) {
                                Edit edit{run.scenario};
                                edit.scenario.stage.clear();
                                edit.scenario.bookmarks.clear();
                                return edit;
                            });
                        })),
      editCast_(makeAction(this, "cast", tr("Clients and &provider…"), tr("Ctrl+L"),
                           [this] { (new CastDialog(document_, castLimits_, &window_))->open(); })),
      clientView_(makeAction(this, "clientView", tr("See only what a &client sees"), Qt::Key_V,
                             [this] { nextClientView(); })),
      why_(makeAction(this, "why", tr("&Why did this happen?"), {}, [this] { explain(); })) {
    editCast_->setIconText(tr("Edit…"));
    editCast_->setToolTip(tr("Add and edit clients, their keys, retries and requests"));
    clientView_->setIconText(tr("View"));
    clientView_->setToolTip(tr("See only what one client can see; again for the next"));
    clientView_->setCheckable(true);
    why_->setShortcuts({Qt::Key_W, Qt::Key_Question});
    addFaults();
    addOrdering();
    connect(&document, &Document::changed, this, &StagingActions::refresh);
    connect(&document.player(), &Player::changed, this, &StagingActions::refresh);
    refresh();
}

QAction* StagingActions::addEdit(const char* name, const QString& text, const QKeySequence& key,
                                 const QString& tip, AimedEdit edit, Document::Follow follow) {
    QAction* action = makeAction(this, name, text, key, [this, text, edit, follow] {
        document_.stage(
            QString(text).remove('&'), [&](const Run& run) { return edit(run, document_.aim()); }, follow);
    });
    action->setIconText(QString(text).remove('&'));
    action->setToolTip(tip);
    action->setAutoRepeat(follow == Document::Follow::Always);
    edits_[action] = std::move(edit);
    return action;
}

void StagingActions::addFaults() {
    drop_ = addEdit("drop", tr("&Drop reply"), Qt::Key_D, tr("Lose the selected message, or the next reply"),
                    editing::drop);
    crash_ =
        addEdit("crash", tr("&Crash"), Qt::Key_C,
                tr("Kill the selected worker, or one that has just reached the provider"), editing::crash);
    faults_ = {addEdit("race", tr("&Race"), Qt::Key_R,
                       tr("A second client sends the same key at the same moment"), editing::race),
               drop_,
               addEdit("retry", tr("Re&try"), Qt::Key_T, tr("The client gives up waiting and sends again"),
                       editing::retry),
               addEdit("reuse", tr("Reuse &key"), Qt::Key_K, tr("Send another amount under the same key"),
                       editing::reuseKey),
               crash_,
               addEdit("jump", tr("&Jump clock"), Qt::Key_E,
                       tr("25 hours pass, and expired records are swept"),
                       [](const Run& run, Aim aim) { return editing::jump(run, aim, 25 * hour); })};
    duplicate_ = addEdit("duplicate", tr("D&uplicate message"), Qt::Key_U,
                         tr("The network delivers it twice"), editing::duplicate);
}

void StagingActions::addOrdering() {
    const auto moved = [](int by) {
        return onStep(
            [by](const Run& run, std::size_t step) { return editing::moveStep(run, step, step + by); });
    };
    const auto advanced = onStep([](const Run& run, std::size_t step) -> Expected<Edit> {
        const std::string& attempt = run.trace.events[step].attempt;
        return attempt.empty() ? fail(tr("Select one of a worker's steps.").toStdString())
                               : editing::stepWorker(run, attempt, step + 1);
    });
    constexpr auto always = Document::Follow::Always;
    ordering_ = {addEdit("advance", tr("Advance this &worker"), Qt::Key_Return, {}, advanced, always),
                 addEdit("earlier", tr("Move &earlier"), Qt::ALT | Qt::Key_Up, {}, moved(-1), always),
                 addEdit("later", tr("M&ove later"), Qt::ALT | Qt::Key_Down, {}, moved(1), always),
                 addEdit("remove", tr("Remo&ve from the staging"), QKeySequence::Delete, {},
                         onStep(editing::removeDirection))};
}

void StagingActions::attach(TimelineView& view) {
    const QList<QAction*> keyed = faults_ + ordering_ + QList{duplicate_, clientView_, why_};
    for (QAction* action : keyed) {
        action->setShortcutContext(Qt::WidgetShortcut);
    }
    view.addActions(keyed);
    view.setEditable(editable_);
    connect(this, &StagingActions::editableChanged, &view, &TimelineView::setEditable);
    connect(&view, &TimelineView::clientClicked, this, &StagingActions::send);
    connect(&view, &TimelineView::workerClicked, this, &StagingActions::advance);
    connect(&view, &TimelineView::moveRequested, this, [this](std::size_t step, std::size_t place) {
        document_.stage(
            tr("Move step"), [&](const Run& run) { return editing::moveStep(run, step, place); },
            Document::Follow::Always);
    });
    connect(&view, &TimelineView::menuRequested, this, [this, &view](const QPoint& position) {
        auto* menu = new QMenu(&view);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        fill(*menu, true);
        menu->popup(position);
    });
}

void StagingActions::setAllowed(bool allowed) {
    allowed_ = allowed;
    refresh();
}

void StagingActions::setCastLimits(CastLimits limits) {
    castLimits_ = std::move(limits);
    refresh();
}

void StagingActions::fill(QMenu& menu, bool onlyPossible) {
    const auto addEdits = [&](const QList<QAction*>& actions) {
        for (QAction* action : actions) {
            const Run run{document_.scenario(), document_.player().trace()};
            if (!onlyPossible || (editable_ && edits_[action](run, document_.aim()))) {
                action->setShortcutVisibleInContextMenu(true);
                menu.addAction(action);
            }
        }
    };
    const auto addSubmenu = [&](const QString& title, void (StagingActions::*fillSubmenu)(QMenu&)) {
        QMenu* submenu = menu.addMenu(title);
        submenu->setEnabled(editable_);
        connect(this, &StagingActions::editableChanged, submenu, &QMenu::setEnabled);
        connect(submenu, &QMenu::aboutToShow, this, [this, submenu, fillSubmenu] {
            submenu->clear();
            (this->*fillSubmenu)(*submenu);
        });
    };
    addEdits(faults_ + QList{duplicate_});
    addSubmenu(tr("Jump clock &by"), &StagingActions::fillClock);
    addSubmenu(tr("&Store"), &StagingActions::fillStore);
    menu.addSeparator();
    addSubmenu(tr("&Next to move"), &StagingActions::fillAdvance);
    addEdits(ordering_);
    menu.addSeparator();
    why_->setShortcutVisibleInContextMenu(true);
    menu.addActions(onlyPossible ? QList{why_} : QList{clear_, editCast_});
}

void StagingActions::fillAdvance(QMenu& menu) {
    Playback playback(document_.player().trace());
    const Snapshot& snapshot = playback.seek(stepsPlayed());
    std::unordered_set<std::string_view> open;
    for (const Event& event : document_.player().trace().events | std::views::drop(stepsPlayed())) {
        if (event.kind != EventKind::Note) {
            open.insert(event.attempt);
        }
    }
    for (const AttemptView& attempt : snapshot.attempts) {
        if (open.contains(attempt.name) && std::cmp_less(menu.actions().size(), mostListedInMenu)) {
            menu.addAction(tr("%1 takes a step").arg(plainCaption(qt(attempt.name))), this,
                           [this, name = attempt.name] { advance(name); });
        }
    }
    for (const ClientView& client : snapshot.clients | std::views::take(mostListedInMenu)) {
        menu.addAction(tr("%1 sends").arg(plainCaption(qt(client.name))), this,
                       [this, name = client.name] { send(name); });
    }
}

void StagingActions::fillClock(QMenu& menu) {
    const auto jumpBy = [this](std::optional<std::int64_t> seconds) {
        document_.stage(tr("Jump clock"), [&](const Run& run) {
            return seconds > 0 ? editing::jump(run, document_.aim(), *seconds)
                               : fail(tr("Write a length of time such as 90s, 25h or 1d 12h.").toStdString());
        });
    };
    for (const std::int64_t seconds : {hour / 60, hour, 23 * hour, 25 * hour, 49 * hour}) {
        menu.addAction(qt(formatDuration(seconds)), this, [=] { jumpBy(seconds); });
    }
    menu.addAction(tr("&Other…"), this, [=, this] {
        const QString text =
            QInputDialog::getText(&window_, tr("Jump clock"), tr("How long, such as 90s or 1d 12h:"));
        if (!text.isEmpty()) {
            jumpBy(parseDuration(text.toStdString()));
        }
    });
}

void StagingActions::fillStore(QMenu& menu) {
    const std::pair<StoreHealth, QString> choices[]{{StoreHealth::Down, tr("Goes &down")},
                                                    {StoreHealth::ReadOnly, tr("Turns &read-only")},
                                                    {StoreHealth::Up, tr("Comes &up")}};
    for (const auto& choice : choices) {
        menu.addAction(choice.second, this, [this, health = choice.first] {
            document_.stage(tr("Change the store"),
                            [&](const Run& run) { return editing::setStore(run, document_.aim(), health); });
        });
    }
}

std::size_t StagingActions::stepsPlayed() const {
    const Player& player = document_.player();
    return player.atEnd() ? editing::playOutStart(player.trace()) : player.playhead();
}

void StagingActions::advance(const std::string& attempt) {
    document_.stage(
        tr("Advance worker"),
        [&](const Run& run) { return editing::stepWorker(run, attempt, stepsPlayed()); },
        Document::Follow::Always);
}

void StagingActions::send(const std::string& client) {
    document_.stage(
        tr("Send"), [&](const Run& run) { return editing::send(run, client, stepsPlayed()); },
        Document::Follow::Always);
}

void StagingActions::nextClientView() {
    Player& player = document_.player();
    const auto& clients = player.cast().clients();
    const std::size_t next = player.seenBy() ? player.cast().client(*player.seenBy()) + 1 : 0;
    player.setSeenBy(next < clients.size() ? std::optional(clients[next].name) : std::nullopt);
}

void StagingActions::explain() {
    Player& player = document_.player();
    std::size_t step = std::max<std::size_t>(player.playhead(), 1) - 1;
    if (player.atEnd()) {
        for (const auto& [property, brokenAt] : player.snapshot().brokenAt) {
            step = std::min(step, brokenAt);
        }
    }
    player.explain(step);
}

void StagingActions::refresh() {
    const Player& player = document_.player();
    const bool editable = allowed_ && !document_.isReadOnly() && document_.design();
    for (const auto& [action, edit] : edits_) {
        action->setEnabled(editable);
    }
    clear_->setEnabled(editable);
    editCast_->setEnabled(allowed_ && !document_.isReadOnly() && castLimits_.offersAnything());
    clientView_->setChecked(player.seenBy().has_value());
    why_->setEnabled(!player.concealed() && player.playhead() > 0);

    const Event* event = document_.aim() ? player.currentEvent() : nullptr;
    const bool hasMessage = event != nullptr && event->message && event->kind != EventKind::Drop;
    const QString message = hasMessage ? qt(termFor(*event->message)).replace('-', ' ') : QString();
    drop_->setText(hasMessage ? tr("&Drop this %1").arg(message) : tr("&Drop the next reply"));
    duplicate_->setText(tr("D&uplicate this %1").arg(hasMessage ? message : tr("request")));
    crash_->setText(event != nullptr && (event->nextLine > 0 || event->answer)
                        ? tr("&Crash %1 here").arg(plainCaption(qt(event->attempt)))
                        : tr("&Crash a worker"));
    if (std::exchange(editable_, editable) != editable) {
        Q_EMIT editableChanged(editable);
    }
}

} // namespace idemlab::ui
