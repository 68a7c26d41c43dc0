#pragma once

#include "core/export/share/masking.h"

#include <nlohmann/json.hpp>

#include <cstdint>

namespace chunkscope {

/// A cleaned text as a shared page holds it. What only excluded chunks hold is blanked, character for character, so
/// that the chunks of every setting keep their places.
class PageText {
public:
    /// Of a result that has its review applied.
    explicit PageText(Result result);

    const Result& result() const { return result_; }
    /// From bytes of the cleaned text to UTF-16 units of the page's.
    Span onPage(Span span) const { return {units_[span.start], units_[span.end]}; }
    /// A chunk's context, or blanks if it repeats a heading or a table's header that is blanked.
    std::string_view contextOnPage(std::string_view context) const;
    bool hasBlanks() const { return !blanks_.empty(); }

    /// The text, its headings, tables and code, and what a reader should know of it.
    nlohmann::json json(const PageMasking& masking) const;
    /// The spans and ids of its tokens; none for an estimate.
    nlohmann::json tokensJson() const;
    /// What cleaning changed. Text that `pii` or the user's own rules replaced is not given.
    nlohmann::json editsJson(const PageMasking& masking, const Work& work) const;

private:
    bool isBlanked(Span span) const;

    Result result_;
    std::string shown_;
    /// In order, and apart.
    std::vector<Span> blanks_;
    std::vector<std::string> blankedHeadings_;
    /// For each byte and for the end. The bytes of one code point all have its start.
    std::vector<std::uint32_t> units_;
};

/// Adds spans to the columns "gap" and "length", as `spansOf` in resources/share/grids.js reads them.
class SpanColumns {
public:
    void add(Span span);
    nlohmann::json json() const { return {{"gap", gaps_}, {"length", lengths_}}; }

private:
    std::vector<std::ptrdiff_t> gaps_;
    std::vector<std::size_t> lengths_;
    std::size_t end_ = 0;
};

} // namespace chunkscope
