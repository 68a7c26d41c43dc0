#include "core/retrieval/tuning/merits.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace chunkscope {

namespace {

/// Where a recipe lies in the grid. Sizes are in doublings, as log2 of tokens.
struct Coordinates {
    double searched;
    double returned;
    double overlap;
    Strategy strategy;
    bool hasParents;
};

Coordinates coordinatesOf(const ChunkOptions& options) {
    const auto doublings = [&](std::size_t size) {
        return std::log2(static_cast<double>(size) * tokensPer(options.unit));
    };
    return {doublings(options.size), doublings(std::max(options.size, options.parentSize)),
            static_cast<double>(options.overlap.of(options.size)) / static_cast<double>(options.size), options.strategy,
            options.parentSize > 0};
}

/// Recall before any question is asked, against the usual best. All figures in this file are shares, so 0.01 is a
/// point.
double priorOf(const Coordinates& recipe, const Retrieval& retrieval) {
    // Recall is usually best where about four hits fill the budget. At a fixed top k, nothing speaks for any size.
    constexpr double hitsInBudget = 4;
    constexpr double perSquaredDoubling = 0.025;
    constexpr double perOverlap = 0.03;
    constexpr double forParents = 0.01;
    const double best = std::log2(std::min(static_cast<double>(retrieval.budget) / hitsInBudget, 512.0));
    const double away = retrieval.budget == 0 ? 0 : recipe.returned - best;
    const double forStrategy = recipe.strategy == Strategy::Structure ? 0
                               : recipe.strategy == Strategy::Window  ? 0.04
                                                                      : 0.015;
    return -perSquaredDoubling * away * away - forStrategy - perOverlap * recipe.overlap -
           (recipe.hasParents ? forParents : 0);
}

/// The standard deviations of what makes recall differ between recipes.
struct Spread {
    /// Shared by near sizes; by a strategy; by near overlaps; by near sizes of one strategy; by no other recipe.
    double size;
    double strategy;
    double overlap;
    double sizeOfStrategy;
    double own;
};

constexpr Spread ofTrueRecall{0.04, 0.012, 0.01, 0.012, 0.005};
/// In multiples of how much one question's recall varies over the grid.
constexpr Spread ofOneQuestion{0.7, 0.2, 0.15, 0.45, 0.5};
/// The level of the whole grid is unknown.
constexpr double levelVariance = 1;
/// A smaller lead over the recipe that is usually best does not carry over to other questions.
constexpr double leadToLeaveTheUsual = 0.01;
constexpr double roundingError = 1e-9;

double covariance(const Coordinates& a, const Coordinates& b, const Spread& spread, bool isSame) {
    const auto nearness = [](double distance) { return std::exp(-distance * distance / 2); };
    const double sizes = nearness(std::hypot(a.returned - b.returned, a.searched - b.searched) / std::sqrt(2.0));
    const double strategies = a.strategy == b.strategy && a.hasParents == b.hasParents ? 1 : 0;
    const auto squared = [](double value) { return value * value; };
    return squared(spread.size) * sizes + squared(spread.strategy) * strategies +
           squared(spread.overlap) * nearness((a.overlap - b.overlap) / 0.15) +
           squared(spread.sizeOfStrategy) * sizes * strategies + (isSame ? squared(spread.own) : 0);
}

double meanRecall(const Trial& trial, const std::vector<std::size_t>& questions) {
    double sum = 0;
    for (const std::size_t question : questions)
        sum += trial.evaluation.questions[question].recall;
    return sum / static_cast<double>(std::max<std::size_t>(questions.size(), 1));
}

/// How much a question's recall varies from trial to trial, beyond what all the questions have in common.
double questionVariance(const std::vector<Trial>& trials, const std::vector<std::size_t>& questions) {
    // As if a few more questions had varied as much as real ones do, so that two that agree prove nothing.
    constexpr double usualVariance = 0.06;
    constexpr double usualQuestions = 4;
    std::vector<double> means;
    means.reserve(trials.size());
    for (const Trial& trial : trials)
        means.push_back(meanRecall(trial, questions));
    const auto count = static_cast<double>(std::max<std::size_t>(trials.size(), 2));
    double total = usualVariance * usualQuestions;
    for (const std::size_t question : questions) {
        double sum = 0;
        double squares = 0;
        for (std::size_t i = 0; i < trials.size(); ++i) {
            const double residual = trials[i].evaluation.questions[question].recall - means[i];
            sum += residual;
            squares += residual * residual;
        }
        total += (squares - sum * sum / count) / (count - 1);
    }
    return total / (static_cast<double>(questions.size()) + usualQuestions);
}

/// Turns the lower half of a positive definite matrix into L, such that the matrix is L times its transpose.
void factorize(std::vector<std::vector<double>>& matrix) {
    for (std::size_t i = 0; i < matrix.size(); ++i)
        for (std::size_t j = 0; j <= i; ++j) {
            const double rest =
                matrix[i][j] - std::inner_product(matrix[i].data(), matrix[i].data() + j, matrix[j].data(), 0.0);
            matrix[i][j] = i == j ? std::sqrt(rest) : rest / matrix[j][j];
        }
}

/// Divides the values by the matrix that was factorized.
void solve(const std::vector<std::vector<double>>& factor, std::vector<double>& values) {
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] =
            (values[i] - std::inner_product(values.data(), values.data() + i, factor[i].data(), 0.0)) / factor[i][i];
    for (std::size_t i = values.size(); i-- > 0;) {
        values[i] /= factor[i][i];
        for (std::size_t j = 0; j < i; ++j)
            values[j] -= factor[i][j] * values[i];
    }
}

} // namespace

