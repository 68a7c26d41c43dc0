#include "core/recipe/suggestion.h"

#include "core/base/utf8.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// No name is nearly so long.
constexpr std::size_t longestTypedWord = 64;

/// The insertions, deletions, replacements and swaps of neighbours that turn one word into the other.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector distance(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i)
        for (std::size_t j = 0; j <= b.size(); ++j) {
            std::size_t& here = distance[i][j] = std::max(i, j);
            if (i > 0 && j > 0)
                here = std::min({distance[i - 1][j] + 1, distance[i][j - 1] + 1,
                                 distance[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                here = std::min(here, distance[i - 2][j - 2] + 1);
        }
    return distance.back().back();
}

bool holdsAsWords(const std::string& whole, const std::string& part) {
    return ('-' + whole + '-').find('-' + part + '-') != std::string::npos;
}

} // namespace

std::optional<std::string> nearestName(std::string_view word, const std::vector<std::string>& names) {
    std::string typed = asciiLower(word.substr(0, longestTypedWord));
    std::ranges::replace_if(typed, [](char c) { return c == '_' || c == ' '; }, '-');
    std::optional<std::string> nearest;
    std::pair<bool, std::size_t> best{true, SIZE_MAX};
    for (const std::string& name : names) {
        const std::size_t distance = editDistance(typed, name);
        const bool isPart =
            holdsAsWords(typed, name) || holdsAsWords(name, typed) ||
            (std::min(typed.size(), name.size()) >= 3 && (name.starts_with(typed) || typed.starts_with(name)));
        const bool isSlip = distance <= std::clamp<std::size_t>(typed.size() / 3, 1, 2) && distance < typed.size();
        // A slip comes first; among the rest, "chunk-size" is nearer to "size", which it holds, than to "min-size".
        if (const std::pair rank{!isSlip, distance}; (isSlip || isPart) && rank < best) {
            best = rank;
            nearest = name;
        }
    }
    return nearest;
}

} // namespace chunkscope
