#pragma once

#include <QWidget>

#include <functional>
#include <map>
#include <vector>

namespace chunkscope {
struct Statistics;
}

namespace chunkscope::ui {

/// How many chunks have which size, from nothing to the limit, with one more bar for all that are over it.
class Histogram : public QWidget {
public:
    struct Bar {
        std::size_t smallest = 0;
        std::size_t largest = 0;
        std::size_t chunks = 0;
    };

    explicit Histogram(QWidget* parent = nullptr);

    void setSizes(const Statistics& statistics, std::size_t limit);
    /// Marks the bar that holds this size.
    void setSelectedSize(std::optional<std::size_t> size);
    const std::vector<Bar>& bars() const { return bars_; }

    /// Called when the user picks a bar that has chunks, by mouse or by key.
    std::function<void(const Bar&)> picked;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    const Bar* barAt(qreal x) const;
    bool isSelected(const Bar& bar) const;

    std::vector<Bar> bars_;
    std::size_t limit_ = 0;
    double median_ = 0;
    std::optional<std::size_t> selected_;
};

} // namespace chunkscope::ui
