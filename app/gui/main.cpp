#include "app/cli/export_run.h"
#include "ui/assembly/assembly.h"
#include "ui/assembly/translations.h"
#include "ui/export/painted_formats.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QSettings>

int main(int argc, char** argv) {
    using namespace idemlab::ui;
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("idemlab");
    QApplication::setApplicationName("idemlab");
    QApplication::setApplicationVersion(IDEMLAB_VERSION);

    if (QApplication::arguments().value(1) == "export") {
        return static_cast<int>(
            idemlab::dispatch({idemlab::exportCommandWith(paintExport)}, idemlab::programArguments()));
    }

    installTranslations(QLocale(QLocale().uiLanguages().value(0)));

    QCommandLineParser parser;
    parser.setApplicationDescription(QApplication::translate("main", "The idemlab workbench."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(
        "file",
        QApplication::translate("main", "A scenario, design or trace, or a built-in scenario's name."),
        "[file]");
    parser.process(application);

    applyTheme(QSettings().value(darkSetting, currentScheme() == Scheme::Dark).toBool() ? Scheme::Dark
                                                                                        : Scheme::Light);
    const auto window = makeWindow();
    window->start(parser.positionalArguments().value(0));
    return QApplication::exec();
}
