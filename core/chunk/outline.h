#pragma once

#include "core/base/work.h"
#include "core/chunk/chunk.h"
#include "core/chunk/revisions.h"
#include "core/text/code/code_units.h"
#include "core/text/document.h"

#include <cstdint>
#include <span>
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
        /// Indexes `units()`: the innermost definition or member of JSON that it lies inside of.
        std::uint32_t scope = none;
        /// Paragraph for text between blocks; Table for a header line and Row for the other rows.
        BlockKind kind = BlockKind::Paragraph;
        Boundary before = Boundary::Document;
        bool afterBlankLine = false;
        /// The sentence before it ends in a colon.
        bool announced = false;
        /// It is a line of code whose structure is known, and `joint` says how it stands to the line before.
        bool parsed = false;
        CodeJoint joint = CodeJoint::Inside;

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

    /// Lines of code that belong together, counted in `sentences()`.
    struct Unit : CodeUnit {
        /// The unit around it.
        std::uint32_t parent = none;
    };

    Outline(const Document& document, std::string_view language, const Work& work = {});

    const std::vector<Span>& sentences() const { return sentences_; }
    const std::vector<Place>& places() const { return places_; }
    const std::vector<Heading>& headings() const { return headings_; }
    const std::vector<Unit>& units() const { return units_; }
    Revisions revisions() const { return revisions_; }

    /// From the start of the first sentence to the end of the last. The range is not empty.
    Span spanOf(SentenceRange range) const { return {sentences_[range.start].start, sentences_[range.end - 1].end}; }

    /// The sentences that lie in a span, whole or in part.
    SentenceRange sentencesIn(Span span) const;

    /// The units of code that start with a line, the longest first.
    std::span<const Unit> unitsFrom(std::size_t line) const;

    /// The first sentence that ends after the offset; the number of sentences if none does.
    std::size_t sentenceAt(std::size_t offset) const;

    /// The table, code or paragraph that holds a sentence.
    SentenceRange blockAround(std::size_t sentence) const;

    /// The smallest whole that a cut before the sentence parts: a unit of code, or else its block.
    SentenceRange wholeAround(std::size_t sentence) const;

    /// The kind of boundary at an offset, or in the white space that it touches.
    Boundary boundaryAt(std::size_t offset) const { return boundaryAt(offset, sentenceAt(offset)); }
    /// For a caller that has `sentenceAt(offset)` already.
    Boundary boundaryAt(std::size_t offset, std::size_t index) const;

    /// Whether a heading starts at the offset, or the text just before it is a heading, a table or code. `structure`
    /// repeats nothing there.
    bool barsOverlapAt(std::size_t offset) const;

    /// The headings over a span's first text that is not itself a heading, outermost first.
    std::vector<std::string> sectionOf(Span span) const;

    /// "text", "table", "code" or "mixed". Headings do not count.
    std::string_view contentTypeOf(Span span) const;

private:
    /// Puts the lines of the code whose language is known in place of its sentences, and gives each one's joint.
    std::vector<std::pair<std::size_t, CodeJoint>> parseCode(const Work& work);
    void nestUnits();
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
    std::vector<Unit> units_;
    Revisions revisions_;
};

} // namespace chunkscope
