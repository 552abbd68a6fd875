#pragma once

#include "core/editing/run.h"
#include "core/sim/library.h"
#include "ui/document/player.h"

#include <QElapsedTimer>
#include <QFileSystemWatcher>
#include <QTimer>
#include <QUndoStack>

namespace idemlab::ui {

/// The scenario being worked on, with its design, its run and its history. Every change can be undone,
/// and plays the run again. While the design has an error, the run is that of the last good design.
class Document : public QObject {
    Q_OBJECT
public:
    explicit Document(QObject* parent = nullptr);

    [[nodiscard]] Player& player() { return player_; }
    [[nodiscard]] const Player& player() const { return player_; }
    [[nodiscard]] QUndoStack& history() { return history_; }

    [[nodiscard]] const Scenario& scenario() const { return scenario_; }
    /// The scenario's file, beside which its design may lie; empty if it has none.
    [[nodiscard]] const Path& origin() const { return origin_; }
    /// The scenario with the design's text inside it, unless the design is a built-in one.
    [[nodiscard]] Scenario portableScenario() const;

    /// As the user has it, errors and all.
    [[nodiscard]] const std::string& designText() const { return designText_; }
    /// The file that the scenario names for its design; it starts with ":/" for a built-in one.
    [[nodiscard]] const Path& designPath() const { return designPath_; }
    /// Such as "row-lock" or "row-lock (edited)".
    [[nodiscard]] QString designTitle() const;
    /// The last design that compiled; null if none has since the scenario was opened.
    [[nodiscard]] const std::shared_ptr<const Design>& design() const { return design_; }
    /// Why the run on show is not that of the text.
    [[nodiscard]] const std::optional<Error>& error() const { return error_; }

    /// Starts a new history. It fails, and changes nothing, if the design's file cannot be read.
    Expected<void> open(LoadedScenario loaded);
    /// Until the next open(), its owner saves the work, so it needs no draft and never counts as unsaved.
    void setKeptElsewhere() { keptElsewhere_ = true; }
    [[nodiscard]] bool hasUnsavedWork() const { return !keptElsewhere_ && !history_.isClean(); }
    /// The scenario now lives in this file.
    void savedAs(Path file, Scenario saved);

    /// Shows a trace that has no scenario here, such as the live server's, until open() or leaveTrace().
    /// Its owner may append to it, and then calls player().grew().
    void showTrace(std::shared_ptr<const Trace> trace, std::string designText = {});
    void leaveTrace();
    [[nodiscard]] bool isReadOnly() const { return readOnly_; }

    /// Any change to the scenario. `name` shows in the Undo menu item.
    void change(Scenario scenario, const QString& name);
    /// A built-in name or a path. It fails, and changes nothing, if the file cannot be read.
    Expected<void> setDesign(const std::string& nameOrPath);
    /// The scenario then carries its own copy of the design. Quick calls in a row undo as one.
    void setDesignText(const std::string& text);
    void setDatabase(DatabaseKind database);

    /// The selected step, unless the playhead is at either end.
    [[nodiscard]] editing::Aim aim() const;
    using Staging = std::function<Expected<editing::Edit>(const editing::Run&)>;
    enum class Follow { UnlessAtEnd, Always };
    /// Applies an edit of core/editing and moves the playhead to it, or else emits refused().
    void stage(const QString& name, const Staging& staging, Follow follow = Follow::UnlessAtEnd);

Q_SIGNALS:
    /// What is on show is about to give way to another scenario.
    void closing();
    void opened();
    /// The scenario, the design, the error or being read-only. The player is already up to date.
    void changed();
    void refused(const QString& reason);

private:
    class Change;

    void restore(Scenario scenario, std::optional<std::size_t> playhead);
    Expected<void> readDesignFile(const Scenario& scenario, const Path& origin);
    void compile();
    void designFileChanged();
    [[nodiscard]] std::optional<std::size_t> keptPlayhead() const;

    Player player_;
    QUndoStack history_;
    QFileSystemWatcher watcher_;
    QElapsedTimer lastTyped_;
    QTimer lull_; // runs while the run on show is older than the design
    Scenario scenario_;
    Path origin_;
    Path designPath_;
    std::optional<std::string> designFileText_;
    std::string designText_;
    std::shared_ptr<const Design> design_;
    std::optional<Error> error_;
    std::optional<Trace> staged_; // the run of the change being pushed, if stage() has played it already
    bool typing_ = false;
    bool readOnly_ = false;
    bool keptElsewhere_ = false;
};

/// Whether the path names a file on disk, rather than nothing or a built-in.
[[nodiscard]] bool isOnDisk(const Path& path);

} // namespace idemlab::ui
