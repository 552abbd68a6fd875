#pragma once

#include <QString>

class QObject;
class QWidget;

namespace idemlab::ui {

/// Has a screen reader say this without moving the focus. Texts that come close together are read as one.
void announce(QWidget& source, const QString& text);

/// On Linux, Qt gives a drop-down list its label or its choice, never both, and keeps quiet when an arrow key
/// changes it. This mends that for every such list, for as long as `owner` lives.
void speakForComboBoxes(QObject& owner);

} // namespace idemlab::ui
