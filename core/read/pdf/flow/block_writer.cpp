#include "core/read/pdf/flow/block_writer.h"

#include "core/base/utf8.h"
#include "core/read/document_builder.h"
#include "core/read/inline_marks.h"
#include "core/read/pdf/page/text_shape.h"

#include <cmath>

namespace chunkscope::pdf {

namespace {

/// Bounds the spaces and blank lines that stand for a gap in code.
constexpr long widestCodeGap = 120;
constexpr long tallestCodeGap = 3;

/// Whether the end of a line between these two stands for a space.
bool breakIsSpace(std::string_view before, std::string_view after) {
    const bool dash = (before.ends_with("–") || before.ends_with("—")) && countCodePoints(before) > 1;
    // An address that has come to its end is followed by a plain word.
    const bool address = before.find("://") != std::string_view::npos &&
                         std::string_view("/._=?&").find(before.back()) != std::string_view::npos &&
                         after.substr(0, after.size() - 1).find_first_of("/.=_") != std::string_view::npos &&
                         after.find("://") == std::string_view::npos;
    return !dash && !address && !isSquareGlyph(lastOf(before)) && !isSquareGlyph(firstOf(after));
}

void appendWord(std::string& text, const Word& word) {
    if (word.struck)
        text += asFurniture(word.text);
    else
        text += word.text;
}

/// `afterHyphen` is what follows a hyphen at the end of a line. No word is broken after its first letter.
std::string joinedWords(const std::vector<Word>& words, std::string_view afterHyphen) {
    std::string text;
    const Word* before = nullptr;
    for (const Word& word : words) {
        if (before != nullptr && !before->endsLine)
            text += word.glued ? "" : " ";
        else if (before != nullptr && endsInHyphen(before->text) && !before->struck)
            text += afterHyphen == " " && countCodePoints(before->text) == 2 ? "" : afterHyphen;
        else if (before != nullptr && ((before->struck && word.struck) || breakIsSpace(before->text, word.text)))
            text += ' ';
        appendWord(text, word);
        before = &word;
    }
    return text;
}

/// A cell or a heading cannot hold a line break, so there the `hyphens` rule knows a break by the space after the
/// hyphen.
std::string joinedOnOneLine(const std::vector<Word>& words) {
    return joinedWords(words, " ");
}

std::string codeOf(const std::vector<Line>& lines) {
    float left = lines.front().box.left;
    float pitch = 1.5F * lines.front().size;
    for (std::size_t i = 1; i < lines.size(); ++i) {
        left = std::min(left, lines[i].box.left);
        pitch = std::min(pitch, std::max(lines[i].baseline - lines[i - 1].baseline, lines[i].size));
    }
    const auto steps = [](float distance, float step, long least, long most) {
        return static_cast<std::size_t>(std::clamp(std::lround(distance / std::max(step, 0.01F)), least, most));
    };
    std::string text;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (i > 0)
            text.append(steps(lines[i].baseline - lines[i - 1].baseline, pitch, 1, tallestCodeGap), '\n');
        const Word& first = lines[i].words.front();
        const float advance = first.box.width() / static_cast<float>(countCodePoints(first.text));
        float reach = left;
        for (const Word& word : lines[i].words) {
            text.append(steps(word.box.left - reach, advance, &word == &first || word.glued ? 0 : 1, widestCodeGap),
                        ' ');
            appendWord(text, word);
            reach = word.box.right;
        }
    }
    return text;
}

std::vector<Word> wordsOf(std::vector<Line>& lines) {
    std::size_t count = 0;
    for (const Line& line : lines)
        count += line.words.size();
    std::vector<Word> words;
    words.reserve(count);
    for (Line& line : lines) {
        std::move(line.words.begin(), line.words.end(), std::back_inserter(words));
        words.back().endsLine = true;
    }
    return words;
}

class Writer {
public:
    void write(DraftBlock block) {
        for (; pages_ <= block.page; ++pages_)
            builder_.startPage();
        if (block.kind == BlockKind::Table)
            return writeTable(block.table);
        const std::string code = block.kind == BlockKind::Code ? codeOf(block.lines) : "";
        std::vector<Word> words = wordsOf(block.lines);
        if (block.kind == BlockKind::Code)
            place(words, builder_.code(code));
        else if (block.kind == BlockKind::Heading)
            place(words, builder_.heading(block.level, joinedOnOneLine(words)));
        else if (block.kind == BlockKind::Furniture)
            place(words, builder_.furniture(joinedWords(words, "\n")));
        else if (block.kind == BlockKind::ListItem)
            writeItem(std::move(words), block.level);
        else
            place(words, builder_.paragraph(joinedWords(words, "\n")));
    }

