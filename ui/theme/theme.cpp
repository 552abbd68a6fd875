#include "ui/theme/theme.h"

#include <QApplication>
#include <QIcon>
#include <QPalette>

#include <algorithm>

namespace idemlab::ui {
namespace {

// A widget picks a look through its "look" property. Each $name is a colour of the scheme.
constexpr auto styleSheet = R"(
*[look="bar"], QMenuBar { background: $paper; }
*[look="card"] { background: $paper; border: 1px solid $rule; border-radius: 8px; }
*[look="blank"] { background: black; }
*[look="large"] QLabel[look="heading"], *[look="large"] QHeaderView { font-size: 14px; }
QHeaderView[look="title"], QHeaderView[look="title"]::section { color: $text; font-size: 13px; font-weight: 600; padding-left: 6px; }
*[look="rule"] { background: $rule; }
*[look="error"] { background: $badFill; color: $bad; border-radius: 6px; padding: 6px 8px; }
*[look="notice"] { background: $warningFill; color: $text; border-radius: 6px; padding: 6px 8px; }
QLabel[look="heading"] { color: $muted; font-size: 11px; font-weight: 600; }
QLabel[look="muted"] { color: $muted; }
QLabel[look="good"] { color: $good; font-weight: 600; }
QLabel[look="bad"] { color: $bad; font-weight: 600; }
QLabel:focus { background: $tint; }
*[look="card"]:focus { border-color: $accent; }
QLabel[look="title"] { font-size: 17px; font-weight: 700; }
QPushButton, QComboBox { background: $paper; border: 1px solid $edge; border-radius: 6px; padding: 6px 10px; }
QPushButton:hover, QComboBox:hover { background: $pill; }
QPushButton:pressed, QPushButton:checked { background: $tint; border-color: $accent; }
QPushButton:focus, QComboBox:focus { border: 2px solid $accent; padding: 5px 9px; outline: none; }
QPushButton[look="primary"], QPushButton:default { background: $accent; border-color: $accent; color: $paper; font-weight: 600; }
QPushButton[look="primary"]:focus, QPushButton:default:focus { border-color: $text; }
QPushButton[look="link"] { background: none; border: 1px solid transparent; color: $accent; padding: 1px 4px; font-size: 12px; }
QPushButton[look="link"]:hover, QPushButton[look="link"]:checked { background: $tint; }
QPushButton[look="link"]:focus { border-color: $accent; }
QPushButton:disabled, QPushButton[look="primary"]:disabled, QComboBox:disabled { background: $window; border-color: $rule; color: $faint; }
QPushButton[look="link"]:disabled { background: none; border-color: transparent; }
QPushButton[opensMenu="true"], QPushButton[opensMenu="true"]:focus { padding-right: 16px; }
QAbstractScrollArea::corner { background: none; border: none; }
QPushButton[look="primary"]::menu-indicator { image: none; }
QPushButton::menu-indicator { image: url(:/resources/icons/chevron.png); subcontrol-position: right center; right: 5px; }
QComboBox::drop-down { border: none; width: 20px; }
QComboBox::down-arrow { image: url(:/resources/icons/chevron.png); }
QComboBox { combobox-popup: 0; }
QComboBox QAbstractItemView { background: $paper; border: 1px solid $edge; selection-background-color: $tint; selection-color: $text; outline: none; }
QComboBox QAbstractItemView::item { padding: 5px; }
QLineEdit, QAbstractSpinBox { background: $paper; border: 1px solid $edge; border-radius: 6px; padding: 5px 6px; }
QLineEdit:focus, QAbstractSpinBox:focus { border-color: $accent; }
QLineEdit:disabled, QAbstractSpinBox:disabled { background: $window; }
QAbstractSpinBox::up-button, QAbstractSpinBox::down-button { border: none; width: 22px; }
QAbstractSpinBox::up-arrow { image: url(:/resources/icons/chevron-up.png); top: 2px; }
QAbstractSpinBox::down-arrow { image: url(:/resources/icons/chevron.png); bottom: 2px; }
QCheckBox::indicator:unchecked, QRadioButton::indicator:unchecked { background: $paper; border: 1px solid $muted; width: 12px; height: 12px; }
QCheckBox::indicator:unchecked { border-radius: 2px; }
QRadioButton::indicator:unchecked { border-radius: 7px; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QDialogButtonBox QPushButton { min-width: 56px; }
QTableCornerButton::section { background: $paper; border: none; }
QMenuBar::item { padding: 4px 9px; border-radius: 4px; }
QMenuBar::item:selected, QMenu::item:selected { background: $tint; color: $text; }
QMenu { background: $paper; border: 1px solid $edge; padding: 5px; }
QMenu::item { padding: 6px 16px 6px 12px; border-radius: 4px; }
QMenu::item:disabled { color: $faint; }
QMenu::separator { height: 1px; background: $rule; margin: 4px 6px; }
QToolTip { background: $paper; color: $text; border: 1px solid $edge; padding: 5px; }
QTabWidget::pane { border: none; }
QTabBar::tab { color: $muted; font-size: 12px; font-weight: 600; padding: 3px 0 4px; margin-right: 12px; border-bottom: 2px solid transparent; }
QTabBar::tab:selected { color: $text; border-bottom-color: $accent; }
QTabBar::tab:focus { color: $accent; }
QTabBar { outline: none; }
QHeaderView, QHeaderView::section { background: $paper; color: $muted; border: none; font-size: 11px; }
QHeaderView::section { padding: 2px 3px; }
QScrollBar { background: $window; border: none; }
*[look="bar"] QScrollBar, *[look="card"] QScrollBar { background: $paper; }
QListView::item:selected { background: $tint; color: $text; }
QScrollBar:vertical { width: 10px; }
QScrollBar:horizontal { height: 10px; }
QScrollBar::handle { background: $edge; border-radius: 3px; margin: 2px; }
QScrollBar::handle:vertical { min-height: 28px; }
QScrollBar::handle:horizontal { min-width: 28px; }
QScrollBar::handle:hover { background: $muted; }
QScrollBar::handle:disabled, QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QSlider::groove:horizontal { height: 4px; background: $rule; border-radius: 2px; }
QSlider::sub-page:horizontal { background: $accent; border-radius: 2px; }
QSlider::handle:horizontal { background: $accent; width: 14px; margin: -5px 0; border-radius: 7px; }
QSlider::handle:horizontal:focus { background: $text; }
QProgressBar { background: $rule; border: none; border-radius: 2px; max-height: 4px; }
QProgressBar::chunk { background: $accent; border-radius: 2px; }
QSplitter::handle { background: $rule; }
)";

QPalette paletteFor(Scheme scheme, const QColor& window, const QColor& tint, const QColor& faint) {
    const QColor paper = colour(Ink::Paper, scheme);
    QPalette palette(paper, window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, colour(Ink::Text, scheme));
        palette.setColor(QPalette::Disabled, role, faint);
    }
    palette.setColor(QPalette::Base, paper);
    palette.setColor(QPalette::ToolTipBase, paper);
    palette.setColor(QPalette::AlternateBase, window);
    palette.setColor(QPalette::PlaceholderText, colour(Ink::Muted, scheme));
    palette.setColor(QPalette::Highlight, tint);
    palette.setColor(QPalette::Link, colour(accent, scheme));
    return palette;
}

} // namespace

