#include "ui/assembly/assembly.h"

#include "ui/compare/compare_feature.h"
#include "ui/course/course_feature.h"
#include "ui/export/export_feature.h"
#include "ui/grading/grading_feature.h"
#include "ui/live/live_feature.h"
#include "ui/php/php_export_feature.h"
#include "ui/present/present_feature.h"
#include "ui/search/search_feature.h"
#include "ui/theme/announcer.h"

namespace idemlab::ui {

std::unique_ptr<MainWindow> makeWindow() {
    auto window = std::make_unique<MainWindow>();
    speakForControls(*window);
    installExport(*window);
    installPhpExport(*window);
    installCourse(*window);
    installGrading(*window);
    installSearch(*window);
    installCompare(*window);
    installPresent(*window);
    installLive(*window);
    return window;
}

} // namespace idemlab::ui
