#include "core/text/document.h"

#include "core/base/utf8.h"

#include <algorithm>

namespace chunkscope {

std::optional<std::size_t> pageAt(const Document& document, std::size_t offset) {
    const auto& starts = document.pageStarts;
    if (starts.empty())
        return std::nullopt;
    return static_cast<std::size_t>(std::upper_bound(starts.begin(), starts.end(), offset) - starts.begin());
}

std::string headingText(const Document& document, const Block& heading) {
    std::string_view text = heading.span.of(document.text);
    if (const std::size_t lastLine = text.find_last_of("\r\n");
        lastLine != std::string_view::npos && text.find_first_not_of("=- \t", lastLine + 1) == std::string_view::npos)
        return collapsed(text.substr(0, lastLine));

    if (text.starts_with('#') || text.starts_with('=')) {
        const std::string_view marks = text.starts_with('#') ? "#" : "= ";
        text.remove_prefix(std::min(text.find_first_not_of(marks), text.size()));
        // Closing marks stand apart from the words: "# C#" keeps its name.
        const std::size_t wordsEnd = text.find_last_not_of(marks) + 1;
        if (marks != "#" || (wordsEnd > 0 && text[wordsEnd - 1] == ' '))
            text = text.substr(0, wordsEnd);
    }
    return collapsed(text);
}

} // namespace chunkscope
