#pragma once

#include "core/retrieval/tuning/sweep.h"

namespace chunkscope {

/// What each trial of a sweep is likely to score on questions that have not been asked.
///
/// With a few dozen questions the best cell is mostly luck, so this goes by the shape of the whole grid: a Gaussian
/// process starts from what usually holds (middle sizes do best, and `structure` beats `window`), and moves each
/// recipe by what it and the recipes like it scored. The more questions there are, and the better they agree, the less
/// the start counts. The sweep must outlive it.
class Merits {
public:
    explicit Merits(const Sweep& sweep);

    /// The indexes of the questions that were asked.
    const std::vector<std::size_t>& asked() const { return asked_; }

    /// The trials that may be recommended, as indexes, best first: all but those that the model would truncate.
    /// Those whose recall is below the current recipe's come last.
    std::vector<std::size_t> ranking() const { return ranking(asked_); }
    /// The same, going by only some of the questions.
    std::vector<std::size_t> ranking(const std::vector<std::size_t>& questions) const;

private:
    using Matrix = std::vector<std::vector<double>>;

    const Sweep& sweep_;
    std::vector<std::size_t> asked_;
    std::vector<double> prior_;
    /// How the true recalls of two trials vary together, and how their recalls on one question do.
    Matrix signal_;
    Matrix noise_;
    /// For each number of questions, the Cholesky factor of how their mean recalls vary together.
    mutable std::map<std::size_t, Matrix> factors_;
};

} // namespace chunkscope
