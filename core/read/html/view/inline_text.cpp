#include "core/read/html/view/inline_text.h"

#include "core/read/html/view/names.h"
#include "core/read/inline_marks.h"
#include "core/read/symbol_fonts.h"
#include "core/text/scanning.h"

#include <algorithm>
#include <utility>

namespace chunkscope::html {

namespace {

/// Raised or lowered text with more letters is small print, and no exponent or mark.
constexpr std::size_t longestScript = 24;
constexpr std::size_t longestNoteNumber = 3;

/// Chinese and Japanese put no spaces between words, so a line end between their characters is none either.
bool joinsAcrossLineEnd(char32_t before, char32_t after) {
    const auto fits = [](char32_t c) { return isSquareGlyph(c) || isOneOf(c, U"“”‘’…—·"); };
    return fits(before) && fits(after) && (isSquareGlyph(before) || isSquareGlyph(after));
}

std::string inSymbolFont(std::string_view text, std::string_view font) {
    std::string result;
    for (std::size_t at = 0; at < text.size(); at += decodeAt(text, at).size) {
        const char32_t point = pointAt(text, at);
        const char32_t sign = isSpace(point) ? 0 : symbolCharacter(font, point);
        appendUtf8(result, sign != 0 ? sign : point);
    }
    return result;
}

/// What is written before and after an inline element so that it keeps its sense.
std::pair<std::string_view, std::string_view> marksAround(const Tree& tree, NodeId id) {
    const Node node = tree[id];
    if (node.name == "q")
        return {"“", "”"};
    if (node.name == "msqrt")
        return {"√(", ")"};
    if (tree[node.parent].name == "mfrac") {
        const bool isOneTerm = node.end == id + 2;
        if (tree.nextElement(id) != 0)
            return {isOneTerm ? " " : " (", isOneTerm ? "/" : ")/"};
        return {isOneTerm ? "" : "(", isOneTerm ? " " : ") "};
    }
    if (isAmong(node.name, "option text label button mtd"))
        return {" ", " "};
    return {};
}

} // namespace

std::string_view substituteText(const Tree& tree, NodeId id) {
    const Node node = tree[id];
    if (node.name == "img") {
        const std::string_view classes = node.attribute("class");
        const bool isText = contains(classes, "math") || contains(classes, "latex") || contains(classes, "emoji");
        return isText ? node.attribute("alt") : "";
    }
    if (node.name != "x-math")
        return {};
    if (const Node last = tree[node.end - 1]; !node.has("alttext") && tree[last.parent].name == "annotation")
        return last.text;
    return node.attribute("alttext");
}

std::string_view boxOf(const Tree& tree, NodeId id) {
    const Node node = tree[id];
    const std::string_view classes = node.attribute("class");
    if (node.name == "input") {
        // Pages also use boxes that nobody sees to open their menus.
        const bool isBox = isAmong(asciiLower(node.attribute("type")), "checkbox radio") && !hasWord(classes, "toggle");
        return isBox ? checkBox(node.has("checked")) : "";
    }
    if (node.has("aria-checked"))
        return checkBox(node.attribute("aria-checked") == "true");
    // Note-taking programs export their lists of tasks with classes alone.
    if (hasName(classes, "checkbox-on checkbox-off"))
        return checkBox(hasName(classes, "checkbox-on"));
    if (node.name == "li" && hasName(tree[node.parent].attribute("class"), "inline-task-list checklist") &&
        (hasName(classes, "checked unchecked") || hasName(tree[node.parent].attribute("class"), "inline-task-list")))
        return checkBox(hasName(classes, "checked"));
    return {};
}

/// A link to a footnote whose number a style sheet raises.
bool InlineText::isNoteMark(NodeId id) const {
    const Node node = tree_[id];
    if (node.name != "a" || view_[id].letters > longestNoteNumber || keepsSpaces_)
        return false;
    const std::string_view number = trimmed(tree_[node.end - 1].text);
    if (number.empty() || !std::ranges::all_of(number, isAsciiDigit))
        return false;
    if (node.attribute("role") == "doc-noteref" || hasName(node.attribute("epub:type"), "noteref"))
        return true;
    const char32_t before = pointBefore(text_, text_.size());
    return contains(node.attribute("href"), "#") && (isAlphanumeric(before) || isOneOf(before, U".,;:%)”’\""));
}

/// Sites set figures side by side in elements of their own, and leave the gap to a style sheet: "2025" and "2h 13m".
bool InlineText::startsAnotherNumber(NodeId id) const {
    if (keepsSpaces_ || tree_.facts().linkedStyleSheets.empty() || !tree_.facts().hasScripts ||
        !isDigit(pointBefore(text_, text_.size())) || tree_[id].end == id + 1)
        return false;
    const NodeId before = tree_[id - 1].parent;
    return tree_[before].end == id && tree_[id].has("class") && tree_[before].has("class") &&
           isDigit(pointAt(tree_[id + 1].text, 0));
}

bool InlineText::enter(NodeId id) {
    const Look& look = view_[id];
    if (!look.isShown()) {
        if (look.visibility == Visibility::Aside)
            text_ += asFurniture(asideTextOf(view_, id));
        return false;
    }
    const Node node = tree_[id];
    if (const std::string_view words = node.isText() ? node.text : substituteText(tree_, id);
        node.isText() || !words.empty()) {
        write(look.inSymbolFont ? inSymbolFont(words, view_.fontOf(id)) : words, id);
        return false;
    }
    if (const std::string_view box = node.attributes.empty() ? "" : boxOf(tree_, id); !box.empty()) {
        addSpace();
        text_.append(box).append(" ");
    }
    const auto [before, after] = marksAround(tree_, id);
    write(before, id);
    Baseline baseline = isNoteMark(id) ? Baseline::Raised : look.baseline;
    if (baseline != Baseline::Normal && look.letters > longestScript) {
        baseline = Baseline::Normal;
        if (isDigit(pointBefore(text_, text_.size())))
            addSpace();
    }
    if (baseline == Baseline::Normal && startsAnotherNumber(id))
        addSpace();
    // A mark is often raised twice over, as in <sup><a role="doc-noteref">, but only the whole of it is rewritten.
    if (baseline != Baseline::Normal && std::ranges::any_of(open_, [&](const Opened& outer) {
            return outer.baseline == baseline && (outer.start == text_.size() || node.name == "a");
        }))
        baseline = Baseline::Normal;
    open_.push_back({look.struck ? "" : after, baseline, text_.size()});
    return true;
}

void InlineText::leave() {
    const Opened opened = open_.back();
    open_.pop_back();
    if (opened.baseline != Baseline::Normal && opened.start < text_.size())
        rewriteScript(opened);
    if (!keepsSpaces_ || opened.after != " ")
        writeCollapsed(opened.after, false);
}

void InlineText::rewriteScript(const Opened& opened) {
    Script& script = lastScript_;
    if (script.baseline != opened.baseline || script.span.end != opened.start)
        script = {{opened.start, opened.start}, opened.baseline, ""};
    script.original += text_.substr(opened.start);
    text_.resize(script.span.start);
    text_ += opened.baseline == Baseline::Raised ? raised(script.original) : lowered(script.original);
    script.span.end = text_.size();
    for (Opened& outer : open_)
        outer.start = std::min(outer.start, script.span.start);
}

void InlineText::write(std::string_view words, NodeId id) {
    if (words.empty())
        return;
    const bool isStruck = view_[id].struck && !trimmed(words).empty();
    if (isStruck && words[0] == ' ' && (text_.empty() || text_.back() == ' ') && !keepsSpaces_)
        words.remove_prefix(1);
    text_ += isStruck ? furnitureStart : "";
    if (keepsSpaces_)
        text_ += words;
    else
        writeCollapsed(words, view_[id].keepsLines);
    text_ += isStruck ? furnitureEnd : "";
}

void InlineText::writeCollapsed(std::string_view words, bool keepsLines) {
    for (std::size_t at = 0; at < words.size(); ++at) {
        const char c = words[at];
        if (c == '\n' && keepsLines) {
            addLineEnd();
        } else if (c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f') {
            addSpace();
            endsInSourceLineEnd_ |= c == '\n';
        } else {
            if (std::exchange(endsInSourceLineEnd_, false) && text_.ends_with(' ') &&
                joinsAcrossLineEnd(pointBefore(text_, text_.size() - 1), pointAt(words, at))) {
                text_.pop_back();
                for (Opened& opened : open_)
                    opened.start = std::min(opened.start, text_.size());
            }
            text_ += c;
        }
    }
}

void InlineText::addSpace() {
    if (!text_.empty() && text_.back() != ' ' && text_.back() != '\n')
        text_ += ' ';
}

void InlineText::addLineEnd() {
    if (!keepsSpaces_ && text_.ends_with(' '))
        text_.back() = '\n';
    else if (keepsSpaces_ || (!text_.empty() && !text_.ends_with("\n\n")))
        text_ += '\n';
}

std::string InlineText::take() {
    lastScript_ = {};
    if (!text_.empty())
        for (Opened& opened : open_)
            opened.start = 0;
    return std::exchange(text_, {});
}

std::string lineOf(const View& view, NodeId id) {
    const Tree& tree = view.tree();
    if (const Look& look = view[id]; tree[id].end == id + 2 && tree[id].traits.block && view[id + 1].isShown() &&
                                     tree[id + 1].isText() && !look.struck && !look.inSymbolFont &&
                                     !contains(tree[id + 1].text, "\n"))
        return collapsed(tree[id + 1].text);
    InlineText line(view);
    std::vector<NodeId> open;
    const auto separate = [&](NodeId at) {
        if (view[at].isShown() && (tree[at].traits.block || tree[at].name == "br"))
            line.addLineEnd();
    };
    for (NodeId at = id; at < tree[id].end;) {
        separate(at);
        const bool descends = line.enter(at);
        if (descends)
            open.push_back(at);
        at = descends ? at + 1 : tree[at].end;
        for (; !open.empty() && tree[open.back()].end <= at; open.pop_back()) {
            line.leave();
            separate(open.back());
        }
    }
    return collapsed(line.text());
}

std::string asideTextOf(const View& view, NodeId id) {
    const Tree& tree = view.tree();
    std::string words;
    NodeId blockEnd = 0;
    for (NodeId at = id; at < tree[id].end; ++at) {
        const Node node = tree[at];
        if (node.traits.block || node.name == "br" || at == blockEnd)
            words += ' ';
        blockEnd = node.traits.block ? node.end : blockEnd;
        words += view[at].visibility == Visibility::Absent ? "" : node.text;
    }
    return collapsed(words);
}

} // namespace chunkscope::html
