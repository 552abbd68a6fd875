#pragma once

#include "core/export/layout/ink.h"

#include <QColor>
#include <QFont>

namespace idemlab::ui {

using layout::Ink;

enum class Scheme { Light, Dark };

/// The colour of controls that invite a click.
inline constexpr Ink accent = Ink::Client1;

/// The key under which the settings keep the user's choice of scheme.
inline constexpr auto darkSetting = "dark";

/// Gives the whole application its palette, font, icon and style sheet.
void applyTheme(Scheme scheme);

/// Before applyTheme(), this is the desktop's.
[[nodiscard]] Scheme currentScheme();

[[nodiscard]] QColor colour(Ink ink, Scheme scheme = currentScheme());
[[nodiscard]] QColor translucent(Ink ink, double opacity);

[[nodiscard]] QFont textFont(int pixels = 13, int weight = QFont::Normal);
[[nodiscard]] QFont codeFont(int pixels = 12);
/// The font without shaping, which is most of the cost of text, unless the text's script needs it.
[[nodiscard]] QFont quickFont(QFont font, QStringView text);

} // namespace idemlab::ui
