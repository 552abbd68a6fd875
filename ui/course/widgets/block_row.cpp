#include "ui/course/widgets/block_row.h"

#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QMouseEvent>

namespace idemlab::ui {

BlockRow::BlockRow(const course::Block& block, course::Pick pick) : TileButton(qt(block.title)), pick_(pick) {
    setObjectName("block:" + qt(block.name));
    setCheckable(true);
    if (const QString code = qt(shortened(block.code.at(block.slot), 1500)); !code.isEmpty()) {
        setToolTip("<pre>" + code.toHtmlEscaped() + "</pre>");
    }
    row().setContentsMargins(6, 5, 4, 5);
    row().setSpacing(3);
    const auto addTool = [&](const char* name, const QString& sign, const QString& meaning, auto run) {
        auto* tool = tools_.emplace_back(new QPushButton(sign));
        tool->setObjectName(name + qt(block.name));
        tool->setAccessibleName(meaning + ": " + qt(block.title));
        tool->setToolTip(meaning);
        tool->setFocusPolicy(Qt::TabFocus);
        tool->setCursor(Qt::PointingHandCursor);
        tool->setFixedSize(22, 18);
        setLook(tool, "link");
        connect(tool, &QPushButton::clicked, this, run);
        row().addWidget(tool, 0, Qt::AlignTop);
    };
    if (pick == course::Pick::Ordered) {
        addTool("up:", "↑", tr("Move up"), [this] { Q_EMIT moveWanted(-1); });
        addTool("down:", "↓", tr("Move down"), [this] { Q_EMIT moveWanted(1); });
        addTool("remove:", "×", tr("Remove"), [this] { Q_EMIT removalWanted(); });
    }
}

void BlockRow::setPlace(std::optional<int> position, int count) {
    inUse_ = position.has_value();
    setChecked(inUse_);
    if (pick_ != course::Pick::Ordered) {
        setMark(pick_ == course::Pick::One ? (inUse_ ? "●" : "○") : (inUse_ ? "✓" : "□"),
                inUse_ ? "" : "muted", inUse_ ? tr("In the design") : tr("Left out"));
        return;
    }
    const int number = position.value_or(0) + 1;
    setMark(inUse_ ? QString::number(number) : "+", "muted",
            inUse_ ? tr("Step %1").arg(number) : tr("Add this step"));
    setCursor(inUse_ ? Qt::OpenHandCursor : Qt::PointingHandCursor);
    for (QPushButton* tool : tools_) {
        tool->setVisible(inUse_);
    }
    tools_[0]->setEnabled(number > 1);
    tools_[1]->setEnabled(number < count);
}

void BlockRow::mouseMoveEvent(QMouseEvent* event) {
    // Far enough into the next row that a taller one cannot make it swap straight back.
    constexpr int overshoot = 24;
    const int y = event->position().toPoint().y();
    if (pick_ == course::Pick::Ordered && inUse_ && (y < -overshoot || y > height() + overshoot)) {
        Q_EMIT moveWanted(y < 0 ? -1 : 1);
    }
    TileButton::mouseMoveEvent(event);
}

} // namespace idemlab::ui
