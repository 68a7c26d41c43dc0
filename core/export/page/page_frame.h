#pragma once

#include "core/analyze/statistics.h"
#include "core/recipe/recipe.h"

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace chunkscope {

/// What a document's review page and the index of a corpus both show. All is plain text.
struct PageSummary {
    /// The document's id, or the corpus's name.
    std::string name;
    std::string title;
    Recipe recipe;
    /// Of the whole set, whatever part of it the page shows.
    Statistics statistics;
    std::vector<std::string> notices;
    /// Labels and values that stand with the recipe.
    std::vector<std::pair<std::string, std::string>> facts;
    /// The sender's words to the reviewer.
    std::string message;
};

enum class RecipeShown { No, Yes };

/// The notices, and under a fold all that only an engineer needs. `shown` counts the findings of the chunks on the
/// page, which can then be filtered by them.
std::string detailsHtml(const PageSummary& summary, RecipeShown recipe,
                        const std::map<Finding, std::size_t>* shown = nullptr);

/// A whole HTML file that opens with the reviewer's task. Its policy lets it load nothing and run only its own script.
/// `content` is markup. `indexFile` is for a page in a folder of pages.
std::string framedPage(const PageSummary& summary, std::string_view content, std::string_view indexFile = {});

/// Whether a file that starts with these bytes, of which 200 are enough, came from `framedPage`.
bool isReviewPage(std::string_view start);

} // namespace chunkscope
