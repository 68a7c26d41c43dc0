#include "ui/widgets/controls.h"

#include "ui/session/base/qt_text.h"

#include "ui/widgets/theme.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QComboBox>
#include <QCoreApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <QSpinBox>
#include <QToolButton>

namespace chunkscope::ui {

namespace {

constexpr int controlHeight = 24;

class ElidedLabel : public QLabel {
public:
    QSize minimumSizeHint() const override { return {0, QLabel::minimumSizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent*) override {
        const QRect box = contentsRect();
        const bool fits = sizeHint().width() <= width();
        QPainter(this).drawText(box, static_cast<int>(alignment()) | Qt::TextSingleLine,
                                fits ? text() : fontMetrics().elidedText(text(), Qt::ElideRight, box.width()));
    }
};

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

QLabel* makeElidedLabel(const QString& text) {
    auto* label = new ElidedLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel* makeHeading(const QString& text) {
    QLabel* heading = makeElidedLabel(text);
    QFont bold;
    bold.setBold(true);
    heading->setFont(bold);
    return heading;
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

QAction* addMenuEntry(QMenu& menu, const QString& text, const QString& tip, const std::function<void()>& run) {
    QAction* action = menu.addAction(text, &menu, run);
    action->setObjectName(QString(text).remove('&'));
    action->setToolTip(plainTip(tip));
    return action;
}

void insertInOrder(QBoxLayout& layout, QWidget* widget, int order) {
    widget->setProperty("order", order);
    int place = 0;
    while (place < layout.count() && layout.itemAt(place)->widget()->property("order").toInt() <= order)
        ++place;
    layout.insertWidget(place, widget);
    // The Tab key follows the order of the parent's children.
    for (int index = 0; index < layout.count(); ++index)
        layout.itemAt(index)->widget()->raise();
}

void ignoreStrayWheel(QWidget& control) {
    control.setFocusPolicy(Qt::StrongFocus);
    control.installEventFilter(new StrayWheelFilter(&control));
}

bool takesText(const QWidget* widget) {
    return widget != nullptr && widget->testAttribute(Qt::WA_InputMethodEnabled) &&
           !widget->inherits("QAbstractItemView");
}

bool isTyping(const QWidget& window) {
    return takesText(window.focusWidget()) && window.focusWidget()->isVisible();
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

} // namespace chunkscope::ui
