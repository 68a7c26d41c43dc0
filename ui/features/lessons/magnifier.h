#pragma once

#include <QFont>

class QWidget;

namespace chunkscope::ui {

/// Enlarges a window for as long as it lives: all type, with that of tooltips, menus and dialogs, and every length that
/// is set to suit the type, such as a field's width, a table's rows and what `dp` gives. Qt's own scale factor cannot
/// change while a program runs.
class Magnifier {
public:
    /// `factor` is 1 or more. The window must outlive it.
    Magnifier(QWidget& window, double factor);
    ~Magnifier();
    Magnifier(const Magnifier&) = delete;
    Magnifier& operator=(const Magnifier&) = delete;

private:
    QWidget& window_;
    double factor_;
    QFont applicationFont_;
    QFont tooltipFont_;
};

} // namespace chunkscope::ui
