#include "core/read/html/view/appearance.h"

#include "core/read/html/view/names.h"
#include "core/read/html/view/panels.h"
#include "core/read/symbol_fonts.h"
#include "core/text/scanning.h"

#include <algorithm>

namespace chunkscope::html {

namespace {

constexpr std::string_view neverShown = "head title x-title datalist rp video audio canvas desc metadata defs symbol "
                                        "annotation annotation-xml ix:header";
/// Classes that style sheets everywhere use for what is not on the screen, and for struck-out text.
constexpr std::string_view hidingClasses = "sr-only visually-hidden visuallyhidden screen-reader-text "
                                           "screen-reader-only element-invisible offscreen off-screen";
constexpr std::string_view strikingClasses = "line-through text-decoration-line-through strikethrough strikeout";
constexpr std::string_view lineNumberClasses = "linenos lineno linenodiv linenumber linenumbers line-number "
                                               "line-numbers line-numbers-wrapper ln lnt gutter hljs-ln-numbers";

/// A page that shows fewer letters than this, and hides this many times as much, is waiting for a script.
constexpr std::size_t shellLetters = 200;
constexpr std::size_t shellHiddenFactor = 20;
/// In bytes. An element with more text is no page number, even if it is marked as one: it was left open.
constexpr std::size_t longestPageMark = 24;

/// The sign beside a heading that links to the heading itself, and is shown only under the pointer.
bool isPermalinkSign(const Tree& tree, NodeId id) {
    const Node node = tree[id];
    if (node.name != "a" || !contains(node.attribute("href"), "#") || node.end == id + 1 || node.end > id + 3)
        return false;
    return isAmong(trimmed(tree[node.end - 1].text), "¶ # § 🔗 \u200B \uF0C1");
}

/// Formula renderers write MathML for screen readers, and then the same again as positioned glyphs.
bool repeatsFormula(const Tree& tree, NodeId id) {
    if (tree[id].attribute("aria-hidden") != "true")
        return false;
    const NodeId first = tree[id].parent + 1;
    return tree[first].end == id && (tree[first].name == "x-math" || tree[first + 1].name == "x-math");
}

/// Books mark where the pages of their printed edition start, even inside a word.
bool isPageMark(const Tree& tree, NodeId id) {
    const Node node = tree[id];
    if (node.attribute("role") != "doc-pagebreak" && !hasName(node.attribute("epub:type"), "pagebreak") &&
        !hasName(node.attribute("class"), "pagenum pageno page-number pagenumber x-ebookmaker-pageno"))
        return false;
    std::size_t size = 0;
    for (NodeId at = id; at < node.end && size <= longestPageMark; ++at)
        size += trimmed(tree[at].text).size();
    return size <= longestPageMark;
}

bool holdsOnlyNumbers(const Tree& tree, NodeId id) {
    bool hasDigit = false;
    for (NodeId at = id; at < tree[id].end; ++at) {
        const std::string_view text = trimmed(tree[at].text);
        if (text.find_first_not_of("0123456789 \t\r\n.:") != std::string_view::npos)
            return false;
        hasDigit |= !text.empty();
    }
    return hasDigit;
}

/// Highlighters put line numbers in elements of their own inside the code, or in a column to the left of it.
bool isLineNumbers(const Tree& tree, NodeId id, bool inCode, const Style& style) {
    const Node node = tree[id];
    const bool isNamed = hasName(node.attribute("class"), lineNumberClasses);
    if (inCode || (isNamed && node.name != "pre"))
        return (isNamed || style.unselectable == true) && holdsOnlyNumbers(tree, id);
    if (node.name == "pre")
        return hasWord(node.attribute("class"), "numbers linenos") && holdsOnlyNumbers(tree, id) &&
               tree[tree.nextElement(id)].name == "pre";
    if (node.name != "td" || node.end <= id + 2)
        return false;
    const auto holdsPre = [&](NodeId cell) {
        for (NodeId at = cell; cell != 0 && at < tree[cell].end; ++at)
            if (tree[at].name == "pre")
                return true;
        return false;
    };
    return holdsOnlyNumbers(tree, id) && holdsPre(id) && holdsPre(tree.nextElement(id));
}

/// The second and third parts of MathML's scripts, such as the exponent in `msup`.
Baseline scriptBaseline(const Tree& tree, NodeId id) {
    const Node parent = tree[tree[id].parent];
    if (!parent.name.starts_with("msu"))
        return Baseline::Normal;
    const NodeId base = tree[id].parent + (tree[tree[id].parent + 1].isText() ? 2 : 1);
    if (id == base)
        return Baseline::Normal;
    const bool isSubscript = parent.name == "msub" || (parent.name == "msubsup" && tree.nextElement(id) != 0);
    return isSubscript ? Baseline::Lowered : Baseline::Raised;
}

Baseline baselineOf(const Tree& tree, NodeId id, const Style& style) {
    const Node node = tree[id];
    const std::string_view classes = node.attribute("class");
    if (node.traits.block)
        return Baseline::Normal;
    if (node.name == "sup" || hasName(classes, "sup super superscript"))
        return Baseline::Raised;
    if (node.name == "sub" || hasName(classes, "subscript"))
        return Baseline::Lowered;
    // Icons and badges are nudged up and down too, so a style counts only for a number.
    if (style.baseline.value_or(Baseline::Normal) != Baseline::Normal && node.end > id + 1 &&
        std::ranges::any_of(tree[node.end - 1].text, isAsciiDigit))
        return style.baseline.value_or(Baseline::Normal);
    return scriptBaseline(tree, id);
}

/// The colours in force inside each open element.
class ColourStack {
public:
    explicit ColourStack(bool knowsBackgrounds) : knowsBackgrounds_(knowsBackgrounds) {}

