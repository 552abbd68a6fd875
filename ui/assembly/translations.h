#pragma once

#include <QLocale>

namespace idemlab::ui {

/// Installs a file such as translations/idemlab_de.qm from the application's data folders, if the language
/// has one. Qt's own words, and its direction of writing, change only with it.
void installTranslations(const QLocale& language);

} // namespace idemlab::ui
