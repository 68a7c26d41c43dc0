#pragma once

// The health of a document: whether its text was read well enough for a search to find it. `problemsOf` looks at one
// document, and near_copies.h compares the documents of a folder. A finding is about one chunk and the recipe; a
// problem is about the document, and no other size would mend it.

#include "core/base/work.h"
#include "core/clean/clean.h"
#include "core/recipe/recipe.h"

#include <span>
#include <string>
#include <utility>
#include <vector>

namespace chunkscope {

class Outline;

enum class ProblemKind { Garbled, UnreadPictures, MostlyRemoved, OcrLanguage, OneHeading, NearCopy };

/// In reports, manifests and projects, and for --fail-on: "garbled", "unread-pictures".
std::string_view nameOf(ProblemKind kind);
std::span<const std::string_view> allProblemNames();

/// Its sentences quote no text of the document.
struct Problem {
    ProblemKind kind = ProblemKind::Garbled;
    /// A few words for a table: "The text is garbled".
    std::string summary;
    /// "3 of 4 pages", "71% of the words"
    std::string affects;
    /// Whole sentences on what is wrong and why that matters.
    std::string detail;
    /// The share of the document, from 0 to 1, that a search loses by it. Problems are ranked by this.
    double lost = 0;
    /// From 1, in order. Empty for a document without pages.
    std::vector<std::size_t> pages;
    /// The trouble, in the extracted text: for example each garbled word. In order, and cut off after some thousands.
    std::vector<Span> places;
    /// The document's own settings that are likely to mend it, and a button's words for them. Empty if none would.
    std::vector<std::pair<std::string, std::string>> remedy;
    std::string remedyLabel;

    friend bool operator==(const Problem&, const Problem&) = default;
};

/// The worst first. `outline` is that of the cleaned text.
std::vector<Problem> problemsOf(const Document& extracted, const Cleaned& cleaned, const Outline& outline,
                                const Recipe& recipe, const Work& work = {});

/// How much the worst of a document's problems loses; 0 without any. A list of documents is ordered by this.
double worstLoss(std::span<const Problem> problems);

} // namespace chunkscope
