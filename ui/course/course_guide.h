#pragma once

#include "ui/course/lesson_stage.h"

#include <QPointer>

namespace idemlab::ui {

class CourseMap;
class PageViewer;

/// Leads the student between the map and the tasks. It owns the workbook and the Learn menu.
class CourseGuide : public QObject {
    Q_OBJECT
public:
    explicit CourseGuide(MainWindow& window);

    /// A pack, or a folder of lessons and assignments. An error shows in the window.
    void openCourse(const Path& path);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addActions();
    void refreshActions();
    [[nodiscard]] course::Workbook& workbook();
    [[nodiscard]] const Syllabus& syllabus();
    [[nodiscard]] bool switchTo(const Path& root);
    [[nodiscard]] static bool followsShortCourse();
    [[nodiscard]] std::optional<Place> nextPlace();
    void resume();
    void showMap();
    void enter(const Place& place);
    void leave();
    void followLink(const QUrl& link, const QString& words = {});
    void fillAttempts(QMenu& menu);
    void handIn();

    MainWindow& window_;
    LessonActions actions_;
    QAction* goToTask_ = nullptr;
    QMenu* attempts_ = nullptr;
    std::unique_ptr<course::Workbook> workbook_;
    std::shared_ptr<const Syllabus> syllabus_;
    std::unique_ptr<LessonStage> stage_;
    CourseMap* map_ = nullptr;
    QPointer<PageViewer> pages_;
};

} // namespace idemlab::ui
