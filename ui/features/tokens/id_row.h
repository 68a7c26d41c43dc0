#pragma once

#include "ui/features/tokens/token_layer.h"

#include <QWidget>

namespace chunkscope::ui {

/// The tokens of a view in a row, each above its id, as a model receives them. It starts at the cursor or the selection
/// while that is in sight, and else at the top of the view. A click on a token selects it in the text.
class IdRow : public QWidget {
public:
    IdRow(TextView& view, const TokenLayer& layer);

    /// Call it when the layer has other tokens.
    void arrange();
    void setLineCount(int lines);

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    bool event(QEvent* event) override;

private:
    struct Chip {
        QRect box;
        Token token;
        std::size_t number = 0;
        QString spelling;
    };

    void layOutFrom(std::size_t offset);
    /// The selection, or the character at the cursor.
    Span marked() const;
    const Chip* chipAt(QPoint point) const;

    TextView& view_;
    const TokenLayer& layer_;
    std::vector<Chip> chips_;
    int lines_ = 1;
};

} // namespace chunkscope::ui
