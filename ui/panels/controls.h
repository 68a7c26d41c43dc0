#pragma once

#include <QString>

#include <functional>
#include <string_view>

class QAction;
class QComboBox;
class QLabel;
class QPushButton;
class QSpinBox;
class QToolButton;
class QWidget;

// The window's small parts, made alike. Labels show plain text only, so users' text is safe in them.
namespace chunkscope::ui {

class State;

/// Gives a control its accessible name and its tooltip, which is plain text.
void describeControl(QWidget& control, const QString& name, const QString& tip);

QLabel* makeLabel(const QString& text = {});
/// Small, muted, and wrapping.
QLabel* makeNote(const QString& text = {});
/// Sets a label's text, and hides the label while that is empty.
void setNote(QLabel& note, const QString& text);
/// A horizontal line.
QWidget* makeRule();

QPushButton* makeButton(const QString& text, const QString& tip, std::function<void()> run);
QToolButton* makeToolButton(QAction& action);

/// These two leave the mouse wheel to the panel around them unless they have the focus.
QComboBox* makeComboBox();
/// Sends its value on Enter, on leaving and on arrow keys, not for each digit.
QSpinBox* makeSpinBox(int minimum, int maximum);
void ignoreStrayWheel(QWidget& control);
/// For a menu or a list that picks its entries by letters, which would else be the review's shortcuts.
void keepLetters(QWidget& control);
/// For an action whose key a text field would take for itself, as it takes Ctrl+E for "end of line" on Linux.
void keepShortcut(QAction& action);

/// Calls `show` now, and whenever the recipe changes, with the control's own signals blocked.
void followRecipe(State& state, QWidget& control, const std::function<void()>& show);

/// Controls that show and set an option of the recipe's table. Their object name is the option's name.
QComboBox* makeChoiceBox(State& state, std::string_view option);
QSpinBox* makeNumberBox(State& state, std::string_view option);

} // namespace chunkscope::ui
