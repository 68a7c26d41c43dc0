#include "core/read/html/parsing/tags.h"

#include "core/base/utf8.h"
#include "core/text/letters.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace chunkscope::html {

namespace {

constexpr std::string_view blanks = " \t\n\r\f";
constexpr std::string_view nameEnds = " \t\n\r\f/>";

std::unordered_map<std::string_view, TagTraits> traitTable() {
    std::unordered_map<std::string_view, TagTraits> table;
    const auto give = [&](std::string_view names, auto... traits) {
        forEachWord(names, [&](std::string_view name) { ((table[name].*traits = true), ...); });
    };
    using T = TagTraits;
    give("area base basefont bgsound br col embed frame hr image img input keygen link meta param source track wbr",
         &T::isVoid);
    give("script style title textarea xmp iframe noembed", &T::rawText);
    give("a b big code em font i nobr s small strike strong tt u", &T::formatting);
    give("address article aside blockquote center dd details dir div dl dt fieldset figcaption figure footer form "
         "header hgroup hr li listing main menu nav ol p pre section summary ul xmp",
         &T::special, &T::closesP, &T::block);
    give("h1 h2 h3 h4 h5 h6", &T::special, &T::closesP, &T::block, &T::heading);
    give("table caption colgroup tbody thead tfoot tr td th", &T::special, &T::tablePart, &T::block);
    give("applet caption marquee object select table td th", &T::special, &T::scope);
    give("button noscript", &T::special);
    give("body dialog legend noscript search select textarea", &T::block);
    return table;
}

/// Whether `opening` ("<" or "</") and a whole tag name stand at the offset.
bool isTagAt(std::string_view markup, std::size_t at, std::string_view opening, std::string_view name) {
    const std::size_t end = at + opening.size() + name.size();
    return end < markup.size() && markup.substr(at).starts_with(opening) &&
           nameEnds.find(markup[end]) != std::string_view::npos &&
           asciiLower(markup.substr(at + opening.size(), name.size())) == name;
}

} // namespace

TagTraits traitsOf(std::string_view name) {
    static const auto table = traitTable();
    const auto found = table.find(name);
    return found == table.end() ? TagTraits{} : found->second;
}

bool isAmong(std::string_view word, std::string_view list) {
    if (word.empty())
        return false;
    for (std::size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' '))
            return true;
    }
    return false;
}

std::string_view Tag::attribute(std::string_view wanted) const {
    for (const Attribute& attribute : attributes)
        if (attribute.name == wanted)
            return attribute.value;
    return {};
}

std::string_view TagScanner::takeUntil(std::string_view stops) {
    const std::size_t start = at_;
    at_ = std::min(markup_.find_first_of(stops, at_), markup_.size());
    return markup_.substr(start, at_ - start);
}

void TagScanner::skip(std::string_view characters) {
    at_ = std::min(markup_.find_first_not_of(characters, at_), markup_.size());
}

void TagScanner::skipPast(std::string_view end) {
    const std::size_t found = markup_.find(end, at_);
    at_ = found == std::string_view::npos ? markup_.size() : found + end.size();
}

std::string_view TagScanner::text() {
    const std::size_t start = at_;
    for (at_ = markup_.find('<', at_); at_ < markup_.size() - 1; at_ = markup_.find('<', at_ + 1))
        if (const char next = markup_[at_ + 1]; isAsciiLetter(next) || next == '/' || next == '!' || next == '?')
            return markup_.substr(start, at_ - start);
    at_ = markup_.size();
    return markup_.substr(start);
}

Attribute TagScanner::attribute() {
    const std::size_t start = at_++;
    takeUntil(" \t\n\r\f/>=");
    Attribute result{asciiLower(markup_.substr(start, at_ - start))};
    result.written = markup_.substr(start, at_ - start);
    skip(blanks);
    if (atEnd() || markup_[at_] != '=')
        return result;
    ++at_;
    skip(blanks);
    if (!atEnd() && (markup_[at_] == '"' || markup_[at_] == '\'')) {
        const std::string_view quote = markup_.substr(at_++, 1);
        result.value = takeUntil(quote);
        skipPast(quote);
    } else {
        result.value = takeUntil(" \t\n\r\f>");
    }
    result.written = markup_.substr(start, at_ - start);
    return result;
}

std::optional<Tag> TagScanner::tag() {
    const std::string_view rest = markup_.substr(at_);
    if (rest.starts_with("<!--")) {
        at_ += 2;
        do
            skipPast(">");
        while (!atEnd() && !markup_.substr(0, at_).ends_with("-->") && !markup_.substr(0, at_).ends_with("--!>"));
        return std::nullopt;
    }
    Tag result;
    result.closing = rest.starts_with("</");
    const std::size_t nameStart = result.closing ? 2 : 1;
    if (rest.size() <= nameStart || !isAsciiLetter(rest[nameStart])) {
        skipPast(">");
        return std::nullopt;
    }
    at_ += nameStart;
    result.name = asciiLower(takeUntil(nameEnds));
    while (!atEnd()) {
        const std::size_t gap = at_;
        skip(" \t\n\r\f/");
        if (atEnd())
            break;
        if (markup_[at_] == '>') {
            result.selfClosing = at_ > gap && markup_[at_ - 1] == '/';
            ++at_;
            return result;
        }
        result.attributes.push_back(attribute());
    }
    return std::nullopt;
}

std::optional<std::string_view> TagScanner::characterData() {
    constexpr std::string_view opening = "<![CDATA[";
    if (!markup_.substr(at_).starts_with(opening))
        return std::nullopt;
    const std::size_t start = at_ + opening.size();
    const std::size_t end = std::min(markup_.find("]]>", start), markup_.size());
    at_ = std::min(end + 3, markup_.size());
    return markup_.substr(start, end - start);
}

std::string_view TagScanner::rawText(std::string_view name) {
    const std::size_t start = at_;
    // Inside a script's comment, a script that it writes takes the next end tag for itself.
    bool inComment = false;
    bool inWrittenScript = false;
    for (takeUntil("<>"); !atEnd(); ++at_, takeUntil("<>")) {
        if (isTagAt(markup_, at_, "</", name) && !std::exchange(inWrittenScript, false))
            break;
        if (name != "script")
            continue;
        if (markup_.substr(at_).starts_with("<!--"))
            inComment = true;
        else if (markup_.substr(0, at_ + 1).ends_with("-->"))
            inComment = inWrittenScript = false;
        else if (inComment && isTagAt(markup_, at_, "<", name))
            inWrittenScript = true;
    }
    const std::string_view content = markup_.substr(start, at_ - start);
    skipPast(">");
    return content;
}

} // namespace chunkscope::html
