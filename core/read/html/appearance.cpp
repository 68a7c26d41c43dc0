#include "core/read/html/appearance.h"

#include "core/base/utf8.h"

#include <algorithm>

namespace chunkscope::html {

namespace {

constexpr std::string_view neverShown = "head title datalist rp video audio canvas desc metadata defs symbol "
                                        "annotation annotation-xml ix:header";
/// Classes that style sheets everywhere use for what is not on the screen.
constexpr std::string_view hidingClasses = "sr-only visually-hidden visuallyhidden screen-reader-text "
                                           "screen-reader-only element-invisible offscreen off-screen";

/// A page that shows fewer letters than this, and hides this many times as much, is waiting for a script.
constexpr std::size_t shellLetters = 200;
constexpr std::size_t shellHiddenFactor = 20;

std::string styleOf(const Node& node) {
    std::string style = asciiLower(node.attribute("style"));
    std::erase_if(style, [](char c) { return c == ' ' || c == '\n' || c == '\t'; });
    return style;
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

bool hasHidingClass(const Node& node) {
    const std::string_view classes = node.attribute("class");
    for (std::size_t at = 0; at < classes.size();) {
        const std::size_t end = std::min(classes.find(' ', at), classes.size());
        if (isOneOf(classes.substr(at, end - at), hidingClasses))
            return true;
        at = end + 1;
    }
    return false;
}

bool isHiddenByAuthor(const Node& node, std::string_view style) {
    // A closed tab or a folded section is one click away.
    if (node.attribute("role") == "tabpanel" || node.attribute("hidden") == "until-found" ||
        isOneOf(node.name, "html body"))
        return false;
    return node.has("hidden") || contains(style, "display:none") || contains(style, "visibility:hidden") ||
           (node.name == "dialog" && !node.has("open")) || hasHidingClass(node);
}

/// The sign beside a heading that links to the heading itself, and is shown only under the pointer.
bool isPermalinkSign(const Tree& tree, NodeId id) {
    const Node& node = tree[id];
    if (node.name != "a" || !contains(node.attribute("href"), "#") || node.end == id + 1 || node.end > id + 3)
        return false;
    return isOneOf(trimmed(tree[node.end - 1].text), "¶ # § 🔗 \u200B \uF0C1");
}

/// Formula renderers write MathML for screen readers, and then the same again as positioned glyphs.
bool repeatsFormula(const Tree& tree, NodeId id) {
    if (tree[id].attribute("aria-hidden") != "true")
        return false;
    const NodeId first = tree[id].parent + 1;
    return tree[first].end == id && (tree[first].name == "x-math" || tree[first + 1].name == "x-math");
}

std::vector<Look> computeLooks(const Tree& tree, bool honourHiding) {
    std::vector<Look> looks(tree.size());
    for (NodeId id = 1; id < tree.size(); ++id) {
        const Node& node = tree[id];
        Look& look = looks[id] = looks[node.parent];
        if (node.isText() || look.hidden)
            continue;
        const std::string style = styleOf(node);
        look.hidden = isOneOf(node.name, neverShown) || (honourHiding && isHiddenByAuthor(node, style)) ||
                      isPermalinkSign(tree, id) || (repeatsFormula(tree, id) && !looks[node.parent + 1].hidden);
        look.link |= node.name == "a" && node.has("href");
        look.bold |= node.name == "b" || node.name == "strong" || contains(style, "font-weight:bold") ||
                     contains(style, "font-weight:700");
        look.keepsLines |= node.name == "textarea" || contains(style, "white-space:pre");
    }
    for (NodeId id = tree.size(); id-- > 1;) {
        const Node& node = tree[id];
        Look& look = looks[id];
        if (look.hidden)
            continue;
        look.letters += lettersIn(node.text);
        Look& parent = looks[node.parent];
        const bool shows = look.letters > 0;
        parent.letters += look.letters;
        parent.blocks += look.blocks + ((node.traits.block && shows) || node.name == "br" ? 1 : 0);
        parent.holdsTable |= look.holdsTable || (shows && node.name == "table");
        parent.holdsHeading |= look.holdsHeading || (shows && node.traits.heading);
        parent.holdsCode |= look.holdsCode || (shows && node.name == "pre");
    }
    return looks;
}

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

} // namespace

std::size_t lettersIn(std::string_view text) {
    constexpr char32_t firstDense = 0x2E80;
    std::size_t letters = 0;
    for (std::size_t at = 0; at < text.size();) {
        const auto [point, size] = decodeAt(text, at);
        if (!isSpace(point))
            letters += point >= firstDense ? 2 : 1;
        at += size;
    }
    return letters;
}

std::vector<Look> looksOf(const Tree& tree) {
    std::vector<Look> looks = computeLooks(tree, true);
    if (looks[0].letters < shellLetters)
        if (auto all = computeLooks(tree, false);
            all[0].letters > std::max(shellLetters, shellHiddenFactor * looks[0].letters))
            return all;
    return looks;
}

std::string_view substituteText(const Tree& tree, NodeId id) {
    const Node& node = tree[id];
    if (node.name == "img") {
        const std::string_view classes = node.attribute("class");
        const bool isText = contains(classes, "math") || contains(classes, "latex") || contains(classes, "emoji");
        return isText ? node.attribute("alt") : "";
    }
    if (node.name != "x-math")
        return {};
    if (const Node& last = tree[node.end - 1]; !node.has("alttext") && tree[last.parent].name == "annotation")
        return last.text;
    return node.attribute("alttext");
}

std::pair<std::string_view, std::string_view> marksAround(const Tree& tree, NodeId id, std::string_view textBefore) {
    const Node& node = tree[id];
    if (node.name == "q")
        return {"“", "”"};
    if (node.name == "rt")
        return {"(", ")"};
    if (isOneOf(node.name, "option text label button"))
        return {" ", " "};
    if (node.name == "sup" && node.end > id + 1 && !textBefore.empty() && isDigit(textBefore.back())) {
        const std::string_view power = tree[id + 1].text;
        if (!power.empty() && (isDigit(power[0]) || power[0] == '-' || power.starts_with("−")))
            return {"^", ""};
    }
    return {};
}

std::string lineOf(const Tree& tree, const std::vector<Look>& looks, NodeId id) {
    std::string line;
    std::vector<std::pair<NodeId, std::string_view>> closings;
    for (NodeId at = id; at < tree[id].end;) {
        const Node& node = tree[at];
        const std::string_view substitute = looks[at].hidden ? "" : substituteText(tree, at);
        if (looks[at].hidden || !substitute.empty()) {
            line += substitute;
            at = node.end;
        } else {
            const auto [before, after] = node.traits.block || node.name == "br"
                                             ? std::pair<std::string_view, std::string_view>(" ", " ")
                                             : marksAround(tree, at, line);
            line.append(before).append(node.text);
            closings.emplace_back(node.end, after);
            ++at;
        }
        for (; !closings.empty() && closings.back().first <= at; closings.pop_back())
            line += closings.back().second;
    }
    return collapsed(line);
}

} // namespace chunkscope::html
