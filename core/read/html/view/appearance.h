#pragma once

#include "core/read/html/parsing/tree.h"
#include "core/read/html/view/style_sheet.h"

#include <cstdint>
#include <vector>

namespace chunkscope::html {

enum class Visibility : std::uint8_t {
    Shown,
    /// Text that is invisible, or no part of the flow, as a print page's number is. It is kept as furniture.
    Aside,
    /// No text of the page at all, such as its `head`.
    Absent,
};

/// What a person sees of a node, as far as the page's markup and its simple style rules tell.
struct Look {
    // Of the node, or of an element around it:
    Visibility visibility : 2 = Visibility::Shown;
    bool link : 1 = false;
    bool bold : 1 = false;
    bool struck : 1 = false;
    bool keepsLines : 1 = false; ///< its line ends are shown
    bool inCode : 1 = false;
    bool inSymbolFont : 1 = false;

    /// Of the element itself.
    Baseline baseline : 2 = Baseline::Normal;

    // Of all that it shows:
    bool holdsTable : 1 = false;
    bool holdsHeading : 1 = false;
    bool holdsCode : 1 = false;
    std::uint8_t blocks : 2 = 0; ///< 2 stands for any more
    std::uint32_t letters = 0;

    bool isShown() const { return visibility == Visibility::Shown; }
};

/// A parsed page together with how each of its nodes looks.
class View {
public:
    /// `linkedStyles` is the text of the style sheets that the page links to, where the caller has them. A page that
    /// hides nearly everything until a script has run is taken as shown.
    View(const Tree& tree, std::optional<std::string_view> linkedStyles, const Work& work);

    const Tree& tree() const { return tree_; }
    const Look& operator[](NodeId id) const { return looks_[id]; }

    /// The font that a node is set in; empty if the page names none.
    std::string_view fontOf(NodeId id) const;

private:
    void computeLooks(bool honourHiding, const Work& work);
    void sumUp();
    Style styleOf(const Node& node) const;

    const Tree& tree_;
    StyleSheet sheet_;
    /// No script and no unread style sheet can change what the markup says.
    bool isSelfContained_;
    std::vector<Look> looks_;
};

/// For a loop over the nodes or rows of a page, which can be millions: checks at each step whether to stop, and reports
/// progress now and then.
inline void reportStep(const Work& work, std::string_view activity, std::size_t step, std::size_t steps) {
    constexpr std::size_t stepsPerReport = 16384;
    if (step % stepsPerReport == stepsPerReport - 1)
        work.report(activity, static_cast<double>(step) / static_cast<double>(steps));
    else
        work.throwIfStopped();
}

/// The amount of text: characters that are not white space, those of the dense Asian scripts counting double.
std::size_t lettersIn(std::string_view text);

} // namespace chunkscope::html
