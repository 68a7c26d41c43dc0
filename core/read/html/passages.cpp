#include "core/read/html/passages.h"

#include "core/base/utf8.h"
#include "core/read/html/content/roles.h"
#include "core/read/html/tables.h"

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
            return isOneOf(name, "default none") ? "" : std::string(name);
    }
    return {};
}

class Flow {
public:
    Flow(const Tree& tree, const std::vector<Look>& looks) : tree_(tree), looks_(looks) {}

    std::vector<Passage> run(const Work& work) {
        for (NodeId id = 0; id < tree_.size();) {
            work.throwIfStopped();
            id = enter(id) ? id + 1 : tree_[id].end;
            for (; !open_.empty() && tree_[open_.back().id].end <= id; open_.pop_back())
                leave(open_.back());
        }
        flush();
        return std::move(passages_);
    }

private:
    struct Opened {
        NodeId id;
        std::string_view after;
    };
    struct List {
        bool numbered;
        long next;
        long step;
    };

    /// False if the node's content is not to be walked.
    bool enter(NodeId id) {
        const Node& node = tree_[id];
        if (looks_[id].hidden)
            return false;
        if (const std::string_view text = node.isText() ? node.text : substituteText(tree_, id);
            node.isText() || !text.empty()) {
            write(text, id);
            return false;
        }
        if (node.name == "br") {
            breakLine();
            return false;
        }
        if ((heading_ != 0 || code_ != 0) && isControl(node) &&
            looks_[id].letters < looks_[code_ != 0 ? code_ : heading_].letters) {
            controls_.push_back(whole(id, BlockKind::Furniture));
            return false;
        }
        const int level = headingLevel(node);
        // One `pre` may hold the same example in several languages.
        const bool nextExample = code_ != 0 && node.attribute("class").find("language-") != std::string_view::npos;
        if (node.traits.block || level > 0 || nextExample)
            endBlock();
        if (heading_ == 0 && code_ == 0) {
            if (takeTablePart(id))
                return false;
            if (level > 0 && looks_[id].letters <= longestHeading)
                heading_ = id;
            else if (node.name == "pre" || node.name == "listing")
                code_ = id;
        }
        if (isList(node))
            openList(id);
        else if (node.name == "li")
            openItem(node);
        const auto [before, after] = marksAround(tree_, id, current_.text);
        write(before, id);
        open_.push_back({id, after});
        return true;
    }

    void leave(const Opened& opened) {
        const Node& node = tree_[opened.id];
        write(opened.after, opened.id);
        if (opened.id != 0 && (opened.id == heading_ || opened.id == code_)) {
            flush();
            heading_ = code_ = 0;
        } else if (node.traits.block) {
            endBlock();
        }
        if (isList(node))
            lists_.pop_back();
        else if (node.name == "li")
            marker_.clear();
    }

    static bool isList(const Node& node) { return node.traits.block && isOneOf(node.name, "ul ol menu dir"); }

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
        if (tree_[id].name == "tr" && isHangingParagraph(tree_, looks_, id)) {
            passages_.push_back(whole(id, BlockKind::Paragraph));
            return true;
        }
        auto rows = tree_[id].name == "table" ? dataRows(tree_, looks_, id) : DocumentBuilder::Rows{};
        if (rows.empty())
            return false;
        for (const NodeId child : tree_.children(id))
            if (tree_[child].name == "caption" && looks_[child].letters > 0)
                passages_.push_back(whole(child, BlockKind::Paragraph));
        passages_.push_back(whole(id, BlockKind::Table));
        passages_.back().rows = std::move(rows);
        return true;
    }

    Passage whole(NodeId id, BlockKind kind) const {
        Passage passage{.kind = kind, .node = id, .letters = looks_[id].letters};
        passage.furniture = kind == BlockKind::Furniture;
        if (kind != BlockKind::Table)
            passage.text = lineOf(tree_, looks_, id);
        for (NodeId at = id; at < tree_[id].end; ++at) {
            const std::size_t letters = tree_[at].isText() ? looks_[at].letters : 0;
            passage.linkLetters += looks_[at].link ? letters : 0;
            passage.boldLetters += looks_[at].bold ? letters : 0;
        }
        return passage;
    }

    void write(std::string_view text, NodeId id) {
        std::string& line = current_.text;
        if (code_ != 0)
            line += text;
        else
            for (const char c : text) {
                if (c == '\n' && looks_[id].keepsLines)
                    breakLine();
                else if (c != ' ' && c != '\n' && c != '\t' && c != '\r' && c != '\f')
                    line += c;
                else if (!line.empty() && line.back() != ' ' && line.back() != '\n')
                    line += ' ';
            }
        const std::size_t letters = tree_[id].isText() ? looks_[id].letters : lettersIn(text);
        if (letters == 0 || line.empty())
            return;
        const NodeId element = tree_[id].isText() ? tree_[id].parent : id;
        current_.node = current_.letters == 0 ? element : tree_.commonAncestor(current_.node, element);
        current_.letters += letters;
        current_.linkLetters += looks_[id].link ? letters : 0;
        current_.boldLetters += looks_[id].bold ? letters : 0;
    }

    /// Two breaks in a row end a paragraph.
    void breakLine() {
        std::string& line = current_.text;
        if (code_ == 0 && line.ends_with(' '))
            line.pop_back();
        if (code_ == 0 && line.ends_with('\n'))
            endBlock();
        else if (code_ != 0 || !line.empty())
            line += '\n';
    }

    void endBlock() {
        if (heading_ == 0 && code_ == 0)
            flush();
        else if (!current_.text.empty() && !current_.text.ends_with('\n'))
            current_.text += '\n';
    }

    void flush() {
        Passage passage = std::exchange(current_, {});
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
        if (!trimmed(passage.text).empty()) {
            passage.letters = std::max<std::size_t>(passage.letters, 1);
            passages_.push_back(std::move(passage));
            marker_.clear();
        }
        std::move(controls_.begin(), controls_.end(), std::back_inserter(passages_));
        controls_.clear();
    }

    /// A heading with more letters was left open by mistake, and holds the text under it.
    static constexpr std::size_t longestHeading = 400;

    const Tree& tree_;
    const std::vector<Look>& looks_;
    std::vector<Opened> open_;
    std::vector<List> lists_;
    std::string marker_; ///< of the item whose first text is still to come
    NodeId heading_ = 0;
    NodeId code_ = 0;
    Passage current_;
    std::vector<Passage> controls_; ///< buttons inside the current heading or code, which follow it
    std::vector<Passage> passages_;
};

} // namespace

std::vector<Passage> passagesOf(const Tree& tree, const std::vector<Look>& looks, const Work& work) {
    return Flow(tree, looks).run(work);
}

} // namespace chunkscope::html
