#pragma once

#include <QBoxLayout>
#include <QWidget>

#include <memory>

namespace chunkscope::ui {

/// A column of widgets that is filled anew whenever what it lists has changed.
class RowStack : public QWidget {
public:
    explicit RowStack(int spacing = 6) {
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(spacing);
    }

    template <class Widget>
    Widget* add(Widget* widget) {
        layout()->addWidget(widget);
        return widget;
    }

    /// A row's own button may call this, so the rows are deleted later.
    void clear() {
        while (const std::unique_ptr<QLayoutItem> item{layout()->takeAt(0)}) {
            item->widget()->hide();
            item->widget()->deleteLater();
        }
    }
};

} // namespace chunkscope::ui
