#include "ui/widgets/theme.h"

#include "ui/widgets/flat_style.h"

#include <QApplication>
#include <QFontInfo>
#include <QPalette>
#include <QStyleHints>
#include <QToolTip>

namespace chunkscope::ui {

namespace {

const Theme light{.dark = false,
                  .window = 0xF3F4F6,
                  .base = 0xFFFFFF,
                  .text = 0x1F2937,
                  .muted = 0x636B78,
                  .border = 0xD1D5DB,
                  .track = 0xE2E5EA,
                  .accent = 0x2563EB,
                  .highlight = 0xE0E7FF,
                  .danger = 0xC81E1E,
                  .warning = 0xB45309,
                  .hues = {{{0xDBEAFE, 0xB9D6FD, 0x2563EB},
                            {0xFEF3C7, 0xFDE391, 0xC26A05},
                            {0xEEE2FE, 0xDFC8FD, 0x9333EA},
                            {0xDCFCE7, 0xAEF2C6, 0x15873F}}}};

const Theme dark{.dark = true,
                 .window = 0x1E2229,
                 .base = 0x14171C,
                 .text = 0xE5E7EB,
                 .muted = 0x9AA3B2,
                 .border = 0x3A414D,
                 .track = 0x323843,
                 .accent = 0x5B9BF8,
                 .highlight = 0x293754,
                 .danger = 0xF87171,
                 .warning = 0xFBBF24,
                 .hues = {{{0x1A2E4E, 0x244678, 0x6AA9FB},
                           {0x3F3417, 0x5F4C17, 0xF5B83A},
                           {0x31224A, 0x4C3079, 0xC58FFC},
                           {0x173A2A, 0x1B5739, 0x4ADE80}}}};

const Theme* current = &light;
Appearance chosen = Appearance::System;
double magnification = 1;

bool systemIsDark() {
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    if (const auto scheme = QGuiApplication::styleHints()->colorScheme(); scheme != Qt::ColorScheme::Unknown)
        return scheme == Qt::ColorScheme::Dark;
#endif
    // A palette in which nothing is set gives the system's back.
    QPalette unset;
    unset.setResolveMask(0);
    QApplication::setPalette(unset);
    const QPalette system = QApplication::palette();
    return system.color(QPalette::Window).lightness() < system.color(QPalette::WindowText).lightness();
}

QPalette paletteOf(const Theme& colors) {
    QPalette palette(colors.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colors.text);
        palette.setColor(QPalette::Disabled, role, withAlpha(colors.muted, 150));
    }
    for (const auto role : {QPalette::Base, QPalette::Button, QPalette::ToolTipBase})
        palette.setColor(role, colors.base);
    for (const auto role : {QPalette::Window, QPalette::AlternateBase})
        palette.setColor(role, colors.window);
    for (const auto role : {QPalette::Mid, QPalette::Dark})
        palette.setColor(role, colors.border);
    palette.setColor(QPalette::PlaceholderText, colors.muted);
    palette.setColor(QPalette::Highlight, colors.accent);
    palette.setColor(QPalette::HighlightedText, colors.base);
    palette.setColor(QPalette::Link, colors.accent);
    palette.setColor(QPalette::BrightText, colors.danger);
    return palette;
}

} // namespace

const Theme& theme() {
    return *current;
}

void setAppearance(Appearance appearance) {
    installFlatStyle();
    chosen = appearance;
    current = appearance == Appearance::Dark || (appearance == Appearance::System && systemIsDark()) ? &dark : &light;
    const QPalette palette = paletteOf(*current);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

Appearance appearance() {
    return chosen;
}

QColor withAlpha(QColor color, int alpha) {
    color.setAlpha(alpha);
    return color;
}

QFont scaled(QFont font, double factor, bool bold) {
    if (font.pixelSize() > 0)
        font.setPixelSize(std::max(1, qRound(font.pixelSize() * factor)));
    else
        font.setPointSizeF(font.pointSizeF() * factor);
    font.setBold(bold);
    return font;
}

int dp(int pixels) {
    static const double factor = std::max(1.0, QFontInfo(QApplication::font()).pixelSize() / 13.0);
    return qRound(pixels * factor * magnification);
}

void setMagnification(double factor) {
    magnification = factor;
}

} // namespace chunkscope::ui
