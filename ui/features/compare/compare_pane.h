#pragma once

#include "ui/features/compare/compared.h"

#include <QWidget>

class QLabel;
class QMenu;

namespace chunkscope::ui {

class ChunkLayer;
class MarkLayer;
class RowTable;
class TextView;

/// One side of Compare: its name, its text with chunks, evidence and what is lost, and the chunks that are not in it.
class ComparePane : public QWidget {
public:
    /// `menu` chooses what the side shows.
    ComparePane(const QString& letter, QMenu& menu);

    /// Shows one document of one of the sides; nothing if there is no such side or document.
    void present(const std::vector<Compared>& sides, std::size_t side, std::size_t document,
                 const std::vector<Question>& questions);

    TextView& text() const { return *text_; }

    /// The place at the top, as an offset in the extracted text, which all sides share however they clean it.
    std::size_t place() const;
    void setPlace(std::size_t extracted);
    /// Goes to another side's place, to the pixel.
    void follow(const ComparePane& other);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    /// Another tool's chunk that is in no document, or a stretch of this one that is in no chunk.
    struct Loss {
        const ForeignChunk* stray = nullptr;
        Span lost;
    };

    QString letter_;
    QLabel* role_;
    QLabel* title_;
    TextView* text_;
    ChunkLayer& chunks_;
    MarkLayer& marks_;
    RowTable* table_;
    Result result_;
    std::shared_ptr<const Contender> contender_;
    std::vector<Loss> losses_;
};

} // namespace chunkscope::ui
