#include "ui/workbench/file_commands.h"

#include "core/export/json/open_run.h"
#include "ui/workbench/main_window.h"

#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QRegularExpression>
#include <QSettings>

namespace idemlab::ui {
namespace {

constexpr qsizetype mostRecentFiles = 8;
constexpr auto recentSetting = "recentFiles";

Path absolutePath(const QString& path) {
    return pathFromText(QFileInfo(path).absoluteFilePath().toStdString());
}

QString lastFolder() {
    return QFileInfo(QSettings().value(recentSetting).toStringList().value(0, "./")).path();
}

std::optional<std::string> textOf(const Path& file) {
    if (!isOnDisk(file)) {
        return std::nullopt;
    }
    const auto text = readTextFile(file);
    return text ? std::optional(*text) : std::nullopt;
}

/// Whether a scenario's text has comments, which writing it again would lose.
bool hasComments(const std::string& text) {
    const auto scenario = parseScenario(text, {});
    return scenario && std::ranges::count(text, '#') > std::ranges::count(writeScenario(*scenario), '#');
}

QMessageBox::StandardButton ask(QWidget* parent, const QString& question,
                                QMessageBox::StandardButtons buttons) {
    QMessageBox box(QMessageBox::Question, "idemlab", question, buttons, parent);
    box.setTextFormat(Qt::PlainText);
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

} // namespace

FileCommands::FileCommands(MainWindow& window)
    : window_(window), document_(window.document()), drafts_(document_) {
    QMenu& menu = window.menu(MainWindow::Menu::File);
    QAction* blank = makeAction(this, "new", tr("&New scenario"), QKeySequence::New, [this] {
        if (report(document_.open({blankScenario(), {}}))) {
            window_.showNotice(tr(
                "Now make it go wrong: R races a second client, D drops the reply, and K reuses the key."));
        }
    });
    blank->setIconText(tr("Stage your own"));
    blank->setToolTip(
        tr("One client, one charge. Race it, drop its reply or reuse its key, each with one key press."));
    QAction* openFile = makeAction(this, "open", tr("&Open…"), QKeySequence::Open, [this] { askAndOpen(); });
    openFile->setIconText(tr("Open a file…"));
    menu.addActions({blank, openFile});

    demonstrations_ = menu.addMenu(tr("Open a &demonstration"));
    demonstrations_->menuAction()->setObjectName("demonstrations");
    demonstrations_->menuAction()->setToolTip(
        tr("Step through a failure that is already staged, then try it on a better handler."));
    QMenu* recent = menu.addMenu(tr("Open &recent"));
    recent->setObjectName("recentMenu");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecent(*recent); });
    menu.addSeparator();
    const QList<QAction*> saving{
        makeAction(this, "save", tr("&Save"), QKeySequence::Save, [this] { save(); }),
        makeAction(this, "saveAs", tr("Save &as…"), tr("Ctrl+Shift+S"), [this] { askAndSave(); }),
        makeAction(this, "saveDesign", tr("Save the desi&gn as PHP…"), {}, [this] { saveDesign(); })};
    menu.addActions(saving);
    menu.addSeparator();

    window.welcome().addEntry(demonstrations_->menuAction(), 20);
    window.welcome().addEntry(blank, 30);
    window.welcome().addLink(openFile);
    window.welcome().addLink(recent->menuAction());
    connect(&drafts_, &Drafts::failed, &window, &MainWindow::showError);
    connect(&document_, &Document::opened, this, [this] { textOnDisk_ = textOf(document_.origin()); });
    connect(&document_, &Document::changed, this, [this, saving] {
        for (QAction* action : saving) {
            action->setEnabled(!document_.isReadOnly());
        }
    });
}

void FileCommands::addOpener(const QString& patterns, Opener opener) {
    patterns_ += " " + patterns;
    openers_.push_back(std::move(opener));
}

bool FileCommands::report(const Expected<void>& outcome) {
    if (!outcome) {
        window_.showError(outcome.error());
    }
    return outcome.has_value();
}

bool FileCommands::open(const QString& nameOrPath) {
    const Path file = absolutePath(nameOrPath);
    const bool exists = QFileInfo::exists(nameOrPath);
    const bool opened =
        (exists && std::ranges::any_of(openers_, [&](const Opener& opener) { return opener(file); })) ||
        report(openKnown(nameOrPath));
    if (opened && exists) {
        remember(file);
    }
    return opened;
}

Expected<void> FileCommands::openKnown(const QString& nameOrPath) {
    const Path file = absolutePath(nameOrPath);
    if (nameOrPath.endsWith(".php", Qt::CaseInsensitive)) {
        document_.leaveTrace();
        return document_.setDesign(pathText(file)).map([this] { window_.showWorkbench(); });
    }
    return openRunSource(nameOrPath.toStdString()).and_then([&](RunSource source) -> Expected<void> {
        if (source.liveTrace) {
            document_.showTrace(std::make_shared<Trace>(std::move(*source.liveTrace)));
            window_.showWorkbench();
            window_.showNotice(
                tr("This trace is from the live server, so it can be watched but not changed."));
            return {};
        }
        if (!isOnDisk(source.origin)) {
            // What a built-in expects would be wrong for the user's copy after the first edit.
            source.scenario->expect.reset();
            return document_.open({std::move(*source.scenario), source.origin});
        }
        // Save must not write a scenario over the trace that it came from.
        const bool isTrace = nameOrPath.endsWith(".json", Qt::CaseInsensitive);
        return document_.open({std::move(*source.scenario), isTrace ? Path() : file});
    });
}

