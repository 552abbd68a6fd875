#include "ui/exercise/pieces.h"

#include <QLabel>
#include <QWheelEvent>

namespace idemlab::ui {

Pile::Pile(int spacing) : column_(new QVBoxLayout(this)) {
    column_->setContentsMargins({});
    column_->setSpacing(spacing);
}

void Pile::addRow(std::initializer_list<QWidget*> widgets) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    for (QWidget* widget : widgets) {
        layout->addWidget(widget, layout->isEmpty() ? 1 : 0);
    }
    add(row);
}

void Pile::clear() {
    while (const std::unique_ptr<QLayoutItem> item{column_->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
}

QScrollArea* scrolling(QWidget* content) {
    auto* holder = new QWidget;
    auto* column = new QVBoxLayout(holder);
    column->setContentsMargins(0, 0, 2, 0);
    column->addWidget(content);
    column->addStretch(1);
    auto* area = new QScrollArea;
    area->setWidget(holder);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    holder->setAutoFillBackground(false);
    area->viewport()->setAutoFillBackground(false);
    return area;
}

QPushButton* makeButton(const QString& name, const QString& text, const char* look,
                        std::function<void()> run) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setFocusPolicy(Qt::TabFocus);
    setLook(button, look);
    QObject::connect(button, &QPushButton::clicked, button, std::move(run));
    return button;
}

ChoiceList::ChoiceList(const QString& name, const QString& spokenName, const QList<Item>& items,
                       const QVariant& current, const std::function<void(const QVariant&)>& choose) {
    setObjectName(name);
    setAccessibleName(spokenName);
    setFocusPolicy(Qt::StrongFocus);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setFixedWidth(pixels);
    setMaxVisibleItems(20);
    for (const Item& item : items) {
        addItem(item.text, item.data);
    }
    if (current.isValid() && findData(current) < 0) {
        addItem(current.toString(), current);
    }
    setCurrentIndex(current.isValid() ? findData(current) : 0);
    connect(this, &QComboBox::activated, this, [this, choose](int index) { choose(itemData(index)); });
}

void ChoiceList::wheelEvent(QWheelEvent* event) {
    event->ignore();
}

void addRemarks(Pile& pile, const QString& name, const std::vector<exercise::Remark>& remarks,
                const std::function<void(const Scenario&)>& open) {
    int number = 0;
    for (const exercise::Remark& remark : remarks) {
        const QString id = QString("%1:%2").arg(name).arg(++number);
        QLabel* text = readableLabel(qt(remark.mark()) + " " + qt(shortened(remark.text, 600)),
                                     remark.good        ? "good"
                                     : remark.undecided ? "muted"
                                                        : "error");
        text->setObjectName(id + ":text");
        if (!remark.run || remark.good) {
            pile.add(text);
            continue;
        }
        QPushButton* link =
            makeButton(id, QObject::tr("Open run"), "link", [open, run = *remark.run] { open(run); });
        link->setAccessibleDescription(text->text());
        pile.addRow({text, link});
    }
}

QString pointsText(double score, double maxScore) {
    return QString("%1/%2").arg(score).arg(maxScore);
}

QString shortTitleOf(exercise::Part part) {
    const QStringList titles{QObject::tr("Outcome"), QObject::tr("Design"), QObject::tr("Unsafe"),
                             QObject::tr("Checks"), QObject::tr("Explain")};
    return titles.at(static_cast<int>(part));
}

} // namespace idemlab::ui