void applyTheme(Scheme scheme) {
    const bool dark = scheme == Scheme::Dark;
    const QColor window(dark ? 0x12151b : 0xf4f5f8);
    const QColor tint(dark ? 0x27405f : 0xd8e7fa);
    const QColor faint(dark ? 0x666f80 : 0x9aa1b0);
    const auto of = [&](Ink ink) { return colour(ink, scheme); };
    const std::pair<const char*, QColor> names[]{{"$paper", of(Ink::Paper)},
                                                 {"$text", of(Ink::Text)},
                                                 {"$muted", of(Ink::Muted)},
                                                 {"$rule", of(Ink::Rule)},
                                                 {"$pill", of(Ink::Pill)},
                                                 {"$good", of(Ink::Good)},
                                                 {"$badFill", of(Ink::BadFill)},
                                                 {"$bad", of(Ink::Bad)},
                                                 {"$accent", of(accent)},
                                                 {"$warningFill", of(Ink::WarningFill)},
                                                 {"$window", window},
                                                 {"$tint", tint},
                                                 {"$faint", faint},
                                                 {"$edge", QColor(dark ? 0x4a5365 : 0xc6ccd8)}};
    QString sheet = styleSheet;
    for (const auto& [name, value] : names) {
        sheet.replace(name, value.name());
    }
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle("Fusion");
        QApplication::setFont(textFont());
        QApplication::setWindowIcon(QIcon(":/resources/icons/idemlab.png"));
    }
    QApplication::setPalette(paletteFor(scheme, window, tint, faint));
    qApp->setStyleSheet(sheet);
}

Scheme currentScheme() {
    return QGuiApplication::palette().window().color().lightness() < 128 ? Scheme::Dark : Scheme::Light;
}

QColor colour(Ink ink, Scheme scheme) {
    return QColor::fromRgb(scheme == Scheme::Dark ? layout::darkColour(ink) : layout::lightColour(ink));
}

QColor translucent(Ink ink, double opacity) {
    QColor result = colour(ink);
    result.setAlphaF(static_cast<float>(opacity));
    return result;
}

QFont textFont(int pixels, int weight) {
    QFont font("Inter");
    font.setStyleHint(QFont::SansSerif);
    font.setPixelSize(pixels);
    font.setWeight(static_cast<QFont::Weight>(weight));
    // Widths then scale with the zoom, which the timeline's layout counts on.
    font.setHintingPreference(QFont::PreferVerticalHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

QFont quickFont(QFont font, QStringView text) {
    const auto standsAlone = [](QChar character) {
        const char16_t code = character.unicode();
        return code < 0x300 || (code >= 0x370 && code < 0x590) || (code >= 0x2010 && code < 0x2c00);
    };
    if (std::ranges::all_of(text, standsAlone)) {
        font.setStyleStrategy(QFont::StyleStrategy(QFont::NoSubpixelAntialias | QFont::PreferNoShaping));
    }
    return font;
}

QFont codeFont(int pixels) {
    QFont font = textFont(pixels);
    font.setFamilies({"JetBrains Mono NL", "JetBrains Mono", "monospace"});
    font.setStyleHint(QFont::Monospace);
    // Ligatures would show === and -> as signs that a learner cannot type.
    font.setStyleStrategy(QFont::StyleStrategy(QFont::NoSubpixelAntialias | QFont::PreferNoShaping));
    return font;
}

} // namespace idemlab::ui
