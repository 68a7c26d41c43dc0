#pragma once

#include "core/base/work.h"
#include "core/recipe/recipe.h"

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace chunkscope {

/// An earlier text that a text repeats.
struct Twin {
    std::size_t index = 0;
    /// Equal but for case and outer white space.
    bool exact = false;
    double similarity = 1;
    bool numbersDiffer = false;

    /// Whether the later text is left out of exports. Near twins whose numbers differ never are.
    bool droppedBy(Dedupe mode) const { return exact ? mode != Dedupe::Off : mode == Dedupe::Near && !numbersDiffer; }
};

/// Takes texts one after another, of one document or of a corpus, and tells for each which earlier one it repeats.
/// A near twin is never a text that is itself dropped. Keeps two bytes a word and about 400 bytes a text.
class DuplicateFinder {
public:
    explicit DuplicateFinder(double threshold);
    ~DuplicateFinder();
    DuplicateFinder(const DuplicateFinder&) = delete;
    DuplicateFinder& operator=(const DuplicateFinder&) = delete;

    /// The text need not outlive the call. Indexes count the calls, from 0.
    std::optional<Twin> add(std::string_view text);

private:
    struct Index;
    std::unique_ptr<Index> index_;
};

/// The Jaccard similarity, from 0 to 1, of the two texts' words and pairs of neighbouring words, case aside.
double similarityOf(std::string_view first, std::string_view second);

/// The words that only the first text has, and those that only the second has, in the order of the texts.
struct WordDifference {
    std::vector<std::string> onlyFirst;
    std::vector<std::string> onlySecond;
};
WordDifference differingWords(std::string_view first, std::string_view second);

} // namespace chunkscope
