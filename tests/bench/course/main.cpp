// Times the course in the window: from a click until its feedback shows, and the longest that the window
// goes without handling an event meanwhile.

#include "core/course/lesson/course.h"
#include "tests/ui/support/test_window.h"

#include <QTimer>

#include <fmt/format.h>

namespace {

using namespace idemlab;
using testing::TestWindow;

struct Wait {
    qint64 feedback = 0;
    qint64 stall = 0;
};

/// Keeps the worst of all the clicks that it is given.
void timeClick(const TestWindow& window, const QString& button, const QString& label, Wait& worst) {
    QElapsedTimer sinceClick;
    QElapsedTimer sinceTick;
    QTimer ticker;
    QObject::connect(&ticker, &QTimer::timeout,
                     [&] { worst.stall = std::max(worst.stall, sinceTick.restart()); });
    sinceClick.start();
    sinceTick.start();
    ticker.start(1);
    window.click(button);
    QEventLoop loop;
    QObject::connect(&ticker, &QTimer::timeout, &loop, [&] {
        if (const auto* shown = window->findChildren<QWidget*>(label).constLast();
            !shown->property("text").toString().contains("…")) {
            loop.quit();
        }
    });
    loop.exec();
    worst.feedback = std::max(worst.feedback, sinceClick.elapsed());
}

void report(const std::string& what, const Wait& worst) {
    fmt::print("| {} | {} | {} |\n", what, worst.feedback, worst.stall);
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    const testing::UiSandbox sandbox;
    const TestWindow window;
    fmt::print("| Worst case | Feedback, ms | Longest stall, ms |\n|---|---|---|\n");
    window.click("startCourse");
    for (const std::string name : {"concurrent-first-use", "reject-key-reuse", "design-the-record"}) {
        window.click("exercise:" + QString::fromStdString(name));
        Wait worst;
        for (int round = 0; round < 10; ++round) {
            timeClick(window, "workedSolution", "total", worst);
        }
        report(name + ": all five parts of a right answer", worst);
        window.click("map");
    }
    Wait opening;
    Wait solving;
    for (const course::Lesson& lesson : course::builtInCourse().lessons) {
        if (lesson.kind == course::LessonKind::Assignment) {
            continue;
        }
        window.click("lesson:" + QString::fromStdString(lesson.name));
        for (const course::Task& task : lesson.tasks) {
            if (std::holds_alternative<course::ChangeTask>(task.demand)) {
                timeClick(window, "solution", "finding1", solving);
            }
            if (&task != &lesson.tasks.back()) {
                timeClick(window, "next", "feedback", opening);
            }
        }
        window.click("map");
    }
    report("Opening the next task", opening);
    report("A right answer to a design task", solving);
}
