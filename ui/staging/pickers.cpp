#include "ui/staging/pickers.h"

#include "ui/theme/widgets.h"

#include <QEvent>
#include <QListView>

namespace idemlab::ui {
namespace {

/// The Enter that picks an item closes the list at once, and must not go on to the timeline as a shortcut.
class PickerList : public QListView {
public:
    /// Call it once the list is in its box, so that it sees each key before the box does.
    void keepKeys() { installEventFilter(this); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (watched == this && event->type() == QEvent::ShortcutOverride) {
            event->accept();
        }
        return watched != this && QListView::eventFilter(watched, event);
    }
};

void makeCompact(QComboBox& list, const char* name, const QString& title) {
    list.setObjectName(name);
    list.setAccessibleName(title);
    list.setToolTip(title);
    // The focus stays on the timeline, where the single keys act.
    list.setFocusPolicy(Qt::TabFocus);
    auto* items = new PickerList;
    list.setView(items);
    items->keepKeys();
    list.view()->setMinimumWidth(230);
    list.setMinimumWidth(110);
}

} // namespace

QComboBox* makeDatabaseList() {
    auto* list = new QComboBox;
    makeCompact(*list, "database", DesignPicker::tr("Database"));
    for (const DatabaseKind kind : allOf<DatabaseKind>()) {
        list->addItem(qt(titleOf(kind)));
    }
    return list;
}

QComboBox* makeDatabasePicker(Document& document) {
    QComboBox* list = makeDatabaseList();
    const auto refresh = [list, &document] {
        list->setEnabled(!document.isReadOnly());
        list->setCurrentIndex(static_cast<int>(document.isReadOnly() ? document.player().trace().database
                                                                     : document.scenario().database));
    };
    QObject::connect(&document, &Document::changed, list, refresh);
    QObject::connect(list, &QComboBox::activated, &document,
                     [&document](int index) { document.setDatabase(static_cast<DatabaseKind>(index)); });
    refresh();
    return list;
}

DesignPicker::DesignPicker(Document& document) : document_(document) {
    makeCompact(*this, "design", tr("Design"));
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(11);
    for (const BuiltIn& design : builtInDesigns()) {
        addItem(qt(design.name));
        setItemData(count() - 1, plainTip(qt(design.summary)), Qt::ToolTipRole);
    }
    connect(&document, &Document::closing, this, [this] { own_.reset(); });
    connect(&document, &Document::changed, this, &DesignPicker::refresh);
    connect(this, &QComboBox::activated, this, &DesignPicker::choose);
    refresh();
}

void DesignPicker::refresh() {
    const auto builtIns = static_cast<int>(builtInDesigns().size());
    const Scenario& scenario = document_.scenario();
    int index = findText(document_.designTitle());
    setEnabled(!document_.isReadOnly());
    if (index < 0 || index == builtIns) {
        own_ = document_.isReadOnly() ? own_ : Own{scenario.design, scenario.designSource};
        index = builtIns;
        if (count() == builtIns) {
            addItem({});
        }
        setItemText(index, document_.designTitle());
    } else if (!own_) {
        removeItem(builtIns);
    }
    setCurrentIndex(index);
}

void DesignPicker::choose(int index) {
    const bool builtIn = std::cmp_less(index, builtInDesigns().size());
    Scenario next = document_.scenario();
    next.design = builtIn ? builtInDesigns()[index].name : own_->name;
    next.designSource = builtIn ? std::nullopt : own_->source;
    document_.change(std::move(next), tr("Change design"));
}

} // namespace idemlab::ui
