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
    /// `letter` is "A" or "B".
    explicit ComparePane(const QString& letter);

    /// Shows one of the side's documents; nothing if it has no such one.
    void present(const Compared& compared, std::size_t document, const std::vector<Question>& questions);

    TextView& text() const { return *text_; }
    /// For choosing what the side shows.
    QMenu& menu() const { return *menu_; }

    /// The place at the top, as an offset in the extracted text, which both sides share however they clean it.
    std::size_t place() const;
    void setPlace(std::size_t extracted);
    /// Goes to the other side's place, to the pixel.
    void follow(const ComparePane& other);

private:
    /// Another tool's chunk that is in no document, or a stretch of this one that is in no chunk.
    struct Loss {
        const ForeignChunk* stray = nullptr;
        Span lost;
    };

    QLabel* title_;
    QMenu* menu_;
    TextView* text_;
    ChunkLayer& chunks_;
    MarkLayer& marks_;
    RowTable* table_;
    Result result_;
    std::shared_ptr<const Contender> contender_;
    std::vector<Loss> losses_;
};

} // namespace chunkscope::ui
