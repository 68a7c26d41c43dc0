#include "ui/window/view_stack.h"

#include "ui/panels/controls.h"
#include "ui/views/text_view.h"
#include "ui/views/theme.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QPainter>
#include <QShortcut>

namespace chunkscope::ui {

namespace {

class ViewButton : public QAbstractButton {
public:
    QSize sizeHint() const override { return fontMetrics().size(0, text()) + QSize(28, 9); }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        const Theme& colors = theme();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(hasFocus() ? colors.accent : isChecked() ? colors.text : colors.border);
        painter.setBrush(isChecked() ? colors.text : colors.base);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
        painter.setPen(isChecked() ? colors.base : colors.text);
        painter.drawText(rect(), Qt::AlignCenter, text());
    }
};

} // namespace

ViewStack::ViewStack() : switcher_(new QWidget) {
    setObjectName("views");
    auto* row = new QHBoxLayout(switcher_);
    row->setContentsMargins({});
    row->setSpacing(3);
}

void ViewStack::add(const QString& name, const QString& title, const QString& tip, QWidget* view, TextView* text) {
    const QKeySequence key(QString("Ctrl+%1").arg(entries_.size() + 1));
    auto* button = new ViewButton;
    button->setObjectName("view-" + name);
    button->setText(title);
    button->setCheckable(true);
    button->setAutoExclusive(true);
    button->setFocusPolicy(Qt::TabFocus);
    describeControl(*button, title + " view", tip + " (" + key.toString(QKeySequence::NativeText) + ")");
    connect(button, &QAbstractButton::clicked, this, [this, name] { showNamed(name); });
    connect(new QShortcut(key, this), &QShortcut::activated, this, [this, name] { showNamed(name); });
    switcher_->layout()->addWidget(button);
    entries_.push_back({name, button, text});
    addWidget(view);
    if (entries_.size() == 1)
        showNamed(name);
    showButtons();
}

void ViewStack::setAvailable(const QString& name, bool available) {
    for (Entry& entry : entries_)
        if (entry.name == name)
            entry.available = available;
    if (!available && currentName() == name)
        showNamed(entries_.front().name);
    showButtons();
}

void ViewStack::showButtons() {
    const bool choice =
        std::count_if(entries_.begin(), entries_.end(), [](const Entry& entry) { return entry.available; }) > 1;
    for (const Entry& entry : entries_)
        entry.button->setVisible(choice && entry.available);
}

bool ViewStack::showNamed(const QString& name) {
    const auto index = names().indexOf(name);
    if (index < 0 || !entries_[index].available)
        return false;
    entries_[index].button->setChecked(true);
    const bool focused = isAncestorOf(window()->focusWidget());
    setCurrentIndex(static_cast<int>(index));
    setFocusProxy(entries_[index].text ? entries_[index].text : currentWidget());
    if (focused)
        setFocus();
    return true;
}

QString ViewStack::currentName() const {
    return names().value(currentIndex());
}

QStringList ViewStack::names() const {
    QStringList all;
    for (const Entry& entry : entries_)
        all << entry.name;
    return all;
}

TextView* ViewStack::textOf(const QString& name) const {
    const auto index = names().indexOf(name);
    return index < 0 ? nullptr : entries_[index].text;
}

} // namespace chunkscope::ui
