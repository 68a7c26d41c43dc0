#pragma once

#include "core/read/html/parsing/tags.h"

#include <string>
#include <string_view>
#include <vector>

namespace chunkscope::html {

/// Gives `visit` the words of each class or id in a list, in lower case: "siteNav top-bar" is {site, nav} and
/// {top, bar}.
template <class Visit>
void forEachName(std::string_view names, const Visit& visit) {
    std::vector<std::string> words;
    char before = ' ';
    const auto isSmall = [](char c) { return c >= 'a' && c <= 'z'; };
    const auto isCapital = [](char c) { return c >= 'A' && c <= 'Z'; };
    for (std::size_t at = 0; at <= names.size(); ++at) {
        const char c = at < names.size() ? names[at] : ' ';
        if (isSmall(c) || isCapital(c)) {
            if (!(isSmall(before) || isCapital(before)) || (isCapital(c) && isSmall(before)))
                words.emplace_back();
            words.back() += isCapital(c) ? static_cast<char>(c - 'A' + 'a') : c;
        } else if ((c == ' ' || c == '\n' || c == '\t') && !words.empty()) {
            visit(words);
            words.clear();
        }
        before = c;
    }
}

/// Whether one of those words is in a space-separated list: "faqItem" has the word "faq".
inline bool hasWord(std::string_view names, std::string_view list) {
    bool found = false;
    forEachName(names, [&](const std::vector<std::string>& words) {
        for (const std::string& word : words)
            found = found || isAmong(word, list);
    });
    return found;
}

/// Whether one of the names is in the list as a whole.
inline bool hasName(std::string_view names, std::string_view list) {
    bool found = false;
    forEachWord(names, [&](std::string_view name) { found = found || isAmong(name, list); });
    return found;
}

} // namespace chunkscope::html
