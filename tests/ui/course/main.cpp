#include "tests/ui/course/student.h"

#include <cstdio>

namespace {

/// Types a numbered word into a design ten times a second, in another program's data folder, and says so.
[[noreturn]] void typeUntilKilled(const QString& owner) {
    using idemlab::testing::Student;
    QApplication::setApplicationName(owner);
    const Student student(Student::sampleLesson(), Student::Memory::Kept);
    student.click("task3");
    student.find("editor").setFocus();
    student.press(Qt::Key_End, Qt::ControlModifier);
    student.type("//");
    for (int word = 1;; ++word) {
        student.type(QString(" w%1").arg(word));
        std::fputc('.', stdout);
        std::fflush(stdout);
        QTest::qWait(100);
    }
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    const idemlab::testing::UiSandbox sandbox;
    if (QApplication::arguments().value(1) == "--type-until-killed") {
        typeUntilKilled(QApplication::arguments().value(2));
    }
    return idemlab::testing::runSuites(argc, argv);
}
