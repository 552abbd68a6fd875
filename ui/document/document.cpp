#include "ui/document/document.h"

#include "core/editing/order.h"
#include "core/sim/simulate.h"
#include "ui/theme/widgets.h"

#include <QScopedValueRollback>

namespace idemlab::ui {
namespace {

constexpr int typingPauseMs = 1200;
/// A longer run takes more than a frame to play, so while the user types it waits for a lull.
constexpr std::size_t mostStepsReplayedPerKey = 1200;
constexpr int lullMs = 300;

const BuiltIn* builtInDesignOf(const Scenario& scenario) {
    const auto found =
        std::ranges::find(builtInDesigns(), lowerCase(trimmed(scenario.design)), &BuiltIn::name);
    return found != builtInDesigns().end() ? &*found : nullptr;
}

Path designFileOf(const Scenario& scenario, const Path& origin) {
    const BuiltIn* builtIn = builtInDesignOf(scenario);
    return builtIn != nullptr ? builtIn->path : origin.parent_path() / pathFromText(scenario.design);
}

} // namespace

bool isOnDisk(const Path& path) {
    return !path.empty() && !pathText(path).starts_with(":/");
}

class Document::Change : public QUndoCommand {
public:
    struct State {
        Scenario scenario;
        std::optional<std::size_t> playhead;
    };
    enum class Kind { Whole, Typing, MoreTyping };

    Change(Document& document, const QString& name, State after, Kind kind = Kind::Whole)
        : QUndoCommand(name), document_(document), before_{document.scenario_, document.keptPlayhead()},
          after_(std::move(after)), kind_(kind) {}

    void undo() override { document_.restore(before_.scenario, before_.playhead); }
    void redo() override { document_.restore(after_.scenario, after_.playhead); }
    [[nodiscard]] int id() const override { return kind_ == Kind::Whole ? -1 : 1; }

    bool mergeWith(const QUndoCommand* other) override {
        const auto* next = static_cast<const Change*>(other);
        if (next->kind_ == Kind::MoreTyping) {
            after_ = next->after_;
        }
        return next->kind_ == Kind::MoreTyping;
    }

private:
    Document& document_;
    State before_;
    State after_;
    Kind kind_;
};

Document::Document(QObject* parent) : QObject(parent) {
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, &Document::designFileChanged);
    lull_.setSingleShot(true);
    lull_.callOnTimeout(this, [this] { restore(scenario_, keptPlayhead()); });
    restore(blankScenario(), {});
}

Scenario Document::portableScenario() const {
    Scenario portable = scenario_;
    if (!portable.designSource && builtInDesignOf(portable) == nullptr) {
        portable.designSource = designFileText_;
        portable.design = pathText(designPath_.filename());
    }
    return portable;
}

QString Document::designTitle() const {
    if (readOnly_) {
        return qt(player_.trace().design);
    }
    const QString name = qt(pathText(isOnDisk(designPath_) ? designPath_.filename() : designPath_.stem()));
    return designFileText_ && *designFileText_ != designText_ ? tr("%1 (edited)").arg(name) : name;
}

Expected<void> Document::readDesignFile(const Scenario& scenario, const Path& origin) {
    const Path path = designFileOf(scenario, origin);
    const auto text = readTextFile(path);
    if (!text && !scenario.designSource) {
        // The library's message also lists the built-in names.
        const auto design = loadDesignOf(scenario, origin);
        return fail(design ? text.error() : design.error());
    }
    designPath_ = path;
    designFileText_ = text ? std::optional(*text) : std::nullopt;
    if (!watcher_.files().isEmpty()) {
        watcher_.removePaths(watcher_.files());
    }
    if (text && isOnDisk(path)) {
        watcher_.addPath(qt(pathText(path)));
    }
    return {};
}

void Document::designFileChanged() {
    if (!readOnly_ && readDesignFile(scenario_, origin_)) {
        restore(scenario_, keptPlayhead());
    }
}

Expected<void> Document::open(LoadedScenario loaded) {
    if (!loaded.scenario.designSource) {
        if (const Path file = designFileOf(loaded.scenario, loaded.origin); !readTextFile(file)) {
            return readDesignFile(loaded.scenario, loaded.origin);
        }
    }
    Q_EMIT closing();
    keptElsewhere_ = false;
    origin_ = std::move(loaded.origin);
    designPath_.clear();
    design_.reset();
    history_.clear();
    restore(std::move(loaded.scenario), {});
    if (player_.seenBy()) {
        player_.setSeenBy({});
    }
    Q_EMIT opened();
    return {};
}

