#include "ui/course/widgets/course_map.h"

#include "ui/course/widgets/tile_button.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QProgressBar>
#include <QScrollBar>

namespace idemlab::ui {
namespace {

constexpr int tilesAcross = 4;
constexpr int widestMap = 1200;

bool isFinished(const Place& lesson, const std::set<std::string>& done) {
    return countDone(lesson, done) == lesson.lesson->tasks.size();
}

std::string firstSentence(const std::string& text) {
    const std::size_t end = text.find(". ");
    return std::string(trimmed(end == std::string::npos ? text : text.substr(0, end + 1)));
}

QPushButton* makeMapButton(const QString& name, const QString& text, const char* look) {
    auto* button = new QPushButton(plainCaption(text));
    button->setObjectName(name);
    setLook(button, look);
    return button;
}

} // namespace

std::vector<Place> followedLessons(const Syllabus& syllabus, course::LessonKind kind, bool shortCourse) {
    const std::vector<Place> all = syllabus.lessons(kind);
    std::vector<Place> marked = all;
    std::erase_if(marked, [](const Place& place) { return !place.lesson->shortCourse; });
    return shortCourse && !marked.empty() ? marked : all;
}

CourseMap::CourseMap(QAction& handIn) : handIn_(handIn) {
    setObjectName("courseMap");
    setWindowTitle(tr("Course map"));
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
}

void CourseMap::setContent(MapContent content) {
    content_ = std::move(content);
    const Syllabus& syllabus = *content_.syllabus;
    auto* page = new QWidget;
    auto* middle = new QWidget;
    middle->setMaximumWidth(widestMap);
    (new QHBoxLayout(page))->addWidget(middle);
    auto* column = new QVBoxLayout(middle);
    column->setContentsMargins(20, 14, 20, 20);
    column->setSpacing(8);
    addHeader(*column);
    addLinks(*column);
    for (const Error& warning : content_.warnings) {
        QLabel* label = readableLabel(qt(warning.describe()) + ".", "error");
        label->setObjectName("workbookWarning");
        column->addWidget(label);
    }
    addSection(*column, tr("Lessons"),
               followedLessons(syllabus, course::LessonKind::Lesson, content_.shortCourse), Tiles::Lessons);
    std::vector<Place> practice;
    std::vector<Place> marked;
    for (const Place& place : syllabus.exercises()) {
        const exercise::Assignment& assignment = *place.assignment();
        (assignment.key && !assignment.assessment ? practice : marked).push_back(place);
    }
    addSection(*column, tr("Practice exercises"), practice, Tiles::Exercises);
    addSection(*column, tr("Gallery of real failures"), syllabus.lessons(course::LessonKind::Incident),
               Tiles::Lessons);
    addSection(*column, tr("Assignments for your instructor to mark"), marked, Tiles::Exercises);
    column->addStretch(1);
    // The old page may be in the middle of a click.
    if (QWidget* old = takeWidget()) {
        old->deleteLater();
    }
    setWidget(page);
    setFocusProxy(page->findChild<QPushButton*>("continue"));
}

void CourseMap::addHeader(QBoxLayout& column) {
    const std::vector<Place> lessons =
        followedLessons(*content_.syllabus, course::LessonKind::Lesson, content_.shortCourse);
    const auto finished = [&](const Place& lesson) { return isFinished(lesson, content_.done); };
    const auto count = static_cast<int>(std::ranges::count_if(lessons, finished));
    auto* row = new QHBoxLayout;
    row->setSpacing(10);
    column.addLayout(row);
    QLabel* title = wrappedLabel(content_.syllabus->title());
    title->setFont(textFont(24, QFont::Bold));
    row->addWidget(title, 1);
    if (!lessons.empty()) {
        QLabel* progress = plainLabel(tr("%1 of %2 lessons done").arg(count).arg(lessons.size()), "muted");
        progress->setObjectName("progress");
        row->addWidget(progress);
    }
    if (!content_.syllabus->assignments.empty()) {
        row->addWidget(new ActionButton(&handIn_));
    }
    if (const auto next = std::ranges::find_if_not(lessons, finished); next != lessons.end()) {
        const QString words = count + countDone(*next, content_.done) == 0 ? tr("Start lesson %1")
                                                                           : tr("Continue with lesson %1");
        QPushButton* button = makeMapButton("continue", words.arg(next->lessonNumber()), "primary");
        button->setAutoDefault(true);
        connect(button, &QPushButton::clicked, this,
                [this, place = firstOpenTask(*next, content_.done)] { Q_EMIT placeChosen(place); });
        row->addWidget(button);
    }
}

void CourseMap::addLinks(QBoxLayout& column) {
    auto* row = new QHBoxLayout;
    column.addLayout(row);
    const auto marked =
        std::ranges::count(content_.syllabus->content.lessons, true, &course::Lesson::shortCourse);
    if (marked > 0) {
        auto* box =
            new QCheckBox(tr("Only the short course: %1 lessons marked ★, for one evening").arg(marked));
        box->setObjectName("shortCourse");
        box->setChecked(content_.shortCourse);
        connect(box, &QCheckBox::toggled, this, &CourseMap::shortCourseChosen);
        row->addWidget(box);
    }
    row->addStretch();
    for (const course::Page& page : content_.syllabus->content.pages) {
        QPushButton* link = makeMapButton("page:" + qt(page.name), qt(shortened(page.title, 40)), "link");
        connect(link, &QPushButton::clicked, this, [this, name = qt(page.name)] { Q_EMIT pageChosen(name); });
        row->addWidget(link);
    }
    QPushButton* back = makeMapButton("closeMap", tr("To the workbench"), "link");
    back->setShortcut(Qt::Key_Escape);
    connect(back, &QPushButton::clicked, this, &CourseMap::closed);
    row->addWidget(back);
    auto* others = new QHBoxLayout;
    column.addLayout(others);
    if (!content_.otherCourses.empty()) {
        others->addWidget(plainLabel(tr("Switch to:"), "muted"));
    }
    for (const Path& root : content_.otherCourses) {
        const bool builtIn = root == course::builtInCourse().root;
        const QString name =
            builtIn ? tr("The built-in course") : qt(shortened(pathText(root.filename()), 30));
        QPushButton* link = makeMapButton("course:" + qt(pathText(root.filename())), name, "link");
        connect(link, &QPushButton::clicked, this, [this, root] { Q_EMIT courseChosen(root); });
        others->addWidget(link);
    }
    others->addStretch();
}

void CourseMap::addSection(QBoxLayout& column, const QString& heading, const std::vector<Place>& places,
                           Tiles tiles) {
    if (places.empty()) {
        return;
    }
    column.addSpacing(8);
    column.addWidget(plainLabel(heading.toUpper(), "heading"));
    auto* grid = new QGridLayout;
    grid->setSpacing(8);
    column.addLayout(grid);
    for (int across = 0; across < tilesAcross; ++across) {
        grid->setColumnStretch(across, 1);
    }
    for (int index = 0; const Place& place : places) {
        grid->addWidget(makeTile(place, tiles), index / tilesAcross, index % tilesAcross);
        ++index;
    }
}

QWidget* CourseMap::makeTile(const Place& place, Tiles tiles) {
    const course::Lesson& lesson = *place.lesson;
    const exercise::Assignment* const assignment = tiles == Tiles::Exercises ? place.assignment() : nullptr;
    const auto all = static_cast<int>(assignment != nullptr ? 1 : lesson.tasks.size());
    const auto done = static_cast<int>(assignment != nullptr ? content_.done.count(place.id())
                                                             : countDone(place, content_.done));
    const std::string& title = assignment != nullptr ? assignment->title : lesson.title;
    auto* tile =
        new TileButton(qt(shortened(title, 120)) + (assignment == nullptr && lesson.shortCourse ? " ★" : ""));
    tile->setObjectName(assignment != nullptr ? "exercise:" + qt(assignment->name)
                                              : "lesson:" + qt(lesson.name));
    tile->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    tile->row().setContentsMargins(10, 10, 12, 10);
    tile->label().setFont(textFont(14, QFont::DemiBold));
    const QString open = assignment != nullptr ? "○" : QString::number(place.lessonNumber());
    tile->setMark(done == all ? "✓" : open, done == all ? "good" : "muted",
                  tr("%1 of %2 tasks done").arg(done).arg(all));
    const QString summary =
        qt(shortened(assignment != nullptr ? firstSentence(assignment->task) : lesson.summary, 130));
    tile->column().addWidget(wrappedLabel(summary, "muted"));
    tile->column().addStretch();
    if (assignment == nullptr) {
        auto* bar = new QProgressBar;
        bar->setTextVisible(false);
        bar->setRange(0, all);
        bar->setValue(done);
        bar->setAccessibleName(tile->accessibleDescription());
        tile->column().addSpacing(3);
        tile->column().addWidget(bar);
    }
    tile->setAccessibleDescription(summary + "\n" + tile->accessibleDescription());
    connect(tile, &TileButton::clicked, this,
            [this, chosen = assignment != nullptr ? place : firstOpenTask(place, content_.done)] {
                Q_EMIT placeChosen(chosen);
            });
    return tile;
}

} // namespace idemlab::ui
