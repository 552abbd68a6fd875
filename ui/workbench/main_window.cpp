#include "ui/workbench/main_window.h"

#include "ui/editor/code_editor.h"
#include "ui/theme/announcer.h"
#include "ui/timeline/timeline_view.h"
#include "ui/timeline/transport_bar.h"
#include "ui/workbench/tab_order.h"
#include "ui/workbench/top_bar.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QLabel>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>

namespace idemlab::ui {
namespace {

constexpr int noticeMs = 6000;
constexpr int widthForFourColumns = 1700;

QVBoxLayout* tightColumn(QWidget* owner) {
    auto* column = new QVBoxLayout(owner);
    column->setContentsMargins({});
    column->setSpacing(0);
    return column;
}

QString droppedFile(const QDropEvent& event) {
    return event.mimeData()->urls().value(0).toLocalFile();
}

/// While a menu is open, a letter picks its item. It would otherwise fire the timeline's key of that name.
class MenuLetters : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        const bool isForMenu = event->type() == QEvent::ShortcutOverride &&
                               qobject_cast<QMenu*>(QApplication::activePopupWidget()) != nullptr &&
                               static_cast<QKeyEvent*>(event)->modifiers() == Qt::NoModifier;
        if (isForMenu) {
            event->accept();
        }
        return isForMenu;
    }
};

} // namespace

MainWindow::MainWindow()
    : staging_(new StagingActions(document_, *this)), topBar_(new TopBar(document_, *staging_)),
      designPane_(new DesignPane(document_)), timeline_(new TimelineView(document_.player())),
      panelColumn_(new PanelColumn(document_.player())), welcome_(new WelcomePage),
      pages_(new QStackedWidget), splitter_(new QSplitter), leftColumn_(new QWidget),
      bannerText_(wrappedLabel()) {
    setAcceptDrops(true);
    setCentralWidget(pages_);
    workbench_ = makeWorkbench();
    pages_->addWidget(welcome_);
    pages_->addWidget(workbench_);
    banner_ = makeBanner();
    fillMenus();

    connect(&document_, &Document::opened, this, [this] {
        // A page without the menu bar has taken the whole window, and shows the document itself.
        if (!menuBar()->isHidden()) {
            showWorkbench();
        }
    });
    connect(pages_, &QStackedWidget::currentChanged, this, &MainWindow::pageChanged);
    connect(&document_.history(), &QUndoStack::indexChanged, this, [this](int index) {
        // The menus act on the document even from the welcome, and their work must be seen.
        if (index > 0 && currentPage() == welcome_) {
            showWorkbench();
        }
    });
    connect(&document_, &Document::refused, this, &MainWindow::showNotice);
    connect(&document_, &Document::changed, this, &MainWindow::refreshTitle);
    connect(&document_.history(), &QUndoStack::cleanChanged, this, &MainWindow::refreshTitle);
    connect(pages_, &QStackedWidget::currentChanged, this, &MainWindow::refreshTitle);
    refreshTitle();

    const QSettings settings;
    // The frame is not known before the window is shown, and would push the transport bar off a small screen.
    const QMargins frame(0, 32, 0, 0);
    resize(QSize(1440, 900).boundedTo(screen()->availableSize().shrunkBy(frame)));
    restoreGeometry(settings.value("geometry").toByteArray());
    setWindowState(windowState() & ~Qt::WindowFullScreen);
    const int left = width() * 30 / 100;
    const int right = std::clamp(width() * 23 / 100, 300, 380);
    splitter_->setSizes({left, width() - left - right, right});
    splitter_->restoreState(settings.value("columns").toByteArray());
}

MainWindow::~MainWindow() {
    // Widgets and features refer to the document, so they go before it does, the newest first.
    document_.history().disconnect(this);
    pages_->disconnect(this);
    while (!children().isEmpty() && children().back() != pages_) {
        delete children().back();
    }
    delete pages_;
}

