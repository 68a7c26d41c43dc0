#pragma once

#include "core/base/span.h"

#include <QWidget>

class QLabel;

namespace chunkscope::ui {

class Session;
class TextView;

/// The selected chunk by itself, as it is embedded, with its size, place and findings. It does no work while it is
/// hidden.
class ChunkPane : public QWidget {
public:
    /// `controls` stand below the text, and stay in sight however long that is.
    ChunkPane(Session& session, QLayout* controls);

    TextView& text() const { return *text_; }
    /// What is selected in the chunk, as a span of the cleaned text. The context has no place there.
    Span selectionInDocument() const;

protected:
    void showEvent(QShowEvent* event) override;

private:
    class PartsLayer;

    void follow();
    void showText(std::size_t index);

    Session& session_;
    QLabel* title_;
    QLabel* facts_;
    TextView* text_;
    PartsLayer& parts_;
    QLabel* findings_;
    /// The chunk in the cleaned text, and the length of the context before it here.
    Span span_;
    std::size_t contextBytes_ = 0;
};

} // namespace chunkscope::ui
