#pragma once

#include <QColor>
#include <QFont>

#include <array>

namespace chunkscope::ui {

/// The window's colours. Read them when painting and keep none, since the theme can change.
struct Theme {
    struct Hue {
        QColor fill;     ///< under text
        QColor selected; ///< under the selected chunk's text
        QColor strong;   ///< marks, meters and numbers
    };

    bool dark = false;
    QColor window; ///< panels
    QColor base;   ///< text, tables and fields
    QColor text;
    QColor muted;
    QColor border;
    QColor track; ///< the empty part of a meter
    QColor accent;
    QColor highlight; ///< a selected row
    QColor danger;
    QColor warning;
    /// Neighbours differ in lightness and along the blue-yellow axis, which nearly all colour vision keeps.
    std::array<Hue, 4> hues;

    const Hue& chunk(std::size_t index) const { return hues[index % hues.size()]; }
};

const Theme& theme();

enum class Appearance { System, Light, Dark };

/// Sets the theme, and the application's style and palette to match.
void setAppearance(Appearance appearance);
Appearance appearance();

QColor withAlpha(QColor color, int alpha);
QFont scaled(QFont font, double factor, bool bold = false);

/// A length that is `pixels` with a 13-pixel application font, and grows with that font.
int dp(int pixels);
/// Multiplies what `dp` gives from now on, as a presentation needs it.
void setMagnification(double factor);

} // namespace chunkscope::ui
