#pragma once

#include "ui/editor/design_pane.h"
#include "ui/panels/panel_column.h"
#include "ui/staging/staging_actions.h"
#include "ui/workbench/file_commands.h"
#include "ui/workbench/welcome_page.h"

#include <QMainWindow>

class QSplitter;
class QStackedWidget;

namespace idemlab::ui {

class TimelineView;
class TopBar;

/// The workbench, and the places where a feature can add to it. ui/assembly says which features do.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    MainWindow();
    ~MainWindow() override;

    [[nodiscard]] Document& document() { return document_; }
    [[nodiscard]] StagingActions& staging() { return *staging_; }
    [[nodiscard]] FileCommands& files() { return *files_; }
    [[nodiscard]] TimelineView& timeline() { return *timeline_; }
    [[nodiscard]] DesignPane& designPane() { return *designPane_; }
    [[nodiscard]] PanelColumn& panelColumn() { return *panelColumn_; }
    [[nodiscard]] WelcomePage& welcome() { return *welcome_; }

    enum class Menu { File, Edit, Stage, View, Learn, Tools, Help };
    /// A menu shows once it has an item.
    [[nodiscard]] QMenu& menu(Menu which) { return *menus_[static_cast<std::size_t>(which)]; }
    /// At the right of the top bar, in order of rank. It shows the action's icon text.
    void addToolButton(QAction* action, int rank, const char* look = "");
    /// At the top left, above the design. It shows and hides itself.
    void addCard(QWidget* card);
    /// Between the design and the timeline, at its present width; null for none. In a narrow window it
    /// takes the place of the panels. The column that it replaces is hidden.
    void setSideColumn(QWidget* column);

    /// Fills the window in place of the workbench. The window takes the page as its child.
    void showPage(QWidget* page);
    void showWorkbench();
    [[nodiscard]] QWidget* currentPage() const;

    /// Which parts a lesson needs. Opening a scenario does not change this.
    void setPanels(const Panels& panels);
    [[nodiscard]] const Panels& panels() const { return panels_; }

    /// A strip over the page. An error stays until it is dismissed, by Escape too; a notice goes by itself.
    void showError(const Error& error);
    void showNotice(const QString& text);
    void dismissMessage();

    /// Call once the features are in. With no argument: the last unsaved work, or else the welcome.
    void start(const QString& nameOrPath = {});

Q_SIGNALS:
    void panelsChanged();
    void pageChanged();

protected:
    void closeEvent(QCloseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] QWidget* makeWorkbench();
    [[nodiscard]] QWidget* makeBanner();
    void fillMenus();
    void fillViewMenu();
    void showKeys();
    void showMessage(const QString& text, const char* look);
    void arrangeColumns();
    void refreshTitle();

    Document document_;
    std::vector<QMenu*> menus_;
    Panels panels_ = allPanels();
    QTimer bannerTimer_;
    StagingActions* staging_;
    TopBar* topBar_;
    DesignPane* designPane_;
    TimelineView* timeline_;
    PanelColumn* panelColumn_;
    WelcomePage* welcome_;
    QStackedWidget* pages_;
    QSplitter* splitter_;
    QWidget* leftColumn_;
    QLabel* bannerText_;
    QWidget* sideColumn_ = nullptr;
    QList<int> widthsWithoutSide_;
    QWidget* banner_ = nullptr;
    QWidget* workbench_ = nullptr;
    QList<QAction*> transportControls_;
    std::unique_ptr<FileCommands> files_;
};

} // namespace idemlab::ui