    void enter(NodeId id, const Node& node, const Style& style) {
        leaveBefore(id);
        if (style.colour || style.background)
            open_.push_back({node.end, style.colour.value_or(open_.back().text),
                             style.background.value_or(knowsBackgrounds_ ? open_.back().behind : unknownColour)});
        // An unread rule may give any element a colour of its own.
        isSure_ = knowsBackgrounds_ || (style.colour && style.background && node.end == id + 2);
    }

    /// Whether a text has the colour of what is behind it. A link has a colour of its own.
    bool hides(NodeId text) {
        leaveBefore(text);
        return isSure_ && open_.back().text == open_.back().behind && open_.back().text != unknownColour;
    }

private:
    struct Colours {
        NodeId end;
        Colour text;
        Colour behind;
    };

    void leaveBefore(NodeId id) {
        while (open_.back().end <= id)
            open_.pop_back();
    }

    bool knowsBackgrounds_;
    bool isSure_ = false;
    std::vector<Colours> open_{{SIZE_MAX, unknownColour, white}};
};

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

View::View(const Tree& tree, std::optional<std::string_view> linkedStyles, const Work& work)
    : tree_(tree), sheet_(std::string(linkedStyles.value_or("")) + tree.facts().styles),
      isSelfContained_(!tree.facts().hasScripts && (linkedStyles || tree.facts().linkedStyleSheets.empty())) {
    computeLooks(true, work);
    if (looks_[0].letters >= shellLetters || !tree.facts().hasScripts)
        return;
    std::vector<Look> honest = std::move(looks_);
    computeLooks(false, work);
    if (looks_[0].letters <= std::max<std::size_t>(shellLetters, shellHiddenFactor * honest[0].letters))
        looks_ = std::move(honest);
}

Style View::styleOf(const Node& node) const {
    Style style = sheet_.styleOf(node);
    if (node.attributes.empty())
        return style;
    // Scripts show the blocks that a rule hides, and fade in those that start out transparent.
    if (!isSelfContained_ && node.traits.block)
        style.removed.reset();
    Style old{.colour = parseColour(node.attribute("color")),
              .background = node.has("background") ? unknownColour : parseColour(node.attribute("bgcolor"))};
    if (node.has("face"))
        old.font = node.attribute("face").substr(0, node.attribute("face").find(','));
    style.apply(old);
    style.apply(parseStyle(node.attribute("style")));
    if (tree_.facts().hasScripts)
        style.faded.reset();
    return style;
}

std::string_view View::fontOf(NodeId id) const {
    for (; id != 0; id = tree_[id].parent)
        if (const auto font = tree_[id].isText() ? std::nullopt : styleOf(tree_[id]).font)
            return *font;
    return {};
}

void View::computeLooks(bool honourHiding, const Work& work) {
    const Panels panels(tree_);
    ColourStack colours(isSelfContained_ && sheet_.knowsBackgrounds());
    std::vector<bool> hasTinyType(tree_.size());
    looks_.assign(tree_.size(), Look());
    for (NodeId id = 1; id < tree_.size(); ++id) {
        reportStep(work, "Applying the styles", id, tree_.size());
        const Node node = tree_[id];
        Look& look = looks_[id] = looks_[node.parent];
        look.baseline = Baseline::Normal;
        if (look.visibility == Visibility::Absent)
            continue;
        if (node.isText()) {
            // Layouts set tiny type on a box and a normal size inside it, so only a text's own element counts.
            if (honourHiding && (hasTinyType[node.parent] || (!look.link && colours.hides(id))) &&
                !trimmed(node.text).empty())
                look.visibility = Visibility::Aside;
            continue;
        }
        const Style style = styleOf(node);
        const std::string_view classes = node.attribute("class");
        const bool isHidden = node.has("hidden") || style.removed == true || style.faded == true ||
                              (node.name == "dialog" && !node.has("open"));
        if (isAmong(node.name, neverShown) || isPermalinkSign(tree_, id) ||
            (repeatsFormula(tree_, id) && looks_[node.parent + 1].isShown()))
            look.visibility = Visibility::Absent;
        else if (look.isShown() && node.name != "body" &&
                 (node.name == "rt" || isPageMark(tree_, id) || isLineNumbers(tree_, id, look.inCode, style) ||
                  (honourHiding && (hasName(classes, hidingClasses) || (isHidden && !panels.isClosedPanel(id))))))
            look.visibility = Visibility::Aside;
        colours.enter(id, node, style);
        hasTinyType[id] = style.tinyType.value_or(false);
        look.link |=
            node.name == "a" && node.has("href") && !(isSwitch(node) && node.attribute("href").starts_with('#'));
        look.bold = style.bold.value_or(look.bold || node.name == "b" || node.name == "strong");
        look.struck |= isAmong(node.name, "del s strike") || style.struck == true || hasName(classes, strikingClasses);
        look.keepsLines = style.keepsLines.value_or(look.keepsLines || node.name == "textarea");
        look.inCode |= node.name == "pre";
        look.inSymbolFont = style.font ? isSymbolFont(*style.font) : look.inSymbolFont;
        look.baseline = baselineOf(tree_, id, style);
    }
    sumUp();
}

void View::sumUp() {
    for (NodeId id = tree_.size(); id-- > 1;) {
        const Node node = tree_[id];
        Look& look = looks_[id];
        if (!look.isShown())
            continue;
        look.letters += static_cast<std::uint32_t>(lettersIn(node.text));
        Look& parent = looks_[node.parent];
        const bool shows = look.letters > 0;
        const int blocks = parent.blocks + look.blocks + ((node.traits.block && shows) || node.name == "br" ? 1 : 0);
        parent.letters += look.letters;
        parent.blocks = blocks > 1 ? 2 : blocks > 0 ? 1 : 0;
        parent.holdsTable |= look.holdsTable || (shows && node.name == "table");
        parent.holdsHeading |= look.holdsHeading || (shows && node.traits.heading);
        parent.holdsCode |= look.holdsCode || (shows && node.name == "pre");
    }
}

} // namespace chunkscope::html
