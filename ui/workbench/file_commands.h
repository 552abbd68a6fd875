#pragma once

#include "ui/workbench/drafts.h"

class QMenu;

namespace idemlab::ui {

class MainWindow;

/// The File menu: new, open, recent and save, for scenarios, designs and traces.
class FileCommands : public QObject {
    Q_OBJECT
public:
    explicit FileCommands(MainWindow& window);

    /// Gives false to leave the file to the next opener.
    using Opener = std::function<bool(const Path&)>;
    /// `patterns` are for the file dialog, such as "*.zip".
    void addOpener(const QString& patterns, Opener opener);

    /// A built-in scenario's name, or a file of any known kind. An error shows in the window.
    bool open(const QString& nameOrPath);
    /// Empty until a feature fills it.
    [[nodiscard]] QMenu& demonstrations() const { return *demonstrations_; }
    bool saveAs(const Path& file);
    [[nodiscard]] std::optional<Path> askForFile(const QString& title, const QString& filter,
                                                 const QString& name);
    /// Opens the unsaved work that the last window left, if any.
    bool resumeInterrupted();
    /// Keeps unsaved work as a draft. For a scenario that has a file, it first offers to save.
    [[nodiscard]] bool mayClose();

private:
    Expected<void> openKnown(const QString& nameOrPath);
    void resume(const QString& draft);
    bool save();
    bool askAndSave();
    void saveDesign();
    void askAndOpen();
    void remember(const Path& file);
    void fillRecent(QMenu& menu);
    bool report(const Expected<void>& outcome);

    MainWindow& window_;
    Document& document_;
    Drafts drafts_;
    QMenu* demonstrations_ = nullptr;
    std::vector<Opener> openers_;
    QString patterns_ = "*.toml *.php *.json";
    std::optional<std::string> textOnDisk_; // as last read or written
};

} // namespace idemlab::ui
