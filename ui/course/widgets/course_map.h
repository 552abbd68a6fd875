#pragma once

#include "ui/course/session/syllabus.h"

#include <QScrollArea>

class QBoxLayout;

namespace idemlab::ui {

/// All that the map shows.
struct MapContent {
    std::shared_ptr<const Syllabus> syllabus;
    std::set<std::string> done;
    std::vector<Error> warnings;
    std::vector<Path> otherCourses;
    bool shortCourse = false; // the student follows only the lessons marked for it
};

/// The lessons of a course with the student's progress, its exercises, its gallery and its pages.
class CourseMap : public QScrollArea {
    Q_OBJECT
public:
    explicit CourseMap(QAction& handIn);

    void setContent(MapContent content);

Q_SIGNALS:
    void placeChosen(const idemlab::ui::Place& place);
    void pageChosen(const QString& name);
    void courseChosen(const idemlab::Path& root);
    void shortCourseChosen(bool chosen);
    void closed();

private:
    void addHeader(QBoxLayout& column);
    void addLinks(QBoxLayout& column);
    enum class Tiles { Lessons, Exercises };
    void addSection(QBoxLayout& column, const QString& heading, const std::vector<Place>& places,
                    Tiles tiles);
    [[nodiscard]] QWidget* makeTile(const Place& place, Tiles tiles);

    QAction& handIn_;
    MapContent content_;
};

/// The lessons of one kind that the student follows.
[[nodiscard]] std::vector<Place> followedLessons(const Syllabus& syllabus, course::LessonKind kind,
                                                 bool shortCourse);

} // namespace idemlab::ui
