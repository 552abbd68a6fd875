#include "ui/compare/side_by_side.h"

#include "core/compare/difference.h"
#include "core/compare/matrix.h"
#include "core/sim/simulate.h"
#include "ui/staging/pickers.h"
#include "ui/theme/widgets.h"
#include "ui/timeline/timeline_view.h"
#include "ui/timeline/transport_bar.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QListView>
#include <QScopedValueRollback>

namespace idemlab::ui {

SideBySide::SideBySide()
    : toDifference_(
          makeAction(this, "difference", {}, {}, [this] { longer_.setPlayhead(*difference_ + 1); })) {
    auto* both = new QHBoxLayout;
    both->setContentsMargins(10, 10, 10, 10);
    both->setSpacing(10);
    both->addWidget(makeSide(sides_[0], "left", tr("Left")), 1);
    both->addWidget(makeSide(sides_[1], "right", tr("Right")), 1);
    auto* transport = new TransportBar(longer_);
    transport->replaceSentence(new ActionButton(toDifference_));
    sides_[0].timeline->pairWith(*sides_[1].timeline);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(both, 1);
    column->addWidget(horizontalRule());
    column->addWidget(transport);
    setFocusProxy(sides_[0].timeline);
    connect(&longer_, &Player::changed, this, [this] { movePlayheads(longer_); });
}

SideBySide::~SideBySide() {
    // The views refer to the players, which are members.
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

QWidget* SideBySide::makeSide(Side& side, const QString& name, const QString& title) {
    side.design = new QComboBox;
    side.design->setView(new QListView);
    side.design->setFocusPolicy(Qt::TabFocus);
    side.database = makeDatabaseList();
    side.summary = readableLabel();
    side.sentence = new FittedText(name + "Sentence", Qt::AlignTop);
    side.timeline = new TimelineView(side.player);
    const std::tuple<QWidget*, const char*, QString> parts[]{{side.design, "Design", tr("%1 design")},
                                                             {side.database, "Database", tr("%1 database")},
                                                             {side.timeline, "Timeline", tr("%1 timeline")}};
    for (const auto& [widget, suffix, spoken] : parts) {
        widget->setObjectName(name + suffix);
        widget->setAccessibleName(spoken.arg(title));
    }
    side.summary->setObjectName(name + "Summary");
    side.sentence->setFixedHeight(40);
    auto* pickers = new QHBoxLayout;
    pickers->addWidget(side.design, 2);
    pickers->addWidget(side.database, 3);
    auto* card = new Card({});
    card->body().setSpacing(6);
    card->body().addLayout(pickers);
    card->body().addWidget(side.summary);
    card->body().addWidget(side.timeline, 1);
    card->body().addWidget(horizontalRule());
    card->body().addWidget(side.sentence);
    connect(side.design, &QComboBox::activated, this, &SideBySide::play);
    connect(side.database, &QComboBox::activated, this, &SideBySide::play);
    connect(&side.player, &Player::changed, this, [this, &side] {
        side.sentence->setSentence(side.player.sentence());
        movePlayheads(side.player);
    });
    return card;
}

void SideBySide::compare(const Document& document) {
    scenario_ = document.scenario();
    candidates_ = candidatesFor(document);
    for (Side& side : sides_) {
        side.design->clear();
        for (const Candidate& candidate : candidates_) {
            side.design->addItem(candidate.title);
        }
        side.database->setCurrentIndex(static_cast<int>(scenario_.database));
    }
    const int own = sides_[0].design->findText(document.designTitle());
    const int complete = static_cast<int>(builtInDesigns().size()) - 1;
    sides_[0].design->setCurrentIndex(std::max(own, 0));
    sides_[1].design->setCurrentIndex(own == complete ? 0 : complete);
    play();
}

void SideBySide::play() {
    const QScopedValueRollback moving(moving_, true);
    for (Side& side : sides_) {
        scenario_.database = static_cast<DatabaseKind>(side.database->currentIndex());
        const auto trace = simulate(scenario_, *candidates_[side.design->currentIndex()].design);
        side.player.show(std::make_shared<Trace>(trace.value_or(Trace())));
        const Summary summary = summariseRun(side.player.trace());
        const bool good = trace && summary.broken.empty();
        side.summary->setText(trace ? verdictOf(summary) + " · " + qt(summary.effectsText())
                                    : "✗ " + qt(trace.error().message));
        setLook(side.summary, good ? "good" : "bad");
    }
    difference_ = firstDifference(sides_[0].player.trace(), sides_[1].player.trace());
    toDifference_->setEnabled(difference_.has_value());
    toDifference_->setText(difference_ ? tr("First difference: step %1").arg(*difference_ + 1)
                                       : tr("The runs are alike"));
    for (const Side& side : sides_) {
        side.timeline->setDivider(difference_, tr("first difference"));
    }
    longer_.show(std::ranges::max_element(sides_, {}, [](const Side& side) {
                     return side.player.lastPosition();
                 })->player.sharedTrace());
}

void SideBySide::movePlayheads(const Player& leader) {
    if (moving_) {
        return;
    }
    const QScopedValueRollback moving(moving_, true);
    for (Player* player : {&longer_, &sides_[0].player, &sides_[1].player}) {
        player->setPlayhead(leader.playhead());
    }
}

} // namespace idemlab::ui
