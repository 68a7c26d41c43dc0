#pragma once

#include "core/base/span.h"
#include "core/read/html/view/appearance.h"

#include <string>
#include <string_view>
#include <vector>

namespace chunkscope::html {

/// Writes the nodes of one block as a browser shows them: with white space collapsed, and with the marks of
/// inline_marks.h for what is struck out, hidden, raised, lowered or ticked.
class InlineText {
public:
    explicit InlineText(const View& view) : view_(view), tree_(view.tree()) {}

    /// Writes a node, or what stands before an element's content. True if that content is to be walked, after which
    /// `leave` must be called.
    bool enter(NodeId id);
    void leave();

    /// From now on, white space is kept as it is, or collapsed again.
    void keepSpaces(bool keep) { keepsSpaces_ = keep; }
    void addSpace();
    void addLineEnd();

    const std::string& text() const { return text_; }
    /// Gives the text and starts a new one, inside the same elements.
    std::string take();

private:
    struct Opened {
        std::string_view after;
        Baseline baseline = Baseline::Normal;
        std::size_t start = 0; ///< of its content in `text_`
    };

    /// Raised or lowered text that was written last. Word processors split such a stretch into several elements.
    struct Script {
        Span span;
        Baseline baseline = Baseline::Normal;
        std::string original;
    };

    void rewriteScript(const Opened& opened);
    void write(std::string_view words, NodeId id);
    void writeCollapsed(std::string_view words, bool keepsLines);
    bool isNoteMark(NodeId id) const;
    bool startsAnotherNumber(NodeId id) const;

    const View& view_;
    const Tree& tree_;
    std::string text_;
    std::vector<Opened> open_;
    Script lastScript_;
    bool keepsSpaces_ = false;
    bool endsInSourceLineEnd_ = false; ///< the space that ends the text stands for a line end of the markup
};

/// The text that stands for an element as a whole: the source of a formula, or the emoji of a picture. Mostly empty.
std::string_view substituteText(const Tree& tree, NodeId id);

/// "☒" or "☐" for a check box or a radio button; otherwise empty.
std::string_view boxOf(const Tree& tree, NodeId id);

/// All that a node shows, on one line.
std::string lineOf(const View& view, NodeId id);

/// The text of a node that is set aside, on one line.
std::string asideTextOf(const View& view, NodeId id);

} // namespace chunkscope::html
