#include "ui/compare/compare_feature.h"

#include "ui/compare/matrix_view.h"
#include "ui/compare/side_by_side.h"
#include "ui/workbench/main_window.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QCoreApplication>
#include <QLabel>
#include <QMenu>
#include <QStackedWidget>

namespace idemlab::ui {
namespace {

class ComparePage : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(ComparePage)
public:
    explicit ComparePage(MainWindow& window)
        : QWidget(&window), window_(window), title_(plainLabel({}, "title")), views_(new QStackedWidget),
          sides_(new SideBySide), matrix_(new MatrixView(window.document())) {
        QAction* back = makeAction(this, "backToWorkbench", tr("← Workbench"), Qt::Key_Escape,
                                   [this] { window_.showWorkbench(); });
        addAction(back);
        auto* bar = new QWidget;
        auto* row = new QHBoxLayout(bar);
        setLook(bar, "bar");
        title_->setMinimumWidth(1);
        row->setContentsMargins(12, 6, 12, 8);
        row->addWidget(new ActionButton(back));
        row->addSpacing(8);
        row->addWidget(title_, 1);
        auto* group = new QActionGroup(this);
        const auto addView = [&](const char* name, const QString& text, QWidget* view) {
            QAction* tab = group->addAction(makeAction(this, name, text, {}, [this, view] {
                views_->setCurrentWidget(view);
                setFocusProxy(view);
                view->setFocus();
            }));
            tab->setCheckable(true);
            views_->addWidget(view);
            row->addWidget(new ActionButton(tab));
            return tab;
        };
        sidesTab_ = addView("sideBySide", tr("Side by side"), sides_);
        matrixTab_ = addView("matrixTab", tr("Matrix"), matrix_);
        connect(matrixTab_, &QAction::triggered, matrix_, &MatrixView::compare);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addWidget(bar);
        column->addWidget(horizontalRule());
        column->addWidget(views_, 1);
        connect(matrix_, &MatrixView::runOpened, &window, &MainWindow::showWorkbench);
        connect(matrix_, &MatrixView::failed, &window, &MainWindow::showError);
        // What is compared here would be out of date.
        connect(&window.document(), &Document::changed, this, [this] {
            if (window_.currentPage() == this) {
                window_.showWorkbench();
            }
        });
    }

    void open(bool onMatrix) {
        title_->setText(qt(shortened(window_.document().scenario().title, 90)).simplified());
        window_.showPage(this);
        sides_->compare(window_.document());
        (onMatrix ? matrixTab_ : sidesTab_)->trigger();
    }

private:
    MainWindow& window_;
    QLabel* title_;
    QStackedWidget* views_;
    SideBySide* sides_;
    MatrixView* matrix_;
    QAction* sidesTab_ = nullptr;
    QAction* matrixTab_ = nullptr;
};

} // namespace

void installCompare(MainWindow& window) {
    // Made on first use, to keep the start quick.
    const auto open = [&window, page = std::make_shared<ComparePage*>()](bool onMatrix) {
        *page = *page != nullptr ? *page : new ComparePage(window);
        (*page)->open(onMatrix);
    };
    QAction* compare = makeAction(&window, "compare", ComparePage::tr("&Compare"), ComparePage::tr("Ctrl+K"),
                                  [open] { open(false); });
    QAction* matrix = makeAction(&window, "openMatrix", ComparePage::tr("Matri&x of scenarios and designs"),
                                 ComparePage::tr("Ctrl+Shift+K"), [open] { open(true); });
    compare->setToolTip(ComparePage::tr("This staging on two designs or databases, side by side"));
    window.addToolButton(compare, 20);
    window.menu(MainWindow::Menu::Tools).addActions({compare, matrix});
    const auto refresh = [&window, compare, matrix] {
        const Document& document = window.document();
        for (QAction* action : {compare, matrix}) {
            action->setVisible(window.panels().contains(Panel::Designs));
            action->setEnabled(document.design() && !document.isReadOnly() &&
                               !document.player().outcomeHidden());
        }
    };
    QObject::connect(&window.document(), &Document::changed, compare, refresh);
    QObject::connect(&window.document().player(), &Player::traceChanged, compare, refresh);
    QObject::connect(&window, &MainWindow::panelsChanged, compare, refresh);
}

} // namespace idemlab::ui