    Document finish(std::size_t pages, std::string title) {
        for (; pages_ < pages; ++pages_)
            builder_.startPage();
        builder_.document().title = std::move(title);
        return builder_.finish();
    }

private:
    void writeItem(std::vector<Word> words, int depth) {
        const Word first = words.front();
        const bool number = first.text.front() >= '0' && first.text.front() <= '9';
        // Markdown has no lettered lists, so a letter stays in the text.
        const bool marks = number || isBullet(first.text);
        if (marks)
            words.erase(words.begin());
        // A star may also be the mark of a note.
        const std::string marker = number || first.text == "*" ? first.text : "-";
        const Span span = builder_.listItem(depth, marker, joinedWords(words, "\n"));
        if (marks)
            addBox(first, {span.start - 1 - marker.size(), span.start - 1});
        place(words, span);
    }

    void writeTable(const Table& table) {
        DocumentBuilder::Rows texts;
        for (const Cells& row : table.rows) {
            texts.emplace_back();
            for (const Cell& cell : row)
                texts.back().push_back(joinedOnOneLine(cell));
        }
        const auto spans = builder_.table(texts, table.headerRows);
        for (std::size_t r = 0; r < table.rows.size(); ++r) {
            const std::size_t rowStart = spans[r].front().start - std::string_view("| ").size();
            for (std::size_t c = 0; c < table.rows[r].size(); ++c) {
                if (table.rows[r][c].empty() || table.rows[r][c].front().repeated)
                    continue;
                turnPage(table.rows[r][c].front().page, rowStart);
                place(table.rows[r][c], spans[r][c], true);
            }
        }
    }

    /// Finds the words in the text that was written for them.
    void place(const std::vector<Word>& words, Span span, bool escaped = false) {
        const std::string& text = builder_.document().text;
        std::size_t at = span.start;
        bool afterStruck = false;
        for (const Word& word : words) {
            while (text[at] == ' ' || text[at] == '\n')
                ++at;
            // Tildes stand around struck words.
            if (word.struck || afterStruck)
                at = std::min(text.find(word.text.front(), at), span.end - 1);
            afterStruck = word.struck;
            const auto escapes = escaped ? std::count(word.text.begin(), word.text.end(), '|') : 0;
            const std::size_t end = std::min(at + word.text.size() + static_cast<std::size_t>(escapes), span.end);
            turnPage(word.page, at);
            addBox(word, {at, end});
            at = end;
        }
    }

    void turnPage(std::uint32_t page, std::size_t offset) {
        for (; pages_ <= page; ++pages_)
            builder_.startPageAt(offset);
    }

    void addBox(const Word& word, Span span) {
        const Box& box = word.shown;
        builder_.document().boxes.push_back({span, word.page, box.left, box.top, box.right, box.bottom});
    }

    DocumentBuilder builder_;
    std::size_t pages_ = 0; ///< that were started
};

} // namespace

Document documentOf(std::vector<DraftBlock> blocks, std::size_t pages, std::string title) {
    Writer writer;
    for (DraftBlock& block : blocks)
        writer.write(std::move(block));
    return writer.finish(pages, std::move(title));
}

} // namespace chunkscope::pdf
