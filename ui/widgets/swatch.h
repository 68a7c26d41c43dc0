#pragma once

#include <QPainter>
#include <QWidget>

#include <functional>

namespace chunkscope::ui {

/// A sample of a colour or a mark, for a legend. It is painted anew each time, and so follows the theme.
class Swatch : public QWidget {
public:
    using Paint = std::function<void(QPainter& painter, const QRectF& box)>;

    Swatch(QSize size, Paint paint) : paint_(std::move(paint)) { setFixedSize(size); }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        paint_(painter, rect());
    }

private:
    Paint paint_;
};

} // namespace chunkscope::ui
