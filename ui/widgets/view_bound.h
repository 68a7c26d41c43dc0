#pragma once

#include <QWidget>

#include <functional>

namespace chunkscope::ui {

/// A widget that belongs to some views only. Its owner shows and hides it as usual, and it is on screen only while the
/// current view has it too.
template <class Widget>
class ViewBound : public Widget {
public:
    void setVisible(bool visible) override {
        wanted_ = visible;
        apply();
    }

    /// What its owner last asked for.
    bool isWanted() const { return wanted_; }

    bool isInView() const { return inView_; }
    void setInView(bool inView) {
        if (inView_ == inView)
            return;
        inView_ = inView;
        apply();
    }

    /// Called when `isWanted` or `isInView` may have changed.
    std::function<void()> changed;

private:
    void apply() {
        Widget::setVisible(wanted_ && inView_);
        if (changed)
            changed();
    }

    bool wanted_ = true;
    bool inView_ = true;
};

} // namespace chunkscope::ui
