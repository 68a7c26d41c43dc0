#include "core/clean/pii/names/labels.h"

#include "core/clean/pii/names/lexicon.h"
#include "core/text/scanning.h"

#include <algorithm>

namespace chunkscope::cleaning {

namespace {

constexpr std::string_view nameWords = " name names nom nombre nome naam namn ";
constexpr std::string_view wordsForAPart =
    " surname forename firstname lastname fullname givenname familyname vorname nachname prénom apellido apellidos"
    " cognome voornaam achternaam фамилия фио 氏名 姓名 ";
constexpr std::string_view parts = " first last middle maiden given family full legal complet completo ";
/// People who are never a firm.
constexpr std::string_view individuals =
    " patient employee student person pupil passenger guest candidate participant attendee resident child parent "
    "guardian"
    " spouse mother father doctor physician nurse teacher driver player cardholder ";
constexpr std::string_view otherPeople =
    " author customer client tenant landlord applicant manager supervisor member contact assignee reviewer approver"
    " recipient sender speaker witness beneficiary signatory salesperson representative rep staff editor ";

/// In lower case, without numbers and remarks in brackets. Characters of unspaced scripts are joined again.
std::vector<std::string> piecesOf(std::span<const Word> label) {
    std::vector<std::string> pieces;
    for (const Word& word : label) {
        if (!pieces.empty() && word.gap.ends_with('('))
            break;
        if (!pieces.empty() && word.gap.empty() && isUnspaced(pointAt(word.written, 0))) {
            pieces.back() += word.written;
            continue;
        }
        for (std::size_t start = 0;
             (start = skipWhile(word.written, start, std::not_fn(isLetter))) < word.written.size();) {
            const std::size_t end = skipWhile(word.written, skipWhile(word.written, start, isUpper),
                                              [](char32_t c) { return isLetterOrMark(c) && !isUpper(c); });
            pieces.push_back(lowerCase(Span{start, end}.of(word.written)));
            start = end;
        }
    }
    std::erase_if(pieces, [](const std::string& piece) { return isListed(piece, " s of the "); });
    return pieces;
}

bool isListedOrPlural(std::string_view word, std::string_view list) {
    return isListed(word, list) || (word.ends_with('s') && isListed(word.substr(0, word.size() - 1), list));
}

} // namespace

NameLabel nameLabelOf(std::span<const Word> label) {
    const std::vector<std::string> pieces = piecesOf(label);
    if (pieces.empty())
        return NameLabel::None;
    const std::string_view last = pieces.back();
    const std::string_view before = pieces.size() > 1 ? std::string_view(pieces[pieces.size() - 2]) : "";
    if (isListedOrPlural(last, wordsForAPart))
        return NameLabel::Certain;
    // "Patient name" and "Name of patient" are the same.
    const std::string_view whose = isListed(last, nameWords) ? before : isListed(before, nameWords) ? last : "";
    if (isListed(whose, parts) || isListedOrPlural(whose, individuals))
        return NameLabel::Certain;
    if (isListedOrPlural(whose, otherPeople) || isListedOrPlural(last, individuals) ||
        isListedOrPlural(last, otherPeople))
        return NameLabel::Person;
    return isListed(last, nameWords) || isListed(last, " owner user by to from who ") || hasRole(last, Role::Person)
               ? NameLabel::Possible
               : NameLabel::None;
}

} // namespace chunkscope::cleaning