QWidget* MainWindow::makeWorkbench() {
    auto* left = new QVBoxLayout(leftColumn_);
    left->setContentsMargins(8, 8, 8, 8);
    left->setSpacing(7);
    left->addWidget(designPane_, 100);
    left->addStretch();
    designPane_->setMinimumHeight(190);
    leftColumn_->setMinimumWidth(280);
    timeline_->setMinimumWidth(320);
    for (QWidget* column : std::initializer_list<QWidget*>{leftColumn_, timeline_, panelColumn_}) {
        splitter_->addWidget(column);
    }
    splitter_->setHandleWidth(1);
    splitter_->setChildrenCollapsible(false);
    splitter_->setStretchFactor(0, 1);
    splitter_->setStretchFactor(1, 1);
    leftColumn_->installEventFilter(this);
    panelColumn_->widget()->installEventFilter(this);

    auto* transport = new TransportBar(document_.player());
    transportControls_ = transport->controls();
    staging_->attach(*timeline_);
    panelColumn_->clientsCard().addTool(new ActionButton(staging_->clientView(), "link"));
    panelColumn_->clientsCard().addTool(new ActionButton(staging_->editCast(), "link"));
    connect(&designPane_->editor(), &CodeEditor::left, timeline_, qOverload<>(&QWidget::setFocus));

    auto* page = new QWidget;
    QVBoxLayout* column = tightColumn(page);
    column->addWidget(topBar_);
    column->addWidget(horizontalRule());
    column->addWidget(splitter_, 1);
    column->addWidget(horizontalRule());
    column->addWidget(transport);
    page->setFocusProxy(timeline_);
    return page;
}

QWidget* MainWindow::makeBanner() {
    // It floats, so that the timeline never moves under the pointer.
    auto* banner = new Card({}, this);
    auto* row = new QHBoxLayout;
    bannerText_->setObjectName("banner");
    bannerText_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    row->addWidget(bannerText_, 1);
    row->addWidget(new ActionButton(
        makeAction(banner, "dismiss", tr("Dismiss"), {}, [banner] { banner->hide(); }), "link"));
    banner->body().setContentsMargins(6, 6, 6, 6);
    banner->body().addLayout(row);
    banner->hide();
    bannerTimer_.setSingleShot(true);
    connect(&bannerTimer_, &QTimer::timeout, banner, &QWidget::hide);
    connect(&document_, &Document::closing, banner, &QWidget::hide);
    connect(&document_, &Document::changed, banner, [this, banner] {
        // A notice is about the run before the edit.
        if (bannerTimer_.isActive() && !document_.isReadOnly()) {
            banner->hide();
        }
    });
    return banner;
}

void MainWindow::showMessage(const QString& text, const char* look) {
    setLook(bannerText_, look);
    bannerText_->setText(text);
    const int wide = std::min({width() - 40, 760, bannerText_->fontMetrics().horizontalAdvance(text) + 130});
    const int high = banner_->heightForWidth(wide);
    banner_->setGeometry((width() - wide) / 2, height() - high - 70, wide, high);
    banner_->show();
    banner_->raise();
    announce(*this, text);
}

void MainWindow::showError(const Error& error) {
    bannerTimer_.stop();
    showMessage("✗ " + qt(shortened(error.describe(), 800)), "error");
}

void MainWindow::showNotice(const QString& text) {
    bannerTimer_.start(noticeMs);
    showMessage(text.left(800), "notice");
}

void MainWindow::dismissMessage() {
    banner_->hide();
}

void MainWindow::addToolButton(QAction* action, int rank, const char* look) {
    topBar_->addButton(action, rank, look);
}

void MainWindow::addCard(QWidget* card) {
    auto* column = static_cast<QVBoxLayout*>(leftColumn_->layout());
    column->insertWidget(column->indexOf(designPane_), card);
}

void MainWindow::setSideColumn(QWidget* column) {
    if (QWidget* old = std::exchange(sideColumn_, column)) {
        old->setParent(workbench_);
    } else {
        widthsWithoutSide_ = {leftColumn_->width(), panelColumn_->width()};
    }
    const int left = widthsWithoutSide_.front();
    const int right = widthsWithoutSide_.back();
    // Sizes that add up to more than there is would all be scaled down, a little more each time.
    const auto room = [&] {
        const int taken = panelColumn_->isHidden() ? 0 : right + splitter_->handleWidth();
        return splitter_->width() - left - splitter_->handleWidth() - taken;
    };
    if (column == nullptr) {
        arrangeColumns();
        splitter_->setSizes({left, room(), right});
        return;
    }
    const int side = column->width();
    splitter_->insertWidget(1, column);
    column->show();
    arrangeColumns();
    splitter_->setSizes({left, side, room() - side - splitter_->handleWidth(), right});
}

