#pragma once

#include "ui/shell/ids.h"

#include <QStackedWidget>

#include <functional>
#include <optional>

class QAbstractButton;

namespace chunkscope::ui {

class TextView;

/// A view in the middle of the window. One that is costly should do its work only while it `isVisible()`.
struct View {
    enum class Zoom { In, Out, Normal };

    ViewId id;
    QString title;
    QString tip;
    /// Its button stands among the others in rising order.
    int order = 0;
    /// Ctrl with this digit shows it.
    int digit = 0;
    /// The shell takes ownership.
    QWidget* widget = nullptr;
    /// What Find, Copy and zooming act on while the view is shown. May be null.
    TextView* text = nullptr;
    /// What has the keyboard when the view is shown, if that is not its text.
    QWidget* focus = nullptr;
    /// For a view that zooms something other than its text.
    std::function<void(Zoom)> zoom;
};

/// The views, one shown at a time, and the row of buttons that switches between them.
class ViewStack : public QStackedWidget {
    Q_OBJECT

public:
    ViewStack();

    /// The first view that is added is shown at the start, and in place of one that is not available.
    void add(View view);
    /// A view that does not apply to the open document has no button.
    void setAvailable(ViewId id, bool available);
    /// False if there is no such view, or if it is not available.
    bool showView(ViewId id);

    const View& current() const { return entries_.at(static_cast<std::size_t>(currentIndex())).view; }
    /// For adding layers to a view's text; null if it has none.
    TextView* textOf(ViewId id) const;
    std::vector<TextView*> texts() const;

    /// For --view and lesson files.
    QStringList names() const;
    std::optional<ViewId> named(const QString& name) const;

    /// For the toolbar.
    QWidget* switcher() const { return switcher_; }

signals:
    void viewChanged();

private:
    struct Entry {
        View view;
        QAbstractButton* button;
        bool available = true;
    };

    /// The number of entries if there is no such view.
    std::size_t placeOf(ViewId id) const;

    QWidget* switcher_;
    /// In the order of the stack's widgets.
    std::vector<Entry> entries_;
};

} // namespace chunkscope::ui
