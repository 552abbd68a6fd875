#include "ui/workbench/drafts.h"

#include "ui/theme/widgets.h"

#include <QDateTime>
#include <QDir>
#include <QSettings>
#include <QStandardPaths>
#include <QUrl>
#include <QUuid>

namespace idemlab::ui {
namespace {

constexpr int draftDelayMs = 300;
constexpr std::size_t mostDraftsKept = 30;
constexpr auto openDraftSetting = "openDraft";
// A draft is an ordinary scenario, after a comment that says where the scenario belongs.
constexpr std::string_view originMark = "# draft of ";

bool isInUse(const QString& file) {
    QLockFile lock(file + ".lock");
    lock.setStaleLockTime(0);
    return !lock.tryLock();
}

Expected<LoadedScenario> readDraft(const QString& file) {
    const Path path = pathFromText(file.toStdString());
    return readTextFile(path).and_then([&](const std::string& text) {
        const std::string first = text.substr(0, text.find('\n'));
        const std::string origin = first.starts_with(originMark) ? first.substr(originMark.size()) : "";
        return parseScenario(text, path).map([&](Scenario scenario) {
            return LoadedScenario{
                std::move(scenario),
                pathFromText(QByteArray::fromPercentEncoding(origin.c_str()).toStdString())};
        });
    });
}

} // namespace

Drafts::Drafts(Document& document)
    : document_(document),
      folder_(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/drafts") {
    delay_.setSingleShot(true);
    delay_.setInterval(draftDelayMs);
    connect(&delay_, &QTimer::timeout, this, &Drafts::flush);
    connect(&document, &Document::changed, this, [this] {
        if (!delay_.isActive()) {
            delay_.start();
        }
    });
    connect(&document, &Document::closing, this, [this] {
        flush();
        release();
    });
}

std::vector<Drafts::Entry> Drafts::list() const {
    std::vector<Entry> entries;
    for (const QFileInfo& info : QDir(folder_).entryInfoList({"*.toml"}, QDir::Files, QDir::Time)) {
        if (const auto draft = readDraft(info.filePath()); draft && !isInUse(info.filePath())) {
            entries.push_back(
                {info.filePath(),
                 tr("%1, %2 (unsaved, %3)")
                     .arg(qt(shortened(draft->scenario.title, 50)), qt(shortened(draft->scenario.design, 30)),
                          QLocale().toString(info.lastModified(), QLocale::ShortFormat))});
        }
    }
    return entries;
}

std::optional<QString> Drafts::interrupted() const {
    const QString file = QSettings().value(openDraftSetting).toString();
    return QFile::exists(file) && !isInUse(file) ? std::optional(file) : std::nullopt;
}

Expected<void> Drafts::resume(const QString& file) {
    return readDraft(file)
        .and_then([&](LoadedScenario draft) { return document_.open(std::move(draft)); })
        .map([&] {
            document_.history().resetClean();
            claim(file);
        });
}

void Drafts::claim(const QString& file) {
    file_ = file;
    lock_.emplace(file + ".lock").setStaleLockTime(0);
    lock_->tryLock();
    QSettings().setValue(openDraftSetting, file);
}

void Drafts::release() {
    if (QSettings settings; settings.value(openDraftSetting) == file_) {
        settings.remove(openDraftSetting);
    }
    lock_.reset();
    file_.clear();
}

void Drafts::discard() {
    delay_.stop();
    if (!file_.isEmpty()) {
        QFile::remove(file_);
        release();
    }
}

void Drafts::flush() {
    delay_.stop();
    if (!document_.hasUnsavedWork()) {
        discard();
        return;
    }
    if (file_.isEmpty()) {
        QDir().mkpath(folder_);
        const QFileInfoList older = QDir(folder_).entryInfoList({"*.toml"}, QDir::Files, QDir::Time);
        for (const QFileInfo& info : older.mid(mostDraftsKept)) {
            QFile::remove(info.filePath());
        }
        claim(folder_ + "/" + QUuid::createUuid().toString(QUuid::Id128) + ".toml");
    }
    const std::string origin = QUrl::toPercentEncoding(qt(pathText(document_.origin())), "/: ").toStdString();
    const auto written =
        writeTextFile(pathFromText(file_.toStdString()),
                      std::string(originMark) + origin + "\n" + writeScenario(document_.scenario()));
    if (!written) {
        Q_EMIT failed(written.error());
    }
}

} // namespace idemlab::ui
