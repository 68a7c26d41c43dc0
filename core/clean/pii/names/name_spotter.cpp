#include "core/clean/pii/names/name_spotter.h"

#include "core/clean/pii/names/labels.h"
#include "core/clean/pii/names/lexicon.h"
#include "core/clean/word_list.h"
#include "core/text/lines.h"
#include "core/text/scanning.h"

#include <algorithm>

namespace chunkscope::cleaning {

namespace {

constexpr auto none = std::string_view::npos;
/// Separates a name from a heading with capitals on every word.
constexpr std::size_t mostNameWords = 4;
/// A run of capitalised words is cut here, so that a text of nothing else stays linear.
constexpr std::size_t longestRun = 12;
/// So many words of a speech are searched for an "I" or a "you".
constexpr std::size_t speechWords = 12;

bool has(const Word& word, Role role) {
    return hasRole(word.lower, role);
}

bool isGiven(const Word& word) {
    return hasRole(std::string_view(word.lower).substr(0, word.lower.find('-')), Role::GivenName);
}

bool isOneSpace(std::string_view gap) {
    // Justified and indented text has more than one, until `whitespace` has run.
    return gap == " " || gap == "  " || gap == "\u00A0" ||
           (countLineEnds(gap) == 1 && gap.find_first_not_of(" \r\n") == none);
}

/// "PyTorch" and "OpenAPI" are products; "McCoy" and "DeWitt" are not.
bool hasInnerCapital(const Word& word) {
    const std::size_t second = skipWhile(word.written, decodeAt(word.written, 0).size, isLower);
    return isUpper(pointAt(word.written, second)) &&
           !isListed(word.written.substr(0, second), " Mc Mac De Di Da Du La Le Van Fitz ");
}

} // namespace

bool areJoined(const Word& first, const Word& second) {
    return isOneSpace(second.gap) || (first.shape == Shape::Initial && second.gap.starts_with('.') &&
                                      (second.gap.size() == 1 || isOneSpace(second.gap.substr(1))));
}

const WordList* NameSpotter::list() {
    if (!list_)
        list_ = wordListFor(pass_, "fewer names were found and masked");
    return *list_;
}

bool NameSpotter::isCommon(const Word& word) {
    if (has(word, Role::Function))
        return true;
    if (list() == nullptr)
        return !isGiven(word);
    // German capitalises every noun, so its list cannot tell them from names.
    if (pass_.notes.language.starts_with("de"))
        return !isGiven(word) && list()->has(word.written);
    return list()->has(word.lower);
}

bool NameSpotter::isDistinctive(const Word& word) {
    return word.shape == Shape::Capitalised && !has(word, Role::Place) && !has(word, Role::Title) &&
           !hasInnerCapital(word) && !isCommon(word);
}

bool NameSpotter::isNamelike(const Word& word) {
    return (word.shape == Shape::Capitalised && isGiven(word)) || isDistinctive(word);
}

bool NameSpotter::knowsProperNames() {
    return list() != nullptr && !pass_.notes.language.starts_with("de");
}

bool NameSpotter::isProperName(const Word& word) {
    return knowsProperNames() && !has(word, Role::Function) && list()->hasProperName(word.lower);
}

bool NameSpotter::couldBeName(std::span<const Word> words) {
    const auto isFull = [&](const Word& word) {
        return isGiven(word) || (word.lower.size() > 1 && isLetter(pointAt(word.lower, 0)) &&
                                 std::ranges::none_of(word.lower, isAsciiDigit) && !isMask(word) &&
                                 !has(word, Role::Thing) && (!isCommon(word) || isProperName(word)));
    };
    const auto fits = [&](const Word& word) {
        return word.gap != "@" &&
               (word.shape == Shape::Initial || has(word, Role::Particle) || has(word, Role::Title) || isFull(word));
    };
    return std::ranges::all_of(words, fits) &&
           std::ranges::any_of(words, [&](const Word& word) { return isFull(word) && !has(word, Role::Place); });
}

const Word& NameSpotter::at(std::size_t index) const {
    static const Word outside;
    return index < words_.size() ? words_[index] : outside;
}

bool NameSpotter::opensLine(std::size_t index) const {
    return index == 0 || at(index).gap.find('\n') != none;
}

bool NameSpotter::opensSentence(std::size_t index) const {
    return index == 0 || at(index).gap.find_first_of(".!?:\"|") != none || at(index).gap.ends_with("“");
}

bool NameSpotter::followsTitle(std::size_t index) const {
    const Word& title = at(index - 1);
    const std::string_view gap = at(index).gap;
    const bool isShortened =
        gap.starts_with('.') && title.lower.size() <= 4 && title.lower != "miss" && title.lower != "sir";
    // "5 ms", "MS Word" and "you will miss London" have no titles, and "12 Oak Dr." is a street.
    const bool isWritten = title.shape == Shape::Capitalised || isListed(title.lower, " mr mrs ");
    return has(title, Role::Title) && isWritten &&
           (isShortened ? gap.size() == 1 || isOneSpace(gap.substr(1)) : isOneSpace(gap));
}

/// "My name is", "Surname:".
bool NameSpotter::followsNameLabel(std::size_t index) const {
    const bool afterVerb = isListed(at(index - 1).lower, " is was s ist ") && isOneSpace(at(index).gap);
    const std::size_t label = index - (afterVerb ? 2 : 1);
    if (!isListed(at(label).lower, " name surname forename firstname lastname vorname nachname ") ||
        (!afterVerb && !at(index).gap.starts_with(':')))
        return false;
    const bool standsAlone =
        !afterVerb && (opensLine(label) || !isOneSpace(at(label).gap)) && at(label).shape != Shape::Other;
    return standsAlone ||
           isListed(at(label - 1).lower, " my his her your their whose mein first last full middle maiden"
                                         " given family patient customer employee s ");
}

/// "Patient: Hunter Green", or the same in two cells of a row.
bool NameSpotter::fillsField(Span run) {
    const std::string_view gap = at(run.start).gap;
    if (run.start == 0 || (gap != ": " && gap != " | ") || at(run.end).gap.starts_with(':'))
        return false;
    const std::size_t start = run.start > 1 && isOneSpace(at(run.start - 1).gap) ? run.start - 2 : run.start - 1;
    const NameLabel label = nameLabelOf(words_.subspan(start, run.start - start));
    if (label == NameLabel::Certain && gap == ": ")
        return true;
    // In a row of headers such as "Patient | Ward | Bed", one word is the next header.
    const bool isPair = opensLine(start) && (run.end == words_.size() || opensLine(run.end));
    return label >= NameLabel::Person && (run.size() > 1 || (label == NameLabel::Certain && isPair)) &&
           couldBeName(words_.subspan(run.start, run.size()));
}

/// Ada Obi <ada@example.org>.
bool NameSpotter::ownsMailbox(Span run) const {
    if (at(run.end).gap == " <" || at(run.end).gap == "\" <")
        for (std::size_t index = run.end + 1; index <= run.end + mostNameWords; ++index)
            if (at(index).gap == "@")
                return true;
    return false;
}

std::size_t NameSpotter::runEnd(std::size_t start) const {
    const auto fits = [&](std::size_t index) {
        const Word& word = at(index);
        const bool isInitial =
            word.shape == Shape::Initial && (!has(word, Role::Function) || at(index + 1).gap.starts_with('.'));
        return isInitial || (word.shape == Shape::Capitalised && !has(word, Role::Function) && !has(word, Role::Title));
    };
    // Only a wrapped line goes on with the same name. One that starts with the run is an address or a list.
    const auto follows = [&](std::size_t index) {
        return areJoined(at(index - 1), at(index)) && !(opensLine(index) && opensLine(start));
    };
    const bool opensWithVerb = isListed(at(start).written, " Will May ") && !opensSentence(start);
    if (!fits(start) && !opensWithVerb)
        return start;
    std::size_t end = start + 1;
    for (std::size_t next = end; next < start + longestRun && follows(next); ++next) {
        if (fits(next))
            end = next + 1;
        else if (!has(at(next), Role::Particle))
            break;
    }
    while (end > start + 1 && at(end - 1).shape == Shape::Initial && at(end - 2).shape == Shape::Initial)
        --end;
    return end;
}

bool NameSpotter::isSpeaker(Span run) const {
    const Word& first = at(run.end);
    if (!opensLine(run.start) || !first.gap.starts_with(": "))
        return false;
    for (std::size_t index = run.end; index < std::min(run.end + speechWords, words_.size()) && !opensLine(index);
         ++index)
        if (isListed(at(index).lower, " i i'm i’m me my you we what why how yes no ") ||
            at(index + 1).gap.find_first_of("?!") != none)
            return true;
    return false;
}

bool NameSpotter::actsAsPerson(Span run) const {
    const Word& before = at(run.start - 1);
    const Word& after = at(run.end);
    const std::string_view gap = at(run.start).gap;
    const bool isClose = isOneSpace(gap) || gap == ", " || gap == ": " || gap == ",\n";
    if (isClose && (has(before, Role::Person) || (has(before, Role::Act) && isOneSpace(gap) && before.lower != "who")))
        return true;
    if (isOneSpace(gap) && isListed(before.lower, " me him her ") &&
        isListed(at(run.start - 2).lower, " call calls called "))
        return true;
    if (isOneSpace(gap) && isListed(before.lower, " with to ") &&
        isListed(at(run.start - 2).lower, " speak spoke spoken talk talked talking meeting met married dinner lunch "))
        return true;
    if ((isOneSpace(after.gap) || after.gap == ", ") && has(after, Role::Act))
        return true;
    if (ownsMailbox(run))
        return true;
    const Word& third = at(run.end + 1);
    if ((after.lower == "s" && has(third, Role::Person)) || (after.lower == "was" && third.lower == "born") ||
        (after.lower == "and" && isListed(third.lower, " i his her ")))
        return true;
    const bool isAddressed = opensSentence(run.start) && after.gap == ", " &&
                             isListed(after.lower, " can could would please you do did are ");
    return isAddressed || isSpeaker(run);
}

std::optional<Span> NameSpotter::nameByShape(Span run) {
    const auto words = words_.subspan(run.start, run.size());
    const auto count = [&](const auto& test) {
        return static_cast<std::size_t>(std::count_if(words.begin(), words.end(), test));
    };
    const std::size_t initials = count([](const Word& word) { return word.shape == Shape::Initial; });
    const std::size_t full = count([](const Word& word) { return word.shape == Shape::Capitalised; });
    if (full == 0 || full > mostNameWords)
        return std::nullopt;
    const Word& first = words.front();
    const Word& last = words.back();
    const bool afterLocative = has(at(run.start - 1), Role::Locative) && isOneSpace(first.gap);
    const bool afterArticle = afterLocative && isListed(at(run.start - 1).lower, " the a an ");

    if (isGiven(first) && run.size() > 1 && !afterArticle &&
        (!isCommon(first) || !opensSentence(run.start) || isNamelike(last) || isProperName(last)))
        return run;
    if (isGiven(first) && run.size() == 1 && !afterArticle && !has(first, Role::Place) &&
        (!isCommon(first) || (!opensSentence(run.start) && !afterLocative)))
        return run;
    if (initials > 0 && last.shape == Shape::Capitalised && !afterArticle) {
        const bool isDotted = last.gap.starts_with('.');
        if (full > 1 ? isNamelike(first) && (isDotted || isNamelike(last)) : isDotted && isDistinctive(last))
            return run;
    }
    const std::size_t distinctive = count([&](const Word& word) { return isNamelike(word); });
    const bool hasSurname = isDistinctive(last) && endsLikeSurname(last.lower);
    if (distinctive == full && !afterLocative && (full > 1 || hasSurname))
        return run;
    if (distinctive > 0 && !afterArticle && (actsAsPerson(run) || (full == 2 && hasSurname && !afterLocative)))
        return run;
    return std::nullopt;
}

std::optional<Span> NameSpotter::nameIn(Span run) {
    const auto isThing = [&](const Word& word) { return has(word, Role::Thing); };
    const bool isField = fillsField(run);
    if ((isField || followsTitle(run.start) || followsNameLabel(run.start)) && run.size() <= mostNameWords) {
        const Word& first = at(run.start);
        const bool isRole = has(first, Role::Person) && run.size() == 1;
        const auto words = words_.subspan(run.start, run.size());
        // "Name: Blue Widget" heads a product, where "Mr Blue" is a man.
        const bool isVouched =
            isField || followsTitle(run.start) || !first.gap.starts_with(':') ||
            std::any_of(words.begin(), words.end(), [&](const Word& word) { return isNamelike(word); });
        if (!isRole && isVouched && (run.size() == 1 || !isThing(words.back())))
            return run;
    }
    if (const Word& next = at(run.end); isThing(next) &&
                                        (next.gap == " " || (next.gap == ", " && next.lower.size() <= 3)) &&
                                        (next.shape != Shape::Other || isListed(next.lower, " street st road avenue ")))
        return std::nullopt;

    // Words before the name, as in "Yesterday Chief Engineer Ada Obi", are capitalised for other reasons.
    const std::size_t wholeStart = run.start;
    while (run.size() > 1 && at(run.start).shape != Shape::Initial && !isNamelike(at(run.start)) &&
           !isListed(at(run.start).written, " Will May "))
        ++run.start;
    const auto words = words_.subspan(run.start, run.size());
    if (std::any_of(words.begin(), words.end(), isThing) || (run.start > wholeStart && isThing(at(run.start - 1))))
        return std::nullopt;
    // So are those after it, as in "Ada Obi Wins Again".
    while (run.size() > 2 && at(run.end - 2).shape == Shape::Capitalised && !isNamelike(at(run.end - 1)))
        --run.end;
    return nameByShape(run);
}

/// Names in lower case or in capitals need more evidence: a label, or a first name before a word that is no word.
std::size_t NameSpotter::uncapitalisedNameSize(std::size_t start) {
    const Word& first = at(start);
    const auto isOdd = [&](const Word& word) {
        return word.shape == first.shape && word.lower.size() > 2 && isLetterOrMark(pointAt(word.lower, 0)) &&
               std::none_of(word.lower.begin(), word.lower.end(), isAsciiDigit) && !has(word, Role::Place) &&
               !isCommon(word);
    };
    const bool isAnnounced = followsTitle(start) || (followsNameLabel(start) && !first.gap.starts_with(':'));
    if (!(isAnnounced || isGiven(first)) || !isOdd(first))
        return 0;
    std::size_t last = start + 1;
    if (at(last).lower.size() == 1 && areJoined(first, at(last)) && !has(at(last), Role::Function))
        ++last;
    if ((at(last).gap == " " || (last > start + 1 && at(last).gap == ". ")) && isOdd(at(last)))
        return last + 1 - start;
    return isAnnounced || (first.shape == Shape::Other && isOneSpace(first.gap) && first.lower.size() > 3 &&
                           actsAsPerson({start, start + 1}))
               ? 1
               : 0;
}

std::vector<SpottedName> NameSpotter::spot(std::span<const Word> paragraph) {
    words_ = paragraph;
    std::vector<Span> runs;
    std::vector<std::optional<Span>> names;
    for (std::size_t start = 0; start < words_.size();) {
        Span run{start, runEnd(start)};
        if (!run.empty()) {
            names.push_back(nameIn(run));
            runs.push_back(run);
        } else if (run.end += uncapitalisedNameSize(start); !run.empty()) {
            names.emplace_back(run);
            runs.push_back(run);
        }
        start = std::max(run.end, start + 1);
    }

    // In "Obi, Lindqvist and Tanaka" one known name vouches for its neighbours.
    const auto extend = [&](std::size_t from, std::size_t to) {
        const Span left = runs[std::min(from, to)];
        const Span right = runs[std::max(from, to)];
        const std::string_view gap = at(right.start).gap;
        const bool byWord = right.start == left.end + 1 && isListed(at(left.end).lower, " and or ") && isOneSpace(gap);
        const bool goesOn = at(right.end).gap == ", " || isListed(at(right.end).lower, " and or ");
        const bool bySign = right.start == left.end && (gap == " & " || (gap == ", " && goesOn));
        const Span run = runs[to];
        const bool afterLocative = has(at(run.start - 1), Role::Locative);
        if (names[from] && !names[to] && (byWord || bySign) && !afterLocative && run.size() <= 2 &&
            isNamelike(at(run.start)) && !has(at(run.end - 1), Role::Thing))
            names[to] = run;
    };
    for (std::size_t index = 1; index < runs.size(); ++index)
        extend(index - 1, index);
    for (std::size_t index = runs.size(); index > 1; --index)
        extend(index - 1, index - 2);

    std::vector<SpottedName> found;
    for (const auto& name : names)
        if (name)
            found.push_back({*name, followsTitle(name->start) || followsNameLabel(name->start) || fillsField(*name) ||
                                        ownsMailbox(*name)});
    return found;
}

} // namespace chunkscope::cleaning
