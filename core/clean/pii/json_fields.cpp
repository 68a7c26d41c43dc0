#include "core/clean/pii/json_fields.h"

#include "core/text/scanning.h"

#include <map>

namespace chunkscope::cleaning {

namespace {

/// An object or an array that is open.
struct Container {
    Span outerKey;
    /// The key whose value comes next. An array keeps the key that it stands under.
    Span key;
    bool isArray = false;
};

/// The place of the closing quote, or of the line's end if there is none.
std::size_t stringEnd(std::string_view text, std::size_t at) {
    while (at < text.size() && text[at] != '"' && text[at] != '\n')
        at += text[at] == '\\' && at + 1 < text.size() ? 2 : 1;
    return at;
}

} // namespace

// The text may be prose with some JSON in it, or JSON that was cut short, so nothing is validated.
std::vector<Column> jsonColumnsOf(std::string_view text) {
    std::vector<Column> columns;
    if (text.find("\":") == std::string_view::npos && text.find("\" :") == std::string_view::npos)
        return columns;
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> columnByKeys;
    std::vector<Container> open(1);
    const auto addValue = [&](Span value) {
        Container& container = open.back();
        if (!container.key.empty() && !value.empty()) {
            const auto [entry, isNew] =
                columnByKeys.try_emplace({container.outerKey.of(text), container.key.of(text)}, columns.size());
            if (isNew)
                columns.push_back({container.outerKey.empty() ? std::vector{container.key}
                                                              : std::vector{container.outerKey, container.key}});
            columns[entry->second].cells.push_back(value);
        }
        if (!container.isArray)
            container.key = {};
    };
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"') {
            const Span inside{at + 1, stringEnd(text, at + 1)};
            at = inside.end;
            if (pointAt(text, at) == '"' && pointAt(text, skipWhile(text, at + 1, isBlank)) == ':')
                open.back().key = inside;
            else
                addValue(trimmed(text, inside));
        } else if (isAsciiDigit(c)) {
            const Span number{at,
                              skipWhile(text, at, [](char32_t d) { return isAsciiDigit(d) || isOneOf(d, U".eE+-"); })};
            addValue(number);
            at = number.end - 1;
        } else if (c == '{' || c == '[') {
            const Container outer = open.back();
            addValue({});
            open.push_back(c == '{' ? Container{.outerKey = outer.key} : Container{outer.outerKey, outer.key, true});
        } else if ((c == '}' || c == ']') && open.size() > 1) {
            open.pop_back();
        } else if (isAsciiLetter(c)) {
            addValue({});
        }
    }
    return columns;
}

} // namespace chunkscope::cleaning
