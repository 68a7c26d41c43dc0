#pragma once

#include "ui/features/tokens/token_layer.h"

class QLabel;
class QPushButton;

namespace chunkscope::ui {

class Section;
class Shell;

/// The counts of a view's selection, or else of its whole text, beside both estimates and a server's count.
class SelectionSection : public QObject {
public:
    SelectionSection(Shell& shell, TextView& view);

    void setText(CountedText text);

private:
    void show();
    void askToMeasure();
    void measure(const std::string& model);

    Shell& shell_;
    TextView& view_;
    Section& section_;
    CountedText text_;
    /// What the figures are about.
    Span span_;
    std::size_t count_ = 0;
    QLabel* words_;
    QLabel* chars_;
    QLabel* tokens_;
    QLabel* perWord_;
    QLabel* perToken_;
    QLabel* byWords_;
    QLabel* byChars_;
    QLabel* note_;
    QPushButton* measure_;
    QLabel* measured_;
    Job counting_;
    Job measuring_;
};

} // namespace chunkscope::ui
