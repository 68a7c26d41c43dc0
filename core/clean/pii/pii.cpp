#include "core/base/error.h"
#include "core/base/wording.h"
#include "core/clean/pass.h"
#include "core/clean/pii/figures.h"
#include "core/clean/pii/identifiers.h"
#include "core/clean/pii/json_fields.h"
#include "core/clean/pii/kinds.h"
#include "core/clean/pii/names/names.h"
#include "core/clean/pii/phones.h"
#include "core/clean/pii/plain_forms.h"
#include "core/text/scanning.h"

#include <algorithm>

namespace chunkscope::cleaning {

namespace {

/// Fewer digits recur by chance.
constexpr std::size_t fewestKnownDigits = 7;
/// The longest number that is looked for again, with the signs between its digits.
constexpr std::size_t longestKnownNumber = 40;

struct Find {
    Span span;
    const PiiKind* kind;
};

const PiiKind* kindNamed(std::string_view name) {
    const auto found =
        std::find_if(piiKinds.begin(), piiKinds.end(), [&](const PiiKind& kind) { return kind.name == name; });
    return found == piiKinds.end() ? nullptr : &*found;
}

std::vector<Span> findKind(std::string_view name, Pass& pass, const Surroundings& around,
                           const std::vector<Column>& columns) {
    if (name == "email")
        return findEmails(around);
    if (name == "iban")
        return findIbans(around);
    if (name == "card")
        return findCards(around);
    if (name == "ssn")
        return findSsns(around);
    if (name == "ip")
        return findIpAddresses(around);
    if (name == "phone")
        return findPhones(around, phoneRegion(pass.options.piiRegion));
    const auto plain = [](std::vector<std::string> names) {
        std::transform(names.begin(), names.end(), names.begin(), inPlainForms);
        return names;
    };
    return findNames(pass, around.text, columns, {plain(pass.options.maskNames), plain(pass.options.keepNames)});
}

/// Notes the numbers that may have been recognised only by the words around them.
void remember(std::string_view written, const PiiKind& kind, PersonalData& found) {
    if (kind.name == "ip") {
        found.numbers.emplace(written, kind.name);
    } else if (isListed(kind.name, " phone card ssn ")) {
        const std::size_t extension = skipWhile(written, 0, std::not_fn(isLetterOrMark));
        if (std::string digits = digitsOf(written.substr(0, extension)); digits.size() >= fewestKnownDigits)
            found.numbers.emplace(std::move(digits), kind.name);
    }
}

/// Finds those numbers again, however their digits are grouped.
void findAgain(const Pass& pass, std::string_view text, std::vector<Find>& finds) {
    const auto& numbers = pass.notes.found.numbers;
    const auto isDigitByte = [](std::uint8_t byte, std::uint8_t) { return isAsciiDigit(byte); };
    std::string digits;
    for (std::size_t start = 0; (start = findBytes(text, start, isDigitByte)) < text.size();
         start = skipWhile(text, start, isAsciiDigit)) {
        pass.work.throwIfStopped();
        digits.clear();
        for (std::size_t at = start; isAsciiDigit(pointAt(text, at));) {
            const Span written{start, skipWhile(text, at, isAsciiDigit)};
            if (written.size() > longestKnownNumber)
                break;
            digits += Span{at, written.end}.of(text);
            auto known = digits.size() >= fewestKnownDigits ? numbers.find(digits) : numbers.end();
            if (known == numbers.end() && at > start && pointBefore(text, start) != '.')
                known = numbers.find(written.of(text));
            if (known != numbers.end()) {
                const char32_t before = pointBefore(text, start);
                const bool opens = before == '+' || (before == '(' && written.of(text).find(')') < written.size());
                finds.push_back({{start - (opens ? 1 : 0), written.end}, kindNamed(known->second)});
            }
            int signs = 0;
            at =
                skipWhile(text, written.end, [&](char32_t c) { return ++signs <= 2 && isOneOf(c, U" \u00A0.-‑–/()"); });
        }
    }
}

} // namespace

void checkPii(const CleanOptions& options) {
    for (const std::string& name : options.piiKinds) {
        if (kindNamed(name) != nullptr)
            continue;
        std::vector<std::string> known(piiKinds.size());
        std::transform(piiKinds.begin(), piiKinds.end(), known.begin(), [](const PiiKind& kind) { return kind.name; });
        throw Error(ErrorCode::Option, "There is no kind of personal data \"" + validUtf8(name) + "\".",
                    "For --pii-kinds, choose from " + joined(known, ", ") + ".");
    }
    phoneRegion(options.piiRegion);
}

void pii(Pass& pass) {
    const std::vector<std::string>& chosen = pass.options.piiKinds;
    const PlainForms plain(pass.document);
    const std::string_view text = plain.document().text;
    std::vector<Column> columns = columnsOf(plain.document());
    std::ranges::move(jsonColumnsOf(text), std::back_inserter(columns));
    const std::string region = phoneRegion(pass.options.piiRegion);
    const auto holdsPersonalNumber = [&](std::string_view sample) {
        const std::vector<Column> none;
        const Surroundings alone(sample, none, pass.work);
        return !findCards(alone).empty() || !findSsns(alone).empty() || !findPhones(alone, region).empty();
    };
    const std::optional<std::string> searched = withoutFigures(text, columns, holdsPersonalNumber, pass.work);
    const Surroundings around(searched ? *searched : text, columns, pass.work);

    std::vector<Find> finds;
    for (const PiiKind& kind : piiKinds) {
        if (std::count(chosen.begin(), chosen.end(), kind.name) == 0)
            continue;
        for (const Span span : findKind(kind.name, pass, around, columns)) {
            finds.push_back({span, &kind});
            remember(span.of(text), kind, pass.notes.found);
        }
    }
    if (!pass.notes.found.numbers.empty())
        findAgain(pass, text, finds);
    std::stable_sort(finds.begin(), finds.end(),
                     [](const Find& a, const Find& b) { return a.span.start < b.span.start; });

    for (auto next = finds.begin(); next != finds.end();) {
        // Finds that overlap are masked as one, so that no part of either is left.
        Find all = *next;
        for (++next; next != finds.end() && next->span.start < all.span.end; ++next)
            all = {{all.span.start, std::max(all.span.end, next->span.end)}, std::min(all.kind, next->kind)};
        if (pass.propose(plain.toOriginal(all.span), all.kind->mask, all.kind->reason))
            ++pass.notes.masked[std::string(all.kind->name)];
    }
}

} // namespace chunkscope::cleaning
