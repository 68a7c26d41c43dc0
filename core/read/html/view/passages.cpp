#include "core/read/html/view/passages.h"

#include "core/base/utf8.h"
#include "core/read/html/view/inline_text.h"
#include "core/read/html/view/names.h"
#include "core/read/html/view/panels.h"
#include "core/read/inline_marks.h"

#include <algorithm>
#include <utility>

namespace chunkscope::html {

namespace {

int headingLevel(const Node& node) {
    if (node.traits.heading)
        return node.name[1] - '0';
    return node.attribute("role") == "heading" ? static_cast<int>(std::max(node.number("aria-level", 2), 1L)) : 0;
}

/// Highlighters name the language on the code, on the `pre`, or on one of two elements around it.
std::string languageOf(const Tree& tree, NodeId pre) {
    const NodeId wrapper = tree[pre].parent;
    for (const NodeId id : {std::min(pre + 1, tree[pre].end - 1), pre, wrapper, tree[wrapper].parent}) {
        std::string_view name = tree[id].attribute(tree[id].has("data-lang") ? "data-lang" : "data-language");
        const std::string_view classes = tree[id].attribute("class");
        for (const std::string_view prefix : {"language-", "lang-", "highlight-source-", "highlight-"})
            if (const std::size_t at = classes.find(prefix); name.empty() && at != std::string_view::npos)
                name = classes.substr(at + prefix.size());
        name = name.substr(0, name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789+#-"));
        if (!name.empty())
            return isAmong(name, "default none") ? "" : std::string(name);
    }
    return {};
}

/// A button or an edit link, which is no part of the heading or the code that holds it.
bool isControl(const Node& node) {
    return node.name == "button" || hasWord(node.attribute("class"), "editsection");
}

class Flow {
public:
    Flow(const View& view, const Work& work) : view_(view), tree_(view.tree()), work_(work), line_(view) {}

    std::vector<Passage> run() {
        for (NodeId id = 0; id < tree_.size();) {
            reportStep(work_, "Reading the text", id, tree_.size());
            id = enter(id) ? id + 1 : tree_[id].end;
            for (; !open_.empty() && tree_[open_.back()].end <= id; open_.pop_back())
                leave(open_.back());
        }
        flush();
        return std::move(passages_);
    }

private:
    struct List {
        bool numbered;
        long next;
        long step;
    };

    /// False if the node's content is not to be walked.
    bool enter(NodeId id) {
        const Node node = tree_[id];
        if (view_[id].visibility == Visibility::Absent || takeAside(id))
            return false;
        if (node.isText() || !view_[id].isShown() || !substituteText(tree_, id).empty()) {
            line_.enter(id);
            count(id, node.isText()         ? view_[id].letters
                      : view_[id].isShown() ? lettersIn(substituteText(tree_, id))
                                            : 0);
            if (line_.text().ends_with("\n\n"))
                endBlock();
            return false;
        }
        if (node.name == "br") {
            line_.addLineEnd();
            // Two breaks in a row end a paragraph.
            if (line_.text().ends_with("\n\n"))
                endBlock();
            return false;
        }
        const int level = headingLevel(node);
        // One `pre` may hold the same example in several languages.
        const bool nextExample = code_ != 0 && contains(node.attribute("class"), "language-");
        if (node.traits.block || level > 0 || nextExample)
            endBlock();
        if (heading_ == 0 && code_ == 0) {
            if (takeTablePart(id))
                return false;
            if (level > 0 && view_[id].letters <= longestHeading)
                heading_ = id;
            else if (node.name == "pre" || node.name == "listing")
                code_ = id;
            line_.keepSpaces(code_ != 0);
        }
        if (isList(node))
            openList(id);
        else if (node.name == "li")
            openItem(node);
        if (!node.attributes.empty() && !boxOf(tree_, id).empty())
            noteBox(id);
        line_.enter(id);
        open_.push_back(id);
        return true;
    }

    void leave(NodeId id) {
        const Node node = tree_[id];
        line_.leave();
        if (id == boxRow_)
            boxRow_ = 0;
        if (id != 0 && (id == heading_ || id == code_)) {
            flush();
            heading_ = code_ = 0;
            line_.keepSpaces(false);
        } else if (node.traits.block) {
            endBlock();
        }
        if (isList(node))
            lists_.pop_back();
        else if (node.name == "li")
            marker_.clear();
    }

    /// Takes hidden text that is in no sentence, and the controls of a heading or of code. They follow the current
    /// passage as furniture.
    bool takeAside(NodeId id) {
        const NodeId whole = code_ != 0 ? code_ : heading_;
        const Node node = tree_[id];
        const bool isHidden = !view_[id].isShown() && (whole != 0 || node.traits.block || current_.letters == 0);
        // The question of an accordion is a button that fills its heading.
        const bool fillsWhole = view_[id].letters == view_[whole].letters ||
                                (code_ == 0 && isSwitch(node) && 2 * view_[id].letters > view_[whole].letters);
        if (!isHidden && (whole == 0 || !isControl(node) || fillsWhole))
            return false;
        aside_.text += aside_.text.empty() ? "" : " ";
        aside_.text += isHidden ? asideTextOf(view_, id) : lineOf(view_, id);
        aside_.node = aside_.lastNode = id;
        return true;
    }

    /// A box that stands in an element of its own still belongs to the short text beside it.
    void noteBox(NodeId id) {
        const bool isFirst = line_.text().empty();
        while (id != 0 && view_[id].letters == 0)
            id = tree_[id].parent;
        boxRow_ = isFirst && (view_[id].letters <= longestBoxLabel || tree_[id].name == "li") ? id : 0;
    }

    static bool isList(const Node& node) { return node.traits.block && isAmong(node.name, "ul ol menu dir"); }

    void openList(NodeId id) {
        const Node& node = tree_[id];
        const bool reversed = node.has("reversed");
        const long first = reversed ? static_cast<long>(tree_.children(id).size()) : 1;
        lists_.push_back({node.name == "ol", node.number("start", first), reversed ? -1 : 1});
    }

    void openItem(const Node& node) {
        marker_ = '-';
        if (lists_.empty() || !lists_.back().numbered)
            return;
        const long number = node.number("value", lists_.back().next);
        marker_ = std::to_string(number) + '.';
        lists_.back().next = number + lists_.back().step;
    }

    /// Takes a table of data with its caption, or a row that is really a paragraph.
    bool takeTablePart(NodeId id) {
        if (tree_[id].name == "tr" && isHangingParagraph(view_, id)) {
            passages_.push_back(whole(id, BlockKind::Paragraph));
            return true;
        }
        Table table = tree_[id].name == "table" ? dataTable(view_, id, work_) : Table{};
        if (table.rows.empty())
            return false;
        for (const NodeId child : tree_.children(id))
            if (tree_[child].name == "caption" && view_[child].letters > 0)
                passages_.push_back(whole(child, BlockKind::Paragraph));
        passages_.push_back(whole(id, BlockKind::Table));
        passages_.back().table = std::move(table);
        // Hidden rows and cells have no place in the grid.
        for (NodeId at = id; at < tree_[id].end; at = view_[at].isShown() ? at + 1 : tree_[at].end)
            if (view_[at].visibility == Visibility::Aside && tree_[at].traits.tablePart && tree_[at].name != "table")
                takeAside(at);
        return true;
    }

    Passage whole(NodeId id, BlockKind kind) const {
        Passage passage{.kind = kind, .node = id, .lastNode = tree_[id].end - 1, .letters = view_[id].letters};
        if (kind != BlockKind::Table)
            passage.text = lineOf(view_, id);
        for (NodeId at = id; at < tree_[id].end; ++at) {
            const std::size_t letters = tree_[at].isText() ? view_[at].letters : 0;
            passage.linkLetters += view_[at].link ? letters : 0;
            passage.boldLetters += view_[at].bold ? letters : 0;
        }
        return passage;
    }

    void count(NodeId id, std::size_t letters) {
        if (letters == 0)
            return;
        const NodeId element = tree_[id].isText() ? tree_[id].parent : id;
        current_.node = current_.letters == 0 ? element : tree_.commonAncestor(current_.node, element);
        current_.lastNode = id;
        current_.letters += letters;
        current_.linkLetters += view_[id].link ? letters : 0;
        current_.boldLetters += view_[id].bold ? letters : 0;
    }

    void endBlock() {
        if (heading_ != 0 || code_ != 0) {
            if (!line_.text().empty() && !line_.text().ends_with('\n'))
                line_.addLineEnd();
        } else if (current_.letters > 0 || boxRow_ == 0) {
            flush();
        }
    }

    void flush() {
        Passage passage = std::exchange(current_, {});
        passage.text = line_.take();
        if (code_ != 0) {
            passage.kind = BlockKind::Code;
            passage.marker = languageOf(tree_, code_);
            passage.node = code_;
            passage.linkLetters = 0;
        } else if (heading_ != 0) {
            passage.kind = BlockKind::Heading;
            passage.level = headingLevel(tree_[heading_]);
        } else if (!marker_.empty()) {
            passage.kind = BlockKind::ListItem;
            passage.level = std::max(static_cast<int>(lists_.size()) - 1, 0);
            passage.marker = marker_;
        }
        if (passage.letters > 0) {
            // What is struck out from end to end is no content to judge a page by.
            passage.furniture = hasFurniture(passage.text) && trimmed(withoutFurniture(passage.text)).empty();
            if (passage.furniture)
                passage.kind = BlockKind::Furniture;
            passages_.push_back(std::move(passage));
            marker_.clear();
        }
        if (!trimmed(aside_.text).empty())
            passages_.push_back(aside_);
        aside_.text.clear();
    }

    /// A heading with more letters was left open by mistake, and holds the text under it.
    static constexpr std::size_t longestHeading = 400;
    static constexpr std::size_t longestBoxLabel = 300;

    const View& view_;
    const Tree& tree_;
    const Work& work_;
    InlineText line_;
    std::vector<NodeId> open_;
    std::vector<List> lists_;
    std::string marker_; ///< of the item whose first text is still to come
    NodeId heading_ = 0;
    NodeId code_ = 0;
    Passage current_;
    NodeId boxRow_ = 0; ///< the element in which the check box that opens the current text looks for its words
    Passage aside_{.kind = BlockKind::Furniture, .furniture = true};
    std::vector<Passage> passages_;
};

} // namespace

std::vector<Passage> passagesOf(const View& view, const Work& work) {
    return Flow(view, work).run();
}

} // namespace chunkscope::html
