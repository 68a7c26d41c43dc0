#pragma once

#include <QWidget>

namespace chunkscope::ui {

/// A widget that belongs to some views only. Its owner shows and hides it as usual, and it is on screen only while the
/// current view has it too.
template <class Widget>
class ViewBound : public Widget {
public:
    void setVisible(bool visible) override {
        wanted_ = visible;
        Widget::setVisible(wanted_ && inView_);
    }

    /// What its owner last asked for.
    bool isWanted() const { return wanted_; }

    bool isInView() const { return inView_; }
    void setInView(bool inView) {
        if (inView_ == inView)
            return;
        inView_ = inView;
        Widget::setVisible(wanted_ && inView_);
    }

private:
    bool wanted_ = true;
    bool inView_ = true;
};

} // namespace chunkscope::ui
