#include "ui/course/course_feature.h"

#include "ui/course/authoring.h"
#include "ui/course/course_guide.h"

namespace idemlab::ui {

void installCourse(MainWindow& window) {
    auto* guide = new CourseGuide(window);
    installAuthoring(window, [guide](const Path& folder) { guide->openCourse(folder); });
}

} // namespace idemlab::ui
