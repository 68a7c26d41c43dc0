#include "core/read/markup/markdown/inline_markup.h"

#include "core/read/html/parsing/tags.h"
#include "core/read/html/view/style.h"
#include "core/text/scanning.h"

#include <algorithm>
#include <map>
#include <optional>

namespace chunkscope::markdown {

namespace {

/// Elements that may stay open from one Markdown block to another.
constexpr std::string_view blockElements =
    " div section table thead tbody tfoot tr td th h1 h2 h3 h4 h5 h6 del strike script style ";

bool isFurnitureTag(const html::Tag& tag) {
    const html::Style style = html::parseStyle(tag.attribute("style"));
    return isListed(tag.name, " del s strike script style ") || style.struck.value_or(false) || style.isInvisible() ||
           std::ranges::any_of(tag.attributes, [](const html::Attribute& given) { return given.name == "hidden"; });
}

class InlineScanner {
public:
    explicit InlineScanner(std::string_view text) : text_(text) {}

    void scan(Span block) {
        block_ = text_.substr(0, block.end);
        blockStart_ = block.start;
        strikeStart_.reset();
        unmatchedTicks_.clear();
        hasCommentEnd_ = true;
        const auto isMark = [](std::uint8_t c, std::uint8_t) { return c == '\\' || c == '`' || c == '~' || c == '<'; };
        for (std::size_t at = block.start; (at = findBytes(block_, at, isMark)) < block.end;) {
            if (block_[at] == '\\')
                at = std::min(at + 2, block.end);
            else if (block_[at] == '`')
                at = afterCodeSpan(at);
            else
                at = block_[at] == '~' ? afterTildes(at) : afterTag(at);
        }
    }

    bool isInTable() { return !open_["table"].empty(); }

    std::vector<Element> finish() {
        std::ranges::stable_sort(elements_, {}, [](const Element& element) { return element.span.start; });
        return std::move(elements_);
    }

private:
    std::size_t runEnd(std::size_t at) const {
        return std::min(block_.find_first_not_of(block_[at], at), block_.size());
    }

    std::size_t afterCodeSpan(std::size_t start) {
        const std::size_t length = runEnd(start) - start;
        if (std::ranges::find(unmatchedTicks_, length) != unmatchedTicks_.end())
            return start + length;
        for (std::size_t at = block_.find('`', start + length); at != std::string_view::npos;
             at = block_.find('`', runEnd(at)))
            if (runEnd(at) - at == length)
                return at + length;
        unmatchedTicks_.push_back(length);
        return start + length;
    }

    /// One tilde is left alone: it also means "about", and a lowered digit in Pandoc's Markdown.
    std::size_t afterTildes(std::size_t start) {
        const std::size_t end = runEnd(start);
        if (end - start != 2)
            return end;
        if (strikeStart_ && !isSpace(pointBefore(block_, start))) {
            elements_.push_back({{*strikeStart_, end}, "", true, true});
            strikeStart_.reset();
        } else if (end < block_.size() && !isSpace(pointAt(block_, end))) {
            strikeStart_ = start;
        }
        return end;
    }

    std::size_t afterComment(std::size_t start) {
        const std::size_t closing = hasCommentEnd_ ? block_.find("-->", start + 2) : std::string_view::npos;
        hasCommentEnd_ = closing != std::string_view::npos;
        if (!hasCommentEnd_)
            return start + 1;
        elements_.push_back({{start, closing + 3}, "", true, true});
        return closing + 3;
    }

    std::size_t afterTag(std::size_t start) {
        if (block_.substr(start).starts_with("<!--"))
            return afterComment(start);
        // A tag ends before the next one starts, so that the `<` of a comparison takes nothing with it.
        html::TagScanner scanner(block_.substr(start, block_.find('<', start + 1) - start));
        const std::optional<html::Tag> tag = scanner.tag();
        if (!tag)
            return start + 1;
        const std::size_t end = start + scanner.offset();
        std::vector<std::size_t>& open = open_[tag->name];
        if (tag->closing && !open.empty()) {
            Element& element = elements_[open.back()];
            element.closed = element.span.start >= blockStart_ || isListed(tag->name, blockElements);
            element.span.end = element.closed ? end : element.span.end;
            open.pop_back();
        } else if (!tag->closing && !tag->selfClosing && !html::traitsOf(tag->name).isVoid) {
            open.push_back(elements_.size());
            elements_.push_back({{start, end}, tag->name, false, isFurnitureTag(*tag)});
        }
        return end;
    }

    std::string_view text_;
    std::string_view block_; ///< the text up to the end of the current block
    std::size_t blockStart_ = 0;
    std::optional<std::size_t> strikeStart_;
    // What was searched for to the end of the block in vain, so that it is not searched for again.
    std::vector<std::size_t> unmatchedTicks_;
    bool hasCommentEnd_ = true;

    std::vector<Element> elements_;
    std::map<std::string, std::vector<std::size_t>> open_; ///< by name, as indices of `elements_`
};

} // namespace

std::vector<Element> elementsOf(const Document& document, const Work& work) {
    InlineScanner scanner(document.text);
    for (const Block& block : document.blocks) {
        work.throwIfStopped();
        // The indented rows of an HTML table look like code to the parser where a blank line precedes them.
        const bool isCode =
            block.kind == BlockKind::Code && !(document.text[block.span.start] == '<' && scanner.isInTable());
        if (!isCode && block.kind != BlockKind::Table)
            scanner.scan(block.span);
    }
    return scanner.finish();
}

} // namespace chunkscope::markdown
