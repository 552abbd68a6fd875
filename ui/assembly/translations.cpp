#include "ui/assembly/translations.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QStandardPaths>
#include <QTranslator>

namespace idemlab::ui {
namespace {

bool installCatalogue(const QLocale& language, const QString& name, const QString& folder) {
    auto* translator = new QTranslator(QCoreApplication::instance());
    return translator->load(language, name, "_", folder) && QCoreApplication::installTranslator(translator);
}

} // namespace

void installTranslations(const QLocale& language) {
    for (const QString& folder : QStandardPaths::standardLocations(QStandardPaths::AppDataLocation)) {
        if (installCatalogue(language, "idemlab", folder + "/translations")) {
            installCatalogue(language, "qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
            return;
        }
    }
}

} // namespace idemlab::ui
