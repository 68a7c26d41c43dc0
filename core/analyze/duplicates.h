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
/// A near twin is never a text that is itself dropped. Beside the texts, it keeps two bytes a word and about 400
/// bytes a text.
class DuplicateFinder {
public:
    /// A near twin is confirmed on the texts themselves. Those that outlive the finder need not be copied.
    enum class Texts : bool { Copied, Borrowed };

    explicit DuplicateFinder(double threshold, Texts texts = Texts::Copied);
    ~DuplicateFinder();
    DuplicateFinder(const DuplicateFinder&) = delete;
    DuplicateFinder& operator=(const DuplicateFinder&) = delete;

    /// Indexes count the calls, from 0.
    std::optional<Twin> add(std::string_view text);

private:
    struct Index;
    std::unique_ptr<Index> index_;
};

/// The words that only the first text has, and those that only the second has, in the order of the texts.
struct WordDifference {
    std::vector<std::string> onlyFirst;
    std::vector<std::string> onlySecond;
};
WordDifference differingWords(std::string_view first, std::string_view second);

} // namespace chunkscope
