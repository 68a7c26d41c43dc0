#pragma once

#include "core/pipeline/pipeline.h"
#include "core/review/review.h"

#include <optional>

// A person's corrections to the text. They are made on the result that the person sees, so spans here are bytes of its
// cleaned text. One that would change nothing, or cannot be made, is none.
namespace chunkscope {

/// An empty `text` removes the passage.
std::optional<Correction> replacePassage(const Result& result, Span passage, std::string_view text);

/// Makes the passage a heading of a level from 1 to 6, or with 0 no heading. An empty passage stands for the heading or
/// the line at that offset. A table's rows cannot become headings.
std::optional<Correction> setHeading(const Result& result, Span passage, std::uint8_t level);

/// Leaves out the section at an offset: its heading, its text and its subsections.
std::optional<Correction> leaveOutSection(const Result& result, std::size_t offset);

/// Where a correction lies in an extracted text.
struct PlacedCorrection {
    enum class Standing {
        Applied,
        Changed,   ///< its passage was edited in the file, so that a replacement may no longer be right
        Overruled, ///< a later correction has taken its place
        Lost,      ///< its passage is no longer in the file
    };

    Standing standing = Standing::Lost;
    Span source;
};

/// One for each correction.
std::vector<PlacedCorrection> placeCorrections(const std::vector<Correction>& corrections, std::string_view extracted);

/// Hands the review's corrections to the pipeline, which it may have to let read. Call it before `Pipeline::clean`;
/// `runReviewed` does.
void applyCorrections(Pipeline& pipeline, const Recipe& recipe, const Review& review, const Work& work = {});

} // namespace chunkscope
