#pragma once

#include <QString>

class QObject;
class QWidget;

namespace idemlab::ui {

/// Has a screen reader say this without moving the focus. Texts that come close together are read as one.
void announce(QWidget& source, const QString& text);

/// Adds what Orca misses when one of Qt's own controls takes the focus, for as long as `owner` lives: a
/// drop-down list's label and its choice, a table's current cell, and an empty field's name.
void speakForControls(QObject& owner);

} // namespace idemlab::ui
