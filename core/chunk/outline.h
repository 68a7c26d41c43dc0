#pragma once

#include "core/base/work.h"
#include "core/chunk/chunk.h"
#include "core/text/document.h"

#include <cstdint>
#include <string>
#include <vector>

namespace chunkscope {

/// A document as strategies see it: sentences, the kind of boundary between each two, and the tree of headings.
/// It does not depend on the size or the unit. The document must outlive it.
class Outline {
public:
    static constexpr std::uint32_t none = UINT32_MAX;

    /// What is known of the sentence, row or line of code with the same index in `sentences()`.
    struct Place {
        /// Counts tables, code blocks, headings and paragraphs, from 0.
        std::uint32_t block = 0;
        /// Indexes `headings()`: the last one that starts at or before it.
        std::uint32_t heading = none;
        /// Paragraph for text between blocks; Table for a header line and Row for the other rows.
        BlockKind kind = BlockKind::Paragraph;
        Boundary before = Boundary::Document;
        bool afterBlankLine = false;
        /// The sentence before it ends in a colon.
        bool announced = false;

        /// Overlap that follows structure repeats none of it.
        bool barsOverlap() const { return kind == BlockKind::Heading || isVerbatim(); }
        bool isVerbatim() const {
            return kind == BlockKind::Table || kind == BlockKind::Row || kind == BlockKind::Code;
        }
    };

    struct Heading {
        Span span;
        std::string text;
        std::uint32_t parent = none;
    };

    Outline(const Document& document, std::string_view language, const Work& work = {});

    const std::vector<Span>& sentences() const { return sentences_; }
    const std::vector<Place>& places() const { return places_; }
    const std::vector<Heading>& headings() const { return headings_; }

    /// The first sentence that ends after the offset; the number of sentences if none does.
    std::size_t sentenceAt(std::size_t offset) const;

    /// The sentences, as a range of indexes, of the table, code or paragraph that holds a sentence.
    Span blockAround(std::size_t sentence) const;

    /// The kind of boundary at an offset, or in the white space that it touches.
    Boundary boundaryAt(std::size_t offset) const;

    /// Whether a heading starts at the offset, or the text just before it is a heading, a table or code. `structure`
    /// repeats nothing there.
    bool barsOverlapAt(std::size_t offset) const;

    /// The headings over a span's first text that is not itself a heading, outermost first.
    std::vector<std::string> sectionOf(Span span) const;

    /// "text", "table", "code" or "mixed". Headings do not count.
    std::string_view contentTypeOf(Span span) const;

private:
    Boundary boundaryBefore(const Place& place, std::string_view gap) const;

    const Document& document_;
    /// The sentences with which blocks start, and then the number of sentences.
    std::vector<std::uint32_t> blockStarts_;
    /// For each stretch of the text, the first sentence that ends after its start. It spares `sentenceAt` most of a
    /// search.
    std::vector<std::uint32_t> stretchStarts_;
    std::vector<Span> sentences_;
    std::vector<Place> places_;
    std::vector<Heading> headings_;
};

} // namespace chunkscope
