#pragma once

#include "ui/features/tokens/token_layer.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace chunkscope::ui {

class IdRow;
class Shell;

/// What one tokenizer makes of a text: its count, the coloured text, and the ids in a row.
class TokenPane : public QWidget {
public:
    /// `name` begins the object names of its parts.
    TokenPane(Shell& shell, const QString& name);

    TextView& text() const { return *text_; }
    TokenLayer& layer() const { return layer_; }
    /// Without a tokenizer, the text is shown bare.
    void setCounted(CountedText counted);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    /// The selection, or else all.
    Span chosen() const;
    void count();
    void copyIds();

    Shell& shell_;
    TextView* text_;
    TokenLayer& layer_;
    IdRow* ids_;
    QLabel* name_;
    QLabel* figures_;
    QPushButton* copy_;
    CountedText counted_;
    Job counting_;
    Job copying_;
};

} // namespace chunkscope::ui
