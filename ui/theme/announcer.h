#pragma once

#include <QString>

class QWidget;

namespace idemlab::ui {

/// Has a screen reader say this without moving the focus. Texts that come close together are read as one.
void announce(QWidget& source, const QString& text);

} // namespace idemlab::ui