void FileCommands::askAndOpen() {
    const QString file = QFileDialog::getOpenFileName(&window_, tr("Open"), lastFolder(),
                                                      tr("idemlab files (%1);;All files (*)").arg(patterns_));
    if (!file.isEmpty()) {
        open(file);
    }
}

std::optional<Path> FileCommands::askForFile(const QString& title, const QString& filter,
                                             const QString& name) {
    QFileDialog dialog(&window_, title, lastFolder(), filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(name).suffix());
    dialog.selectFile(name);
    return dialog.exec() == QDialog::Accepted ? std::optional(absolutePath(dialog.selectedFiles().front()))
                                              : std::nullopt;
}

bool FileCommands::askAndSave() {
    static const QRegularExpression gaps(R"(\W+)", QRegularExpression::UseUnicodePropertiesOption);
    const QString name =
        qt(shortened(document_.scenario().title, 60)).toLower().split(gaps, Qt::SkipEmptyParts).join('-');
    const auto file = askForFile(tr("Save the scenario"), tr("Scenarios (*.toml)"),
                                 (name.isEmpty() ? "scenario" : name) + ".toml");
    return file && saveAs(*file);
}

bool FileCommands::save() {
    const Path file = document_.origin();
    if (!isOnDisk(file)) {
        return askAndSave();
    }
    const auto text = textOf(file);
    const QString risk = !text                 ? QString()
                         : text != textOnDisk_ ? tr("%1 has been changed by another program. Replace it?")
                         : hasComments(*text)  ? tr("Saving will drop the comments in %1. Save anyway?")
                                               : QString();
    return (risk.isEmpty() || ask(&window_, risk.arg(qt(pathText(file.filename()))),
                                  QMessageBox::Save | QMessageBox::Cancel) == QMessageBox::Save) &&
           saveAs(file);
}

bool FileCommands::saveAs(const Path& file) {
    // A design's file is named only while it lies where the scenario will look for it.
    Scenario scenario = document_.portableScenario();
    const Path& design = document_.designPath();
    if (isOnDisk(design) && (design.parent_path() == file.parent_path() || file == document_.origin())) {
        scenario = document_.scenario();
        scenario.design = pathText(design.lexically_proximate(file.parent_path()));
    }
    const std::string text = writeScenario(scenario);
    if (!report(writeTextFile(file, text))) {
        return false;
    }
    textOnDisk_ = text;
    document_.savedAs(file, std::move(scenario));
    drafts_.discard();
    remember(file);
    return true;
}

void FileCommands::saveDesign() {
    const Path& current = document_.designPath();
    const auto file =
        askForFile(tr("Save the design"), tr("Designs (*.php)"),
                   isOnDisk(current) ? qt(pathText(current)) : "my-" + qt(pathText(current.filename())));
    if (file) {
        report(writeFile(*file, document_.designText()).and_then([&] {
            return document_.setDesign(pathText(*file));
        }));
    }
}

void FileCommands::remember(const Path& file) {
    QSettings settings;
    QStringList files = settings.value(recentSetting).toStringList();
    files.removeAll(qt(pathText(file)));
    files.prepend(qt(pathText(file)));
    settings.setValue(recentSetting, files.mid(0, mostRecentFiles));
}

void FileCommands::fillRecent(QMenu& menu) {
    menu.clear();
    for (const QString& file : QSettings().value(recentSetting).toStringList()) {
        menu.addAction(plainCaption(QDir::toNativeSeparators(file)), this, [this, file] { open(file); });
    }
    menu.addSeparator();
    for (const Drafts::Entry& draft : drafts_.list()) {
        menu.addAction(plainCaption(draft.label), this, [this, file = draft.file] { resume(file); });
    }
    if (menu.actions().size() == 1) {
        menu.addAction(tr("Nothing yet"))->setEnabled(false);
    }
}

void FileCommands::resume(const QString& draft) {
    if (report(drafts_.resume(draft))) {
        window_.showNotice(tr("Your unsaved work is back."));
    }
}

bool FileCommands::resumeInterrupted() {
    const auto draft = drafts_.interrupted();
    if (draft) {
        resume(*draft);
    }
    return draft.has_value();
}

bool FileCommands::mayClose() {
    drafts_.flush();
    if (!document_.hasUnsavedWork() || !isOnDisk(document_.origin())) {
        return true;
    }
    const auto answer =
        ask(&window_, tr("Save your changes to %1?").arg(qt(pathText(document_.origin().filename()))),
            QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    if (answer == QMessageBox::Discard) {
        drafts_.discard();
    }
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

} // namespace idemlab::ui