Merits::Merits(const Sweep& sweep) : sweep_(sweep) {
    const Evaluation& current = sweep.current.evaluation;
    for (std::size_t i = 0; i < current.questions.size(); ++i)
        if (current.questions[i].asked)
            asked_.push_back(i);
    std::vector<Coordinates> recipes;
    for (const Trial& trial : sweep.trials)
        prior_.push_back(priorOf(recipes.emplace_back(coordinatesOf(trial.options)), current.retrieval));
    const double variance = questionVariance(sweep.trials, asked_);
    signal_ = noise_ = Matrix(recipes.size(), std::vector<double>(recipes.size()));
    for (std::size_t i = 0; i < recipes.size(); ++i)
        for (std::size_t j = 0; j < recipes.size(); ++j) {
            signal_[i][j] = levelVariance + covariance(recipes[i], recipes[j], ofTrueRecall, i == j);
            noise_[i][j] = variance * covariance(recipes[i], recipes[j], ofOneQuestion, i == j);
        }
}

std::vector<std::size_t> Merits::ranking(const std::vector<std::size_t>& questions) const {
    const std::vector<Trial>& trials = sweep_.trials;
    const auto [entry, isNew] = factors_.try_emplace(questions.size(), signal_);
    Matrix& factor = entry->second;
    if (isNew) {
        for (std::size_t i = 0; i < trials.size(); ++i)
            for (std::size_t j = 0; j <= i; ++j)
                factor[i][j] += noise_[i][j] / static_cast<double>(std::max<std::size_t>(questions.size(), 1));
        factorize(factor);
    }
    std::vector<double> surprises(trials.size());
    for (std::size_t i = 0; i < trials.size(); ++i)
        surprises[i] = meanRecall(trials[i], questions) - prior_[i];
    solve(factor, surprises);

    std::vector<double> merits(trials.size());
    std::vector<std::size_t> order;
    for (std::size_t i = 0; i < trials.size(); ++i) {
        merits[i] = std::inner_product(surprises.begin(), surprises.end(), signal_[i].begin(), prior_[i]);
        if (!trials[i].isTruncated())
            order.push_back(i);
    }
    if (!order.empty())
        merits[*std::max_element(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
            return prior_[a] < prior_[b];
        })] += leadToLeaveTheUsual;
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return merits[a] > merits[b]; });
    // A guess that these very questions speak against comes last, however well its neighbours do.
    const double toMatch = sweep_.current.isTruncated() ? 0 : meanRecall(sweep_.current, questions) - roundingError;
    std::stable_partition(order.begin(), order.end(),
                          [&](std::size_t i) { return meanRecall(trials[i], questions) >= toMatch; });
    return order;
}

} // namespace chunkscope
