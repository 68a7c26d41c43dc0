#include "core/read/markup/markdown/skeleton.h"

#include "core/base/utf8.h"
#include "core/text/pattern.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace chunkscope::markdown {

namespace {

/// The parser pads every row to the header's width, so it sees no more cells than this.
constexpr std::size_t mostCells = 4;
/// A formula or a tag that is not closed within this many lines was not meant as one.
constexpr std::size_t mostLinesOfFormula = 100;
constexpr std::size_t mostLinesOfTag = 40;

/// The indentation and the marks of quotes and lists with which a line starts.
std::string_view containerMarks(std::string_view line) {
    return line.substr(0, line.find_first_not_of(" \t>-+*.)0123456789"));
}

std::string skeletonOf(std::string_view line, std::size_t maxNesting) {
    const std::string_view marks = containerMarks(line);
    if (marks.size() > maxNesting) {
        std::size_t depth = 0;
        for (std::size_t at = 0; at < marks.size(); ++at)
            depth += marks[at] == '>' || (at > 0 && marks[at] == ' ' && std::strchr("-+*.)", marks[at - 1])) ? 1 : 0;
        if (depth > maxNesting)
            throw nestingError(maxNesting);
    }

    const std::string_view rest = line.substr(marks.size());
    const bool mayEndHtml = rest.find('>') != std::string_view::npos;
    if (!rest.empty() && !mayEndHtml && rest.find('|') == std::string_view::npos &&
        std::string_view("#`~<=_:").find(rest[0]) == std::string_view::npos)
        return std::string(marks) + 'a';

    std::string skeleton(line);
    std::size_t cells = 0;
    for (std::size_t at = marks.size(); at < skeleton.size(); ++at) {
        char& c = skeleton[at];
        const bool endsCell = c == '|' && at > 0 && line[at - 1] != '\\' &&
                              (at > marks.size() || marks.find_first_not_of(" \t>") != std::string_view::npos);
        if (c == '[' || c == ']' || c == '*' || (endsCell && ++cells >= mostCells && mayEndHtml))
            c = 'a';
        else if (endsCell && cells >= mostCells)
            skeleton.resize(at);
    }
    return skeleton;
}

/// What would close the display formula that a line opens and leaves open; empty if it opens none.
std::string_view formulaCloser(std::string_view content) {
    const bool atOneEnd = content.starts_with("$$") || content.ends_with("$$");
    if (atOneEnd && content.find("$$") == content.rfind("$$"))
        return "$$";
    if (content.starts_with("\\[") && content.find("\\]") == std::string_view::npos)
        return "\\]";
    return content.starts_with("\\begin{") && content.find("\\end{") == std::string_view::npos ? "\\end{" : "";
}

} // namespace

Error nestingError(std::size_t limit) {
    return limitError("The nesting of quotes and lists", limit, "levels", "max-nesting");
}

std::string Skeleton::line(std::size_t index) {
    if (index < hiddenEnd_)
        return {};
    const std::string_view line = withoutComponentIndent(lineAt(index));
    if (index < formulaEnd_)
        return std::string(line.substr(0, line.find_first_not_of(" \t>"))) + 'a';
    const std::string_view content = trimmed(line.substr(containerMarks(line).size()));
    if (!content.empty() && !followFence(content)) {
        if (const std::size_t end = componentTagsEnd(index); end > index) {
            hiddenEnd_ = end;
            afterComponentTag_ = true;
            return {};
        }
        hiddenEnd_ = statementEnd(index);
        if (hiddenEnd_ > index)
            return {};
        formulaEnd_ = formulaEnd(index, content);
    }
    return skeletonOf(line, maxNesting_);
}

/// Whether the line opens, continues or closes fenced code.
bool Skeleton::followFence(std::string_view content) {
    const std::string_view marks = content.substr(0, content.find_first_not_of(content[0]));
    if (!fence_.empty()) {
        if (marks == content && marks.starts_with(fence_))
            fence_ = {};
        return true;
    }
    if (marks.starts_with("~~~") ||
        (marks.starts_with("```") && content.find('`', marks.size()) == std::string_view::npos))
        fence_ = marks;
    return !fence_.empty();
}

std::size_t Skeleton::formulaEnd(std::size_t index, std::string_view content) const {
    const std::string_view closer = formulaCloser(content);
    if (closer.empty())
        return 0;
    // `$$` also ends shell commands and prices, so only one that stands alone may be followed by blank lines.
    const bool standsAlone = content == "$$" || content == "\\[";
    std::size_t environments = 1;
    for (std::size_t next = index + 1; next < std::min(lines_.size(), index + mostLinesOfFormula); ++next) {
        const std::string_view line = trimmed(lineAt(next));
        if (closer == "\\end{" && line.find("\\begin{") != std::string_view::npos)
            ++environments;
        if (line.find(closer) != std::string_view::npos && --environments == 0)
            return next + 1;
        if ((line.empty() && !standsAlone) || line.starts_with("```") || line.starts_with("# ") ||
            line.starts_with("##"))
            break;
    }
    return 0;
}

/// The line after the tags that fill this line, and maybe the next ones; 0 if it holds more than components' tags.
std::size_t Skeleton::componentTagsEnd(std::size_t index) const {
    static const Pattern component(R"(\A</?[A-Z][A-Z]?[a-z])");
    static const Pattern container(R"(\A</?(?:div|section|aside|details|summary|figure|center)?[\s>])");
    static const Pattern onlyTags(
        R"(\A(?:\s*+<(?:[^<>"'{}]++|"[^"]*+"|'[^']*+'|(\{(?:[^{}]++|(?1))*+\}))*+>)++\s*+\z)");
    constexpr std::size_t longestTags = 4000;
    const std::string_view line = trimmed(lineAt(index));
    if (!line.starts_with('<') || !(component.find(line) || (isMdx_ && container.find(line))))
        return 0;
    for (std::size_t last = index; last < std::min(lines_.size(), index + mostLinesOfTag); ++last) {
        const std::string_view tags = Span{lines_[index].start, lines_[last].end}.of(text_);
        if (tags.size() > longestTags)
            break;
        if (trimmed(tags).ends_with('>') && onlyTags.find(tags))
            return last + 1;
    }
    return 0;
}

/// The line after the JavaScript of an MDX file that starts on this line and runs to a blank one; else 0.
std::size_t Skeleton::statementEnd(std::size_t index) const {
    const bool opensBlock = index == 0 || trimmed(lineAt(index - 1)).empty() || lineAt(index - 1) == "---";
    if (!isMdx_ || !opensBlock || !(lineAt(index).starts_with("import ") || lineAt(index).starts_with("export ")))
        return 0;
    while (index < lines_.size() && !trimmed(lineAt(index)).empty())
        ++index;
    return index;
}

/// The first line after a component's tag shows how far its content is indented.
std::string_view Skeleton::withoutComponentIndent(std::string_view line) {
    const std::size_t indent = line.find_first_not_of(" \t");
    if (indent == std::string_view::npos)
        return line;
    if (std::exchange(afterComponentTag_, false) || (indent < componentIndent_ && fence_.empty()))
        componentIndent_ = indent;
    return line.substr(std::min(indent, componentIndent_));
}

} // namespace chunkscope::markdown
