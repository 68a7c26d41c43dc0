#include "ui/panels/controls.h"

#include "core/recipe/options.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/views/theme.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QCoreApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>
#include <QToolButton>

namespace chunkscope::ui {

namespace {

constexpr int controlHeight = 24;

class StrayWheelFilter : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* control, QEvent* event) override {
        if (event->type() != QEvent::Wheel || static_cast<QWidget*>(control)->hasFocus())
            return false;
        event->ignore();
        return true;
    }
};

class LetterFilter : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride)
            return false;
        const auto& key = static_cast<const QKeyEvent&>(*event);
        event->setAccepted(key.modifiers() == Qt::NoModifier && Qt::Key_A <= key.key() && key.key() <= Qt::Key_Z);
        return event->isAccepted();
    }
};

class ShortcutGuard : public QObject {
public:
    explicit ShortcutGuard(QAction& action) : QObject(&action), action_(action) {}

    bool eventFilter(QObject*, QEvent* event) override {
        return event->type() == QEvent::ShortcutOverride &&
               action_.shortcut() == QKeySequence(static_cast<const QKeyEvent&>(*event).keyCombination());
    }

private:
    const QAction& action_;
};

void describeOption(QWidget& control, const Option& option) {
    control.setObjectName(qs(option.name));
    describeControl(control, qs(option.label), qs(option.help));
}

} // namespace

void describeControl(QWidget& control, const QString& name, const QString& tip) {
    control.setAccessibleName(name);
    control.setAccessibleDescription(tip);
    control.setToolTip(plainTip(tip));
}

QLabel* makeLabel(const QString& text) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel* makeNote(const QString& text) {
    QLabel* note = makeLabel(text);
    note->setWordWrap(true);
    note->setFont(scaled(note->font(), 0.88));
    note->setForegroundRole(QPalette::PlaceholderText);
    return note;
}

void setNote(QLabel& note, const QString& text) {
    note.setText(text);
    note.setVisible(!text.isEmpty());
}

QWidget* makeRule() {
    auto* rule = new QWidget;
    rule->setFixedHeight(1);
    rule->setBackgroundRole(QPalette::Mid);
    rule->setAutoFillBackground(true);
    return rule;
}

QPushButton* makeButton(const QString& text, const QString& tip, std::function<void()> run) {
    auto* button = new QPushButton(text);
    button->setObjectName(QString(text).remove(u'…'));
    describeControl(*button, button->objectName(), tip);
    QObject::connect(button, &QPushButton::clicked, button, [run = std::move(run)] { run(); });
    return button;
}

QToolButton* makeToolButton(QAction& action) {
    auto* button = new QToolButton;
    action.setIconText(action.text().remove('&'));
    button->setDefaultAction(&action);
    button->setAutoRaise(true);
    button->setAccessibleName(action.objectName());
    return button;
}

void ignoreStrayWheel(QWidget& control) {
    control.setFocusPolicy(Qt::StrongFocus);
    control.installEventFilter(new StrayWheelFilter(&control));
}

void keepLetters(QWidget& control) {
    control.installEventFilter(new LetterFilter(&control));
}

void keepShortcut(QAction& action) {
    QCoreApplication::instance()->installEventFilter(new ShortcutGuard(action));
}

QComboBox* makeComboBox() {
    auto* box = new QComboBox;
    keepLetters(*box);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMaxVisibleItems(24);
    box->setFixedHeight(dp(controlHeight));
    box->setMinimumWidth(dp(150));
    ignoreStrayWheel(*box);
    return box;
}

QSpinBox* makeSpinBox(int minimum, int maximum) {
    auto* box = new QSpinBox;
    box->setRange(minimum, maximum);
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    box->setAlignment(Qt::AlignRight);
    box->setKeyboardTracking(false);
    box->setLocale(QLocale(QLocale::English, QLocale::UnitedStates));
    box->setGroupSeparatorShown(true);
    box->setCorrectionMode(QAbstractSpinBox::CorrectToNearestValue);
    box->setFixedSize(dp(78), dp(controlHeight));
    ignoreStrayWheel(*box);
    return box;
}

void followRecipe(State& state, QWidget& control, const std::function<void()>& show) {
    const auto quietly = [&control, show] {
        const QSignalBlocker blocker(control);
        show();
    };
    quietly();
    QObject::connect(&state, &State::recipeChanged, &control, quietly);
}

QComboBox* makeChoiceBox(State& state, std::string_view name) {
    const Option& option = findOption(name);
    QComboBox* box = makeComboBox();
    describeOption(*box, option);
    for (const Choice& choice : option.choices) {
        box->addItem(qs(choice.label), qs(choice.name));
        box->setItemData(box->count() - 1, plainTip(qs(choice.help)), Qt::ToolTipRole);
    }
    followRecipe(state, *box, [&, box] { box->setCurrentIndex(box->findData(qs(option.get(state.recipe())))); });
    QObject::connect(box, &QComboBox::currentIndexChanged, box,
                     [&, box] { state.setOption(option.name, box->currentData().toString().toStdString()); });
    return box;
}

QSpinBox* makeNumberBox(State& state, std::string_view name) {
    const Option& option = findOption(name);
    QSpinBox* box = makeSpinBox(static_cast<int>(option.minimum), static_cast<int>(std::min(option.maximum, 1e9)));
    describeOption(*box, option);
    followRecipe(state, *box, [&, box] { box->setValue(qs(option.get(state.recipe())).toInt()); });
    QObject::connect(box, &QSpinBox::valueChanged, box,
                     [&](int value) { state.setOption(option.name, std::to_string(value), State::Merge::Yes); });
    QObject::connect(box, &QSpinBox::editingFinished, &state, &State::endGesture);
    return box;
}

} // namespace chunkscope::ui
