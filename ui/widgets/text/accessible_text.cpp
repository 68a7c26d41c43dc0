#include "ui/widgets/text/accessible_text.h"

#include "ui/session/base/qt_text.h"
#include "ui/widgets/text/text_view.h"

#include <QAccessibleWidget>

namespace chunkscope::ui {

namespace {

/// The UTF-16 position of an offset in the text that is in sight.
int positionOf(const TextView& view, std::size_t offset) {
    const Span visible = view.visibleSpan();
    const Span before{visible.start, std::clamp(offset, visible.start, visible.end)};
    return static_cast<int>(qs(before.of(view.text())).size());
}

class AccessibleText : public QAccessibleWidget, public QAccessibleTextInterface {
public:
    explicit AccessibleText(TextView* view) : QAccessibleWidget(view, QAccessible::EditableText) {}

    void* interface_cast(QAccessible::InterfaceType type) override {
        return type == QAccessible::TextInterface ? static_cast<QAccessibleTextInterface*>(this)
                                                  : QAccessibleWidget::interface_cast(type);
    }

    QAccessible::State state() const override {
        QAccessible::State state = QAccessibleWidget::state();
        state.readOnly = state.multiLine = state.selectableText = true;
        return state;
    }

    QString text(QAccessible::Text kind) const override {
        return kind == QAccessible::Value ? shown() : QAccessibleWidget::text(kind);
    }

    QString text(int start, int end) const override { return shown().mid(start, end - start); }
    int characterCount() const override { return static_cast<int>(shown().size()); }
    int cursorPosition() const override { return positionOf(view(), view().caret()); }
    void setCursorPosition(int position) override { addSelection(position, position); }
    int selectionCount() const override { return view().selection().empty() ? 0 : 1; }

    void selection(int, int* start, int* end) const override {
        *start = positionOf(view(), view().selection().start);
        *end = positionOf(view(), view().selection().end);
    }

    void addSelection(int start, int end) override { view().setSelection({offsetOf(start), offsetOf(end)}); }
    void setSelection(int, int start, int end) override { addSelection(start, end); }
    void removeSelection(int) override { view().setSelection({view().caret(), view().caret()}); }
    void scrollToSubstring(int start, int end) override { view().reveal({offsetOf(start), offsetOf(end)}); }

    QRect characterRect(int position) const override {
        const auto boxes = view().boxes({offsetOf(position), offsetOf(position + 1)});
        return boxes.empty() ? QRect() : boxes.front().toRect().translated(view().viewport()->mapToGlobal(QPoint()));
    }

    int offsetAtPoint(const QPoint& point) const override {
        return positionOf(view(), view().hitAt(view().viewport()->mapFromGlobal(point)).character);
    }

    QString attributes(int, int* start, int* end) const override {
        *start = 0;
        *end = characterCount();
        return {};
    }

private:
    TextView& view() const { return static_cast<TextView&>(*widget()); }
    QString shown() const { return qs(view().visibleSpan().of(view().text())); }

    std::size_t offsetOf(int position) const {
        QString before = shown().left(std::max(0, position));
        if (!before.isEmpty() && before.back().isHighSurrogate())
            before.chop(1);
        return view().visibleSpan().start + static_cast<std::size_t>(before.toUtf8().size());
    }
};

QAccessibleInterface* interfaceFor(const QString&, QObject* object) {
    auto* view = qobject_cast<TextView*>(object);
    return view ? new AccessibleText(view) : nullptr;
}

} // namespace

void makeAccessible(TextView& view) {
    QAccessible::installFactory(interfaceFor);
    QObject::connect(&view, &TextView::selectionChanged, &view, [&view] {
        if (!QAccessible::isActive())
            return;
        QAccessibleTextSelectionEvent event(&view, positionOf(view, view.selection().start),
                                            positionOf(view, view.selection().end));
        event.setCursorPosition(positionOf(view, view.caret()));
        QAccessible::updateAccessibility(&event);
    });
    QObject::connect(&view, &TextView::scrolled, &view, [&view] {
        QAccessibleEvent event(&view, QAccessible::VisibleDataChanged);
        QAccessible::updateAccessibility(&event);
    });
}

} // namespace chunkscope::ui
