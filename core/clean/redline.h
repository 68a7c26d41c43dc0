#pragma once

#include "core/clean/clean.h"

#include <optional>
#include <span>
#include <vector>

namespace chunkscope {

/// The extracted text with each replacement written in after what it replaces, as an editor would mark up a page. A
/// replacement inside a word is shown for the whole word, with an arrow between: "cafÃ©→café". Without its removals
/// and arrows it is the cleaned text; without its insertions and arrows, the extracted one.
class Redline {
public:
    /// The three texts that an offset can be in.
    enum class Text { Marked, Extracted, Cleaned };

    /// A run of edits that touch or overlap, or that replace parts of one word.
    struct Mark {
        /// In the marked text. Between them is an arrow or nothing.
        Span removed;
        Span inserted;
        /// Where `removed` starts in the extracted text, and `inserted` in the cleaned one.
        std::size_t source = 0;
        std::size_t target = 0;
        /// Its indexes in `Cleaned::edits`.
        Span edits;
        /// The rule of the edit that removed most.
        Rule rule = Rule::Newlines;
        RuleSet rules;

        /// Where it is in one of the texts. That may be empty in the extracted or the cleaned one.
        Span in(Text text) const;
    };

    Redline(const Document& extracted, const Cleaned& cleaned, const Work& work = {});

    /// The marked text.
    const Document& document() const { return document_; }
    const std::vector<Mark>& marks() const { return marks_; }
    /// Those that meet or touch the span.
    std::span<const Mark> marksIn(Span span, Text text) const;

    /// The same place in another of the texts. What that text lacks leads to the start of the mark there.
    std::size_t convert(std::size_t offset, Text from, Text to) const;
    /// The first byte of the span that no edit has touched.
    std::optional<std::size_t> firstKept(Span span, Text text) const;

    /// The index of the first mark, of one rule or of any, that starts at or after the offset in the marked text; or of
    /// the last one that starts before it. The search goes round the text's ends.
    std::optional<std::size_t> next(std::size_t offset, std::optional<Rule> rule) const;
    std::optional<std::size_t> previous(std::size_t offset, std::optional<Rule> rule) const;

private:
    /// The first mark that ends after the offset.
    std::vector<Mark>::const_iterator markFrom(std::size_t offset, Text text) const;
    std::optional<std::size_t> search(std::size_t offset, std::optional<Rule> rule, bool forward) const;

    Document document_;
    std::vector<Mark> marks_;
};

} // namespace chunkscope