void Document::savedAs(Path file, Scenario saved) {
    origin_ = std::move(file);
    history_.setClean();
    restore(std::move(saved), keptPlayhead());
}

void Document::showTrace(std::shared_ptr<const Trace> trace, std::string designText) {
    lull_.stop();
    readOnly_ = true;
    designText_ = std::move(designText);
    error_.reset();
    player_.show(std::move(trace));
    Q_EMIT changed();
}

void Document::leaveTrace() {
    if (readOnly_) {
        restore(scenario_, {});
    }
}

std::optional<std::size_t> Document::keptPlayhead() const {
    return player_.atEnd() && !player_.outcomeHidden() ? std::nullopt : std::optional(player_.playhead());
}

void Document::compile() {
    if (designPath_ != designFileOf(scenario_, origin_)) {
        if (const auto read = readDesignFile(scenario_, origin_); !read) {
            error_ = read.error();
            return;
        }
    }
    designText_ = scenario_.designSource.value_or(designFileText_.value_or(""));
    const std::string file = pathText(designPath_.filename());
    if (design_ && design_->source == designText_ && design_->file == file) {
        return;
    }
    if (auto compiled = compileDesign(designText_, file)) {
        design_ = std::move(*compiled);
    } else {
        error_ = compiled.error();
    }
}

void Document::restore(Scenario scenario, std::optional<std::size_t> playhead) {
    scenario_ = std::move(scenario);
    readOnly_ = false;
    error_.reset();
    compile();
    lull_.stop();
    if (typing_ && player_.trace().events.size() > mostStepsReplayedPerKey) {
        lull_.start(lullMs);
    } else if (design_) {
        std::optional<Trace> staged = std::exchange(staged_, std::nullopt);
        if (auto trace = staged ? Expected<Trace>(std::move(*staged)) : simulate(scenario_, *design_)) {
            player_.show(std::make_shared<const Trace>(std::move(*trace)), playhead);
        } else {
            error_ = trace.error();
            design_.reset();
        }
    }
    Q_EMIT changed();
}

void Document::change(Scenario scenario, const QString& name) {
    if (!readOnly_ && scenario != scenario_) {
        history_.push(new Change(*this, name, {std::move(scenario), keptPlayhead()}));
    }
}

Expected<void> Document::setDesign(const std::string& nameOrPath) {
    Scenario next = scenario_;
    next.design = nameOrPath;
    next.designSource.reset();
    return readDesignFile(next, origin_).map([&] { change(std::move(next), tr("Change design")); });
}

void Document::setDesignText(const std::string& text) {
    if (readOnly_ || text == designText_) {
        return;
    }
    Scenario next = scenario_;
    next.designSource = text == designFileText_ ? std::nullopt : std::optional(text);
    const bool paused = !lastTyped_.isValid() || lastTyped_.hasExpired(typingPauseMs);
    lastTyped_.start();
    const QScopedValueRollback typing(typing_, true);
    history_.push(new Change(*this, tr("Edit design"), {std::move(next), keptPlayhead()},
                             paused ? Change::Kind::Typing : Change::Kind::MoreTyping));
}

void Document::setDatabase(DatabaseKind database) {
    Scenario next = scenario_;
    next.database = database;
    change(std::move(next), tr("Change database"));
}

editing::Aim Document::aim() const {
    return player_.atEnd() || player_.playhead() == 0 ? editing::Aim() : player_.playhead() - 1;
}

void Document::stage(const QString& name, const Staging& staging, Follow follow) {
    if (lull_.isActive()) {
        restore(scenario_, keptPlayhead());
    }
    if (readOnly_ || !design_) {
        Q_EMIT refused(readOnly_ ? tr("This trace can be watched but not changed.")
                                 : tr("Fix the error first."));
        return;
    }
    const editing::Run run{scenario_, player_.trace()};
    auto edit = staging(run);
    auto trace = edit.and_then([&](const editing::Edit& made) { return simulate(made.scenario, *design_); });
    if (!trace) {
        Q_EMIT refused(qt(trace.error().message));
        return;
    }
    const bool pruned = editing::removeSpentDirections(*edit, run, *trace);
    std::optional<std::size_t> playhead;
    if (follow == Follow::Always || keptPlayhead()) {
        playhead = editing::stepsThrough(*trace, edit->focus);
    }
    if (edit->scenario == scenario_) {
        player_.setPlayhead(playhead.value_or(player_.playhead()));
    } else {
        if (!pruned) {
            staged_ = std::move(*trace);
        }
        history_.push(new Change(*this, name, {std::move(edit->scenario), playhead}));
    }
}

} // namespace idemlab::ui
