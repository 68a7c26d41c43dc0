#pragma once

#include "core/base/span.h"
#include "ui/shell/view_stack.h"

class QLabel;
class QPushButton;

namespace chunkscope::ui {

class PageView;
class Session;
class TextView;

/// Where the selected chunk comes from: its page, if the document has pages, or else the text around it. A click on
/// another chunk selects that one.
class SourcePane : public QWidget {
public:
    explicit SourcePane(Session& session);

    /// The whole cleaned text, also while a page is shown in its place.
    TextView& text() const { return *text_; }
    void zoom(View::Zoom step);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void follow();
    void revealChunk();

    Session& session_;
    QLabel* title_;
    QLabel* place_;
    QPushButton* asText_;
    TextView* text_;
    PageView* pages_;
    /// The chunk that was last brought into sight.
    std::optional<Span> revealed_;
};

} // namespace chunkscope::ui
