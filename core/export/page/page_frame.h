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
};

/// What sets a page apart, as markup.
struct PageBody {
    std::string attributes;
    std::string back;
    std::string content;
    std::string_view script;
    /// How many of the page's chunks have each finding. Null where findings filter nothing.
    const std::map<Finding, std::size_t>* findings = nullptr;
};

/// A whole HTML file, whose policy lets it load nothing and run only its own script.
std::string framedPage(const PageSummary& summary, const PageBody& body);

/// Whether a file that starts with these bytes, of which 200 are enough, came from `framedPage`.
bool isReviewPage(std::string_view start);

} // namespace chunkscope
