#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What the HTML standard says of each tag, and a scanner for the passes that come before the parser.
namespace chunkscope::html {

struct TagTraits {
    bool isVoid = false;     ///< has no content and no end tag
    bool rawText = false;    ///< its content is not markup
    bool formatting = false; ///< a parser opens it again after it was closed by implication
    bool special = false;    ///< the end tag of an inline element does not reach past it
    bool scope = false;      ///< only a table's end tags reach past it
    bool closesP = false;
    bool tablePart = false;
    bool heading = false;
    bool block = false; ///< is displayed on lines of its own
};

/// `name` is in lower case.
TagTraits traitsOf(std::string_view name);

/// Whether `word` is among the space-separated words of `list`.
bool isAmong(std::string_view word, std::string_view list);

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// Calls `visit(std::string_view)` with each word of a list that white space divides, such as a `class` attribute.
template <class Visit>
void forEachWord(std::string_view list, const Visit& visit) {
    constexpr std::string_view spaces = " \t\r\n\f";
    for (std::size_t at = list.find_first_not_of(spaces); at != std::string_view::npos;) {
        const std::size_t end = list.find_first_of(spaces, at);
        visit(list.substr(at, end - at));
        at = list.find_first_not_of(spaces, end);
    }
}

struct Attribute {
    std::string name;         ///< in lower case
    std::string_view value;   ///< with its character references as they are written
    std::string_view written; ///< the name, the sign and the value with its quotes
};

struct Tag {
    std::string name; ///< in lower case
    std::vector<Attribute> attributes;
    bool closing = false;
    bool selfClosing = false;

    std::string_view attribute(std::string_view wanted) const;
};

/// Divides markup in any ASCII-compatible encoding into text and tags, in linear time, passing over comments.
class TagScanner {
public:
    explicit TagScanner(std::string_view markup) : markup_(markup) {}

    bool atEnd() const { return at_ >= markup_.size(); }
    /// Where the next thing to be taken starts.
    std::size_t offset() const { return at_; }
    /// Takes the text up to the next tag or comment.
    std::string_view text();
    /// Takes the tag or comment that follows text(). A comment, or a tag that the file cuts off, gives nothing.
    std::optional<Tag> tag();
    /// Takes a CDATA section, if one follows text(), and gives its content.
    std::optional<std::string_view> characterData();
    /// Takes the content of the raw-text element that was just opened, and its end tag.
    std::string_view rawText(std::string_view name);

private:
    std::string_view takeUntil(std::string_view stops);
    void skip(std::string_view characters);
    void skipPast(std::string_view end);
    Attribute attribute();

    std::string_view markup_;
    std::size_t at_ = 0;
};

} // namespace chunkscope::html