void MainWindow::showPage(QWidget* page) {
    if (pages_->indexOf(page) < 0) {
        pages_->addWidget(page);
    }
    // A page that is out of sight must not keep the window wider than a projector.
    for (int index = 0; index < pages_->count(); ++index) {
        const auto policy = pages_->widget(index) == page ? QSizePolicy::Preferred : QSizePolicy::Ignored;
        pages_->widget(index)->setSizePolicy(policy, policy);
    }
    pages_->setCurrentWidget(page);
    layout()->activate();
    page->setFocus();
}

void MainWindow::showWorkbench() {
    showPage(workbench_);
}

QWidget* MainWindow::currentPage() const {
    return pages_->currentWidget();
}

void MainWindow::setPanels(const Panels& panels) {
    panels_ = panels;
    topBar_->setPanels(panels);
    panelColumn_->setPanels(panels);
    staging_->setAllowed(panels.contains(Panel::Staging));
    designPane_->setVisible(panels.contains(Panel::Code));
    designPane_->setVariablesShown(panels.contains(Panel::Step));
    arrangeColumns();
    Q_EMIT panelsChanged();
}

void MainWindow::arrangeColumns() {
    const auto cards = leftColumn_->findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    leftColumn_->setHidden(std::ranges::all_of(cards, &QWidget::isHidden));
    panelColumn_->setVisible(panelColumn_->hasContent() &&
                             (sideColumn_ == nullptr || width() >= widthForFourColumns));
    for (QWidget* card : cards + panelColumn_->widget()->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        card->installEventFilter(this);
    }
}

bool MainWindow::eventFilter(QObject* watched, QEvent* event) {
    // A column with nothing in it gives its room to the timeline.
    if (event->type() == QEvent::ShowToParent || event->type() == QEvent::HideToParent ||
        event->type() == QEvent::ChildAdded) {
        QTimer::singleShot(0, this, &MainWindow::arrangeColumns);
    }
    return QMainWindow::eventFilter(watched, event);
}

void MainWindow::refreshTitle() {
    const Path& file = document_.origin();
    const QString title =
        qt(shortened(document_.player().trace().title, 80)).simplified().replace("[*]", "[*][*]");
    const QString name =
        isOnDisk(file) && !document_.isReadOnly() ? " (" + qt(pathText(file.filename())) + ")" : "";
    const QString page = currentPage()->windowTitle();
    setWindowTitle(currentPage() == welcome_ ? "idemlab[*]"
                                             : (page.isEmpty() ? title + name : page) + "[*] – idemlab");
    setWindowModified(document_.hasUnsavedWork());
}

void MainWindow::start(const QString& nameOrPath) {
    menu(Menu::File).addSeparator();
    menu(Menu::File).addAction(makeAction(this, "quit", tr("&Quit"), tr("Ctrl+Q"), [this] { close(); }));
    for (QMenu* each : menus_) {
        each->menuAction()->setVisible(!each->isEmpty());
    }
    qApp->installEventFilter(new MenuLetters(this));
    showPage(welcome_);
    show();
    if (nameOrPath.isEmpty()) {
        files_->resumeInterrupted();
    } else {
        files_->open(nameOrPath);
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(files_->mayClose());
    QSettings settings;
    settings.setValue("geometry", saveGeometry());
    if (panels_ == allPanels() && sideColumn_ == nullptr) {
        settings.setValue("columns", splitter_->saveState());
    }
}

void MainWindow::resizeEvent(QResizeEvent* event) {
    arrangeColumns();
    QMainWindow::resizeEvent(event);
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Cancel)) {
        banner_->hide();
    }
    QMainWindow::keyPressEvent(event);
}

bool MainWindow::focusNextPrevChild(bool next) {
    return focusNextTabStop(*this, next);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!droppedFile(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(files_->open(droppedFile(*event)));
}

} // namespace idemlab::ui
