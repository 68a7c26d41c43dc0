#include "core/read/html/view/style_sheet.h"

#include "core/text/scanning.h"

#include <algorithm>

namespace chunkscope::html {

namespace {

/// Word also puts the whole sheet between the marks of an HTML comment, which hide nothing in CSS.
std::string withoutCssComments(std::string_view css) {
    std::string result;
    while (!css.empty()) {
        const std::size_t start = std::min(css.find("/*"), css.size());
        result += css.substr(0, start);
        const std::size_t end = css.find("*/", start + 2);
        css.remove_prefix(end == std::string_view::npos ? css.size() : end + 2);
    }
    for (const std::string_view mark : {"<!--", "-->", "<![CDATA[", "]]>"})
        for (std::size_t at = result.find(mark); at != std::string::npos; at = result.find(mark, at))
            result.replace(at, mark.size(), mark.size(), ' ');
    return result;
}

std::size_t cssNameEnd(std::string_view selector, std::size_t at) {
    return skipWhile(selector, at, [](char32_t c) { return isAlphanumeric(c) || c == '-' || c == '_'; });
}

bool isSimpleSelector(std::string_view selector) {
    const std::size_t tagEnd = cssNameEnd(selector, 0);
    return tagEnd == selector.size() || ((selector[tagEnd] == '.' || selector[tagEnd] == '#') &&
                                         cssNameEnd(selector, tagEnd + 1) == selector.size());
}

} // namespace

StyleSheet::StyleSheet(std::string_view css) : css_(withoutCssComments(css)) {
    const std::string_view text = css_;
    std::size_t depth = 0;
    std::size_t start = 0;
    std::string_view selectors;
    for (std::size_t at = 0; (at = text.find_first_of("{}", at)) != std::string_view::npos; start = ++at) {
        const std::string_view before = Span{start, at}.of(text);
        if (text[at] == '{') {
            selectors = before.substr(before.rfind(';') + 1);
            ++depth;
            continue;
        }
        // A rule inside another pair of braces holds only for some screens, or in print.
        if (!selectors.empty())
            addRule(selectors, before, depth > 1);
        selectors = {};
        depth -= depth > 0 ? 1 : 0;
    }
    knowsBackgrounds_ &= !contains(text, "@import");
}

void StyleSheet::addRule(std::string_view selectors, std::string_view declarations, bool isConditional) {
    const Style style = parseStyle(declarations);
    const bool mayShow = style.removed == false || style.faded == false || contains(declarations, "visib") ||
                         contains(declarations, "height") || contains(declarations, "animation");
    while (!selectors.empty()) {
        const std::size_t end = std::min(selectors.find(','), selectors.size());
        const std::string_view selector = trimmed(selectors.substr(0, end));
        selectors.remove_prefix(std::min(end + 1, selectors.size()));
        if (!isConditional && isSimpleSelector(selector)) {
            const std::size_t tagEnd = cssNameEnd(selector, 0);
            rules_[asciiLower(selector.substr(0, tagEnd)).append(selector.substr(tagEnd))].apply(style);
            continue;
        }
        knowsBackgrounds_ &= !style.background;
        for (std::size_t at = 0; mayShow && (at = selector.find_first_of(".#", at)) != std::string_view::npos; ++at)
            switched_.insert(Span{at, cssNameEnd(selector, at + 1)}.of(selector));
    }
}

Style StyleSheet::styleOf(const Node& node) const {
    Style style;
    if (rules_.empty())
        return style;
    bool isSwitched = false;
    bool isShownByOne = false;
    const auto applyRule = [&](const std::string& selector) {
        if (const auto rule = rules_.find(selector); rule != rules_.end()) {
            style.apply(rule->second);
            isShownByOne |= rule->second.removed == false && selector != node.name;
        }
    };
    const auto applyNamed = [&](char sign, std::string_view name) {
        const std::string selector = sign + std::string(name);
        applyRule(selector);
        applyRule(std::string(node.name) + selector);
        isSwitched |= switched_.contains(selector);
    };
    applyRule(std::string(node.name));
    style.removed = style.faded = style.tinyType = std::nullopt;
    forEachWord(node.attribute("class"), [&](std::string_view name) { applyNamed('.', name); });
    if (node.has("id"))
        applyNamed('#', node.attribute("id"));
    if (isSwitched || isShownByOne)
        style.removed = style.faded = style.tinyType = std::nullopt;
    return style;
}

} // namespace chunkscope::html
