#pragma once

#include "core/base/span.h"

#include <QWidget>

#include <vector>

class QLabel;
class QPushButton;

namespace chunkscope {
struct Problem;
} // namespace chunkscope

namespace chunkscope::ui {

class MarkedPage;
class Session;
class TextView;

/// The chosen document's page beside the text that was read from it, with the trouble marked in both. A format without
/// pages has the text alone. It does no work while it is hidden.
class ReadingPane : public QWidget {
public:
    explicit ReadingPane(Session& session);

    TextView& text() const { return *text_; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    class TroubleLayer;

    void refresh();
    /// The shown document's, unless the user has accepted them.
    std::vector<Problem> openProblems() const;
    void goToFirstTrouble(const Problem& problem);
    /// Pages count from 0.
    void turnTo(std::size_t page);
    void showPage(std::size_t page);

    Session& session_;
    QLabel* name_;
    QLabel* caption_;
    QWidget* pager_;
    QLabel* pageNumber_;
    QPushButton* previous_;
    QPushButton* next_;
    MarkedPage* picture_;
    TextView* text_;
    TroubleLayer* layer_;

    /// In the extracted text, in order.
    std::vector<Span> places_;
    /// The extracted text that was shown last.
    std::weak_ptr<const Document> reading_;
    std::size_t page_ = 0;
    /// Whether the document has been opened at its first trouble, or the user has gone to a place in it.
    bool placed_ = false;
};

} // namespace chunkscope::ui
