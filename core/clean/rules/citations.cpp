#include "core/clean/lines.h"
#include "core/clean/pass.h"
#include "core/text/pattern.h"
#include "core/text/scanning.h"

namespace chunkscope::cleaning {

namespace {

/// Matches mathematics, which is passed over; numeric markers in group 1; authors with their years in group 2; and
/// in group 3 the year after authors who are part of the sentence.
const Pattern& markers() {
    static const Pattern pattern = [] {
        // PCRE2 copies a group for each counted repeat, so the parts are defined once and called.
        const std::string space = "(?&space)";
        const std::string pages =
            R"((?:[,:]\h?(?:pp?\.|ch\.|§)\h?\d{1,5}(?:[-–]\d{1,5})?|:\h?\d{1,4}(?:[-–]\d{1,4})?)?)";
        const std::string numeric =
            R"(\[[1-9]\d{0,2}(?:\h?[-–,;])" + space + R"(?[1-9]\d{0,2}){0,40})" + pages + R"(\])";
        const std::string notAuthors =
            "(?!(?:January|February|March|April|May|June|July|August|September|October|November|December|Jan|Feb|Mar|"
            "Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec|Spring|Summer|Autumn|Fall|Winter|Since|From|Until|In|Before|After|"
            "Born|Died|Founded|Established|Updated|Revised|Accessed|Published|Copyright|Version|Edition|Year|Fiscal|"
            R"(Act|Table|Figure|Room|Form|Page|Model|Section|Article|Windows|Office)\b))";
        const std::string author = "(?:(?:van|von|de|der|den|del|da|di|la|le)" + space + "){0,2}" + notAuthors +
                                   R"(\p{Lu}[\p{L}'’]{0,2}\p{Ll}[\p{L}\p{M}'’-]{0,30}+)";
        const std::string authors = "(?&author)(?:(?:,|,?" + space + "(?:and|&|und))?" + space +
                                    "(?&author)){0,5}(?:,?" + space + "et" + space + R"(al\.?)?)";
        const std::string year = R"((?:(?:1[6-9]|20)\d\d[a-z]?(?:,[a-z]\b){0,4}|in press|n\.d\.))";
        const std::string years = "(?&date)(?:[,;]" + space + "?(?&date)){0,9}" + pages;
        const std::string work =
            R"((?:(?:[Ss]ee(?: also)?|e\.g\.|cf\.),?)" + space + "){0,2}" + authors + ",?" + space + years;
        const std::string parts = R"((?(DEFINE)(?<space>\h|\h?\R\h{0,8})(?<numeric>)" + numeric + ")(?<author>" +
                                  author + ")(?<date>" + year + ")(?<work>" + work + "))";
        return Pattern(R"(\$\$[^$]{1,2000}+\$\$|(?<!\\)\$(?!\s)[^$\n]{1,300}+(?<!\s)\$(?!\d)|\\\([^\n]{1,300}?\\\))"
                       R"(|((?&numeric)(?:(?:[-–]|, ?)?(?&numeric)){0,20}))"
                       R"(|([(\[](?&work)(?:[;,](?&space)(?&work)){0,30}[)\]]))"
                       R"(|(?<=\bal\.)((?&space)\()" +
                       years + R"(\)))" + parts);
    }();
    return pattern;
}

/// Tells a marker from an index, an interval, a link and the label of an entry in the bibliography.
bool isCitation(std::string_view text, Span marker) {
    const char32_t touching = pointBefore(text, marker.start);
    if (isAlphanumeric(touching) && !isUnspaced(touching))
        return false;
    if (isOneOf(touching, U"]_([") || pointAt(text, marker.end) == '(')
        return false;
    const std::size_t end = skipBackWhile(text, marker.start, isBlank);
    const char32_t before = pointBefore(text, end);
    if (before == '\n' || before == '\r')
        return isOneOf(pointAt(text, marker.end), U".,;");
    if (before == 0 || isOneOf(before, U"=∈∉⊂⊆×+*/<>≤≥→|-:") ||
        isOneOf(pointAt(text, skipWhile(text, marker.end, isBlank)), U"=×→⊂⊆"))
        return false;
    const std::string word = lowerCase(Span{skipBackWhile(text, end, isLetterOrMark), end}.of(text));
    const bool isList = marker.of(text).find(',') != std::string_view::npos;
    return !isList ||
           !isListed(word, " interval range within between over on is array list vector shape size values returns ");
}

} // namespace

void citations(Pass& pass) {
    const std::string_view text = pass.text;
    InlineCode inlineCode(text);
    for (Matches matches(markers(), text, pass.work); matches.next();) {
        Span span = matches.span();
        const bool numeric = !matches.span(1).empty();
        const bool named = !matches.span(2).empty() || !matches.span(3).empty();
        const bool isLinkText = text[span.start] == '[' && pointAt(text, span.end) == '(';
        if (!(numeric ? isCitation(text, span) : named) || isLinkText || inlineCode.holds(span.start))
            continue;
        // The space before it goes too, unless a word follows at once. So does a line end inside a paragraph.
        const std::size_t wordsEnd = skipBackWhile(text, span.start, isSpace);
        if (!isAlphanumeric(pointAt(text, span.end)) && countLineEnds(Span{wordsEnd, span.start}.of(text)) < 2)
            span.start = std::max(wordsEnd, pass.edited());
        pass.propose(span, "", numeric ? "A numeric citation" : "An author-year citation");
    }
}

} // namespace chunkscope::cleaning
