#include "ui/shell/view_stack.h"

#include "ui/session/base/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QPainter>
#include <QShortcut>

namespace chunkscope::ui {

namespace {

class ViewButton : public QAbstractButton {
public:
    QSize sizeHint() const override { return fontMetrics().size(0, text()) + QSize(dp(20), 9); }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        const Theme& colors = theme();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(hasFocus() ? QPen(colors.accent) : QPen(Qt::NoPen));
        painter.setBrush(isChecked() ? colors.text : underMouse() ? colors.track : colors.window);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
        painter.setPen(isChecked() ? colors.base : colors.text);
        painter.drawText(rect(), Qt::AlignCenter, text());
    }
};

} // namespace

ViewStack::ViewStack() : switcher_(new QWidget) {
    auto* row = new QHBoxLayout(switcher_);
    row->setContentsMargins({});
    row->setSpacing(2);
    // Otherwise the widest view would set the window's least width in all views.
    setMinimumSize(dp(400), dp(160));
}

void ViewStack::add(View view) {
    const ViewId id = view.id;
    const QKeySequence key(QString("Ctrl+%1").arg(view.digit));
    auto* button = new ViewButton;
    button->setObjectName("view-" + qs(id.name));
    button->setText(view.title);
    button->setAttribute(Qt::WA_Hover);
    button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    button->setCheckable(true);
    button->setAutoExclusive(true);
    button->setFocusPolicy(Qt::TabFocus);
    describeControl(*button, Tr::tr("%1 view").arg(view.title),
                    QString("%1 (%2)").arg(view.tip, key.toString(QKeySequence::NativeText)));
    connect(button, &QAbstractButton::clicked, this, [this, id] { showView(id); });
    connect(new QShortcut(key, this), &QShortcut::activated, this, [this, id] { showView(id); });
    insertInOrder(static_cast<QBoxLayout&>(*switcher_->layout()), button, view.order);
    addWidget(view.widget);
    entries_.push_back({std::move(view), button});
    if (entries_.size() == 1)
        showView(id);
}

std::size_t ViewStack::placeOf(ViewId id) const {
    return std::ranges::find(entries_, id, [](const Entry& entry) { return entry.view.id; }) - entries_.begin();
}

void ViewStack::setAvailable(ViewId id, bool available) {
    Entry& entry = entries_.at(placeOf(id));
    entry.available = available;
    entry.button->setVisible(available);
    if (!available && current().id == id)
        showView(entries_.front().view.id);
}

bool ViewStack::showView(ViewId id) {
    const std::size_t place = placeOf(id);
    if (place == entries_.size() || !entries_[place].available)
        return false;
    const Entry& entry = entries_[place];
    entry.button->setChecked(true);
    const bool focused = isAncestorOf(window()->focusWidget());
    setCurrentIndex(static_cast<int>(place));
    setFocusProxy(entry.view.focus ? entry.view.focus : entry.view.text ? entry.view.text : entry.view.widget);
    if (focused)
        setFocus();
    emit viewChanged();
    return true;
}

TextView* ViewStack::textOf(ViewId id) const {
    return entries_.at(placeOf(id)).view.text;
}

std::vector<TextView*> ViewStack::texts() const {
    std::vector<TextView*> all;
    for (const Entry& entry : entries_)
        if (entry.view.text)
            all.push_back(entry.view.text);
    return all;
}

QStringList ViewStack::names() const {
    QStringList all;
    for (const Entry& entry : entries_)
        all << qs(entry.view.id.name);
    return all;
}

std::optional<ViewId> ViewStack::named(const QString& name) const {
    const qsizetype place = names().indexOf(name);
    return place < 0 ? std::nullopt : std::optional(entries_[place].view.id);
}

} // namespace chunkscope::ui
