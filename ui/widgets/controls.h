#pragma once

// Widgets that know no feature, for any feature to use. Start here for labels, buttons and boxes that look alike, and
// at recipe_controls.h for those that set the recipe. text/ is the text view, chunks/ draws chunks on it and lists
// them, and pages/ shows a PDF's pages.

#include <QString>

#include <functional>
#include <string_view>

class QAction;
class QBoxLayout;
class QComboBox;
class QLabel;
class QMenu;
class QPushButton;
class QSpinBox;
class QToolButton;
class QWidget;

// The window's small parts, made alike. Labels show plain text only, so users' text is safe in them.
namespace chunkscope::ui {

/// Gives a control its accessible name and its tooltip, which is plain text.
void describeControl(QWidget& control, const QString& name, const QString& tip);

QLabel* makeLabel(const QString& text = {});
/// One line that ends in "…" where it has no room, and so never widens the window.
QLabel* makeElidedLabel(const QString& text = {});
/// Bold, at the size of the type around it.
QLabel* makeHeading(const QString& text = {});
/// Small, muted, and wrapping.
QLabel* makeNote(const QString& text = {});
/// Sets a label's text, and hides the label while that is empty.
void setNote(QLabel& note, const QString& text);
/// A horizontal line.
QWidget* makeRule();

QPushButton* makeButton(const QString& text, const QString& tip, std::function<void()> run);
QToolButton* makeToolButton(QAction& action);
/// Adds an entry at the end of a submenu.
QAction* addMenuEntry(QMenu& menu, const QString& text, const QString& tip, const std::function<void()>& run);

/// Adds a widget among those that were added in this way, by rising `order`.
void insertInOrder(QBoxLayout& layout, QWidget* widget, int order);

/// These two leave the mouse wheel to the panel around them unless they have the focus.
QComboBox* makeComboBox();
/// Sends its value on Enter, on leaving and on arrow keys, not for each digit.
QSpinBox* makeSpinBox(int minimum, int maximum);
void ignoreStrayWheel(QWidget& control);
/// Whether the widget is a field into which text can be typed.
bool takesText(const QWidget* widget);
/// Whether such a field of the window has the focus and is in sight.
bool isTyping(const QWidget& window);
/// For a menu or a list that picks its entries by letters, which would else be the review's shortcuts.
void keepLetters(QWidget& control);
/// For an action whose key a text field would take for itself, as it takes Ctrl+E for "end of line" on Linux.
void keepShortcut(QAction& action);

} // namespace chunkscope::ui
