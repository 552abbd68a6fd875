#include "ui/course/course_guide.h"

#include "core/course/pack/pack.h"
#include "ui/course/hand_in_dialog.h"
#include "ui/course/widgets/course_map.h"
#include "ui/course/widgets/page_viewer.h"

#include <QEvent>
#include <QSettings>
#include <QStandardPaths>

namespace idemlab::ui {
namespace {

constexpr auto openCourseSetting = "openCourse";
constexpr auto openTaskSetting = "openTask";
constexpr auto shortCourseSetting = "shortCourse";

Path dataFolder() {
    return pathFromText(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation).toStdString());
}

/// The course that a file or a folder stands for, if it is of a kind that does.
std::optional<Path> courseAt(const Path& path) {
    const std::string name = lowerCase(pathText(path.filename()));
    if (name == course::lessonFileName || name == exercise::assignmentFileName) {
        return path.parent_path();
    }
    std::error_code unreadable;
    const bool opens =
        name.ends_with(course::packExtension) || std::filesystem::is_directory(path, unreadable);
    return opens ? std::optional(path) : std::nullopt;
}

} // namespace

CourseGuide::CourseGuide(MainWindow& window) : QObject(&window), window_(window) {
    addActions();
    window.installEventFilter(this);
    window.files().addOpener("*" + qt(course::packExtension), [this](const Path& path) {
        const auto root = courseAt(path);
        if (root) {
            openCourse(*root);
        }
        return root.has_value();
    });
    if (QSettings().contains(openTaskSetting)) {
        QTimer::singleShot(0, this, &CourseGuide::resume);
    }
}

course::Workbook& CourseGuide::workbook() {
    if (!workbook_) {
        workbook_ = std::make_unique<course::Workbook>(dataFolder());
    }
    return *workbook_;
}

const Syllabus& CourseGuide::syllabus() {
    syllabus_ = syllabus_ ? syllabus_ : Syllabus::builtIn();
    return *syllabus_;
}

bool CourseGuide::switchTo(const Path& root) {
    const auto loaded = pathText(root).starts_with(":/") ? Syllabus::builtIn() : Syllabus::load(root);
    if (!loaded) {
        window_.showError(loaded.error());
        return false;
    }
    syllabus_ = *loaded;
    window_.dismissMessage();
    if (pages_) {
        std::exchange(pages_, nullptr)->deleteLater();
    }
    return true;
}

void CourseGuide::openCourse(const Path& path) {
    std::error_code unreadable;
    const auto root = std::filesystem::is_directory(path, unreadable) || pathText(path).starts_with(":/")
                          ? path
                          : course::installPack(path, dataFolder() / "packs");
    if (!root) {
        window_.showError(root.error());
    } else if (switchTo(*root)) {
        const auto& lessons = syllabus_->content.lessons;
        const auto& assignments = syllabus_->loneAssignments;
        if (lessons.size() + assignments.size() > 1) {
            showMap();
        } else {
            enter(firstOpenTask({syllabus_, &(lessons.empty() ? assignments : lessons).front()},
                                workbook().doneTasks()));
        }
    }
}

void CourseGuide::resume() {
    const QSettings settings;
    if (window_.currentPage() == &window_.welcome() &&
        switchTo(pathFromText(settings.value(openCourseSetting).toString().toStdString()))) {
        const auto place = syllabus_->find(settings.value(openTaskSetting).toString().toStdString());
        place ? enter(*place) : showMap();
    } else if (!stage_) {
        leave();
    }
}

bool CourseGuide::followsShortCourse() {
    return QSettings().value(shortCourseSetting).toBool();
}

void CourseGuide::showMap() {
    if (map_ == nullptr) {
        map_ = new CourseMap(*actions_.handIn);
        connect(map_, &CourseMap::placeChosen, this, &CourseGuide::enter);
        connect(map_, &CourseMap::courseChosen, this, &CourseGuide::openCourse);
        connect(map_, &CourseMap::closed, &window_, &MainWindow::showWorkbench);
        connect(map_, &CourseMap::pageChosen, this,
                [this](const QString& name) { followLink("page:" + name); });
        connect(map_, &CourseMap::shortCourseChosen, this, [this](bool chosen) {
            QSettings().setValue(shortCourseSetting, chosen);
            showMap();
            refreshActions();
        });
    }
    std::vector<Path> others = listFolder(dataFolder() / "packs");
    others.insert(others.begin(), course::builtInCourse().root);
    std::erase(others, syllabus().content.root);
    map_->setContent(
        {syllabus_, workbook().doneTasks(), workbook().warnings(), others, followsShortCourse()});
    window_.showPage(map_);
}

void CourseGuide::enter(const Place& place) {
    const bool firstOpening = !stage_ && map_ == nullptr;
    // `place` may belong to the stage that goes.
    const Place kept = place; // NOLINT(performance-unnecessary-copy-initialization)
    leave();
    syllabus_ = kept.syllabus;
    stage_ = std::make_unique<LessonStage>(window_, workbook(), kept, actions_);
    connect(&stage_->session(), &TaskSession::left, this, &CourseGuide::leave);
    connect(&stage_->session(), &TaskSession::changed, this, &CourseGuide::refreshActions);
    connect(&stage_->card(), &LessonCard::linkChosen, this, &CourseGuide::followLink);
    connect(&stage_->card(), &LessonCard::taskChosen, this,
            [this, kept](std::size_t index) { enter(kept.at(index)); });
    QSettings settings;
    settings.setValue(openCourseSetting, qt(pathText(syllabus_->content.root)));
    settings.setValue(openTaskSetting, qt(kept.id()));
    refreshActions();
    if (firstOpening && !workbook().warnings().empty()) {
        window_.showError(workbook().warnings().back());
    }
}

void CourseGuide::leave() {
    if (stage_) {
        stage_->strike();
        stage_.reset();
    }
    QSettings().remove(openTaskSetting);
    refreshActions();
}

std::optional<Place> CourseGuide::nextPlace() {
    const Place& place = stage_->session().place();
    if (place.index + 1 < place.lesson->tasks.size()) {
        return place.at(place.index + 1);
    }
    for (const Place& later : followedLessons(*place.syllabus, place.lesson->kind, followsShortCourse())) {
        if (place.lessonNumber() > 0 && later.lesson > place.lesson) {
            return later;
        }
    }
    return std::nullopt;
}

void CourseGuide::followLink(const QUrl& link, const QString& words) {
    if (!pages_) {
        std::vector<course::Page> pages = syllabus().content.pages;
        std::ranges::copy_if(
            course::builtInCourse().pages, std::back_inserter(pages), [&](const course::Page& page) {
                return std::ranges::count(syllabus_->content.pages, page.name, &course::Page::name) == 0;
            });
        pages_ = new PageViewer(std::move(pages), &window_);
    }
    pages_->follow(link, words);
}

void CourseGuide::handIn() {
    if (stage_) {
        stage_->session().flush();
    }
    HandInDialog(window_, workbook(), syllabus()).exec();
}

bool CourseGuide::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::WindowActivate && stage_ && stage_->session().isStale()) {
        stage_->session().open();
        window_.showNotice(tr("This task now shows what you did in another window."));
    }
    if (event->type() == QEvent::WindowDeactivate && stage_) {
        stage_->session().flush();
    }
    return QObject::eventFilter(watched, event);
}

} // namespace idemlab::ui
