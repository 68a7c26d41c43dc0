#include "core/analyze/health/problems.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/chunk/strategy.h"
#include "core/text/garble/garble.h"
#include "core/text/language.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>

namespace chunkscope {

namespace {

constexpr auto problemNames = std::to_array<std::string_view>(
    {"garbled", "unread-pictures", "mostly-removed", "ocr-language", "one-heading", "near-copy"});
static_assert(problemNames.size() == static_cast<std::size_t>(ProblemKind::NearCopy) + 1);

/// A document without pages is judged in stretches of about this many bytes.
constexpr std::size_t judgedBytes = 2000;
constexpr std::size_t mostPlaces = 5000;
/// Less garble than this share of the text is left to the findings of its chunks.
constexpr double leastGarbledShare = 0.01;
/// Navigation is often half of a web page's words, and sometimes nearly all. There, the share that is removed is a
/// problem only when little is left.
constexpr double mostlyRemovedShare = 0.6;
constexpr std::size_t articleWords = 150;
constexpr std::size_t leastRemovedWords = 40;
/// One heading over this share of a text that is this long is no real section, unless it is the document's title.
constexpr double oneHeadingShare = 0.85;
constexpr std::size_t oneHeadingBytes = 20'000;
/// These leave the text to a search and only make it harder to find, so they count for this part of what they affect.
constexpr double wrongContextLoss = 0.05;
constexpr double wrongLanguageLoss = 0.3;

double shareOf(std::size_t part, std::size_t whole) {
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

std::string percentOf(double share, std::string_view what) {
    return fmt::format("{}% of the {}", std::max(1L, std::lround(100 * share)), what);
}

std::string someOfThePages(std::size_t some, const Document& document) {
    const std::size_t all = document.pageStarts.size();
    return all == 1 ? "its only page" : grouped(some) + " of " + counted(all, "page");
}

/// "page 3", "pages 1 to 3, 7 and 9"
std::string pageList(const std::vector<std::size_t>& pages) {
    constexpr std::size_t mostRuns = 6;
    std::vector<std::string> runs;
    for (std::size_t first = 0, next = 1; first < pages.size() && runs.size() <= mostRuns; ++next)
        if (next == pages.size() || pages[next] != pages[next - 1] + 1) {
            runs.push_back(runs.size() == mostRuns ? "more"
                           : next - first == 1     ? grouped(pages[first])
                                                   : grouped(pages[first]) + " to " + grouped(pages[next - 1]));
            first = next;
        }
    const std::string last = runs.back();
    runs.pop_back();
    return (pages.size() == 1 ? "page " : "pages ") + (runs.empty() ? last : joined(runs, ", ") + " and " + last);
}

/// The pages of a document, or else stretches that end at a line or a space.
std::vector<Span> judgedParts(const Document& document) {
    const std::string_view text = document.text;
    std::vector<Span> parts;
    parts.reserve(document.pageStarts.size());
    for (std::size_t page = 0; page < document.pageStarts.size(); ++page)
        parts.push_back({document.pageStarts[page],
                         page + 1 < document.pageStarts.size() ? document.pageStarts[page + 1] : text.size()});
    for (std::size_t start = 0; document.pageStarts.empty() && start < text.size(); start = parts.back().end) {
        const std::size_t least = codePointStart(text, std::min(start + judgedBytes, text.size()));
        const std::size_t gap = text.substr(least, judgedBytes).find_first_of(" \n");
        parts.push_back({start, gap == std::string_view::npos ? least : least + gap});
    }
    return parts;
}

std::optional<Problem> garbledText(const Document& extracted, const Cleaned& cleaned, const Recipe& recipe,
                                   const Work& work) {
    const Document& document = cleaned.document;
    Problem problem{ProblemKind::Garbled, "The text is garbled"};
    std::map<GarbleCause, std::size_t> bytesByCause;
    std::size_t bytes = 0;
    const std::vector<Span> parts = judgedParts(document);
    for (std::size_t part = 0; part < parts.size(); ++part) {
        work.throwIfStopped();
        const Garble garble = judgeGarble(document, parts[part]);
        if (!garble)
            continue;
        bytes += parts[part].size();
        bytesByCause[garble.cause] += parts[part].size();
        if (!document.pageStarts.empty())
            problem.pages.push_back(part + 1);
        for (std::size_t word = 0; word < garble.words.size() && problem.places.size() < mostPlaces; ++word)
            problem.places.push_back(cleaned.map.toSource(garble.words[word]));
    }
    problem.lost = shareOf(bytes, document.text.size());
    if (problem.lost < leastGarbledShare)
        return std::nullopt;
    const GarbleCause cause =
        std::ranges::max_element(bytesByCause, {}, [](const auto& entry) { return entry.second; })->first;
    problem.affects =
        problem.pages.empty() ? percentOf(problem.lost, "text") : someOfThePages(problem.pages.size(), document);
    problem.detail = fmt::format("{} is not made of real words, so a search misses it. It looks like {}.",
                                 problem.pages.empty() ? "Some of the text" : "The text on " + pageList(problem.pages),
                                 describe(cause));
    const bool recognized = std::ranges::all_of(problem.pages, [&](std::size_t page) {
        return std::ranges::binary_search(extracted.recognizedPages, page - 1);
    });
    if (extracted.format == "pdf" && !recognized && recipe.read.ocr != Ocr::Always) {
        problem.remedy = {{"ocr", recipe.read.ocr == Ocr::Off ? "auto" : "always"}};
        problem.remedyLabel = "Read Again with OCR";
    } else {
        problem.detail += extracted.recognizedPages.empty() ? " Check the file's encoding, or correct the text by hand."
                                                            : " Check the OCR language, or correct the text by hand.";
    }
    return problem;
}

std::optional<Problem> unreadPictures(const Document& extracted, const Recipe& recipe) {
    if (extracted.unreadPictures.empty())
        return std::nullopt;
    Problem problem{ProblemKind::UnreadPictures, "Pictures hold text that was not read"};
    double area = 0;
    for (const UnreadPicture& picture : extracted.unreadPictures) {
        area += (picture.right - picture.left) * (picture.bottom - picture.top);
        problem.pages.push_back(picture.page + 1);
    }
    std::ranges::sort(problem.pages);
    problem.pages.erase(std::unique(problem.pages.begin(), problem.pages.end()), problem.pages.end());
    problem.lost =
        std::min(1.0, area / static_cast<double>(std::max(extracted.pageStarts.size(), problem.pages.size())));
    problem.affects = someOfThePages(problem.pages.size(), extracted);
    problem.detail =
        "A scan or a large picture on " + pageList(problem.pages) + " seems to hold text, and none of that was read.";
    if (recipe.read.ocr != Ocr::Always) {
        problem.remedy = {{"ocr", recipe.read.ocr == Ocr::Off ? "auto" : "always"}};
        problem.remedyLabel = "Read Again with OCR";
    }
    return problem;
}

std::optional<Problem> mostlyRemoved(const Document& extracted, const Cleaned& cleaned, const Recipe& recipe) {
    if (shareOf(cleaned.document.text.size(), extracted.text.size()) > 1 - mostlyRemovedShare / 2)
        return std::nullopt;
    std::map<Rule, std::size_t> removed;
    for (const auto& edit : cleaned.edits)
        if (edit.replacement.empty() && edit.rule != Rule::Corrections)
            removed[edit.rule] += countWords(edit.source.of(extracted.text));
    if (removed.empty())
        return std::nullopt;
    const auto [rule, words] = *std::ranges::max_element(removed, {}, [](const auto& entry) { return entry.second; });
    const std::size_t left = countWords(cleaned.document.text);
    const double share = shareOf(words, words + left);
    if (share < mostlyRemovedShare || words < leastRemovedWords || (extracted.format == "html" && left >= articleWords))
        return std::nullopt;
    Problem problem{
        ProblemKind::MostlyRemoved, "Cleaning removed most of the text", percentOf(share, "words"),
        fmt::format("The rule “{}” removed {} and left {}. Check in the Cleaning view that none of them matter.",
                    describe(rule).label, counted(words, "word"), grouped(left)),
        // It may well have been furniture, which text that is garbled or unread never is.
        share / 2};
    for (const auto& edit : cleaned.edits)
        if (edit.rule == rule && edit.replacement.empty() && problem.places.size() < mostPlaces)
            problem.places.push_back(edit.source);
    if (recipe.clean.rules.has(rule)) {
        problem.remedy = {{"clean", recipe.clean.rules.with(rule, false).toString()}};
        problem.remedyLabel = "Keep That Text";
    }
    return problem;
}

std::optional<Problem> otherLanguageThanOcr(const Document& extracted, const Cleaned& cleaned, const Recipe& recipe) {
    const std::string pack = extracted.recognizedPages.empty() ? "" : ocrLanguageFor(cleaned.language);
    // "chi_sim" and "chi_tra", or "deu" and "deu_latf", are one language.
    if (pack.empty() || ("+" + recipe.read.ocrLanguage).find("+" + pack.substr(0, 3)) != std::string::npos)
        return std::nullopt;
    const std::string language = languageName(cleaned.language);
    Problem problem{ProblemKind::OcrLanguage, "OCR was set to another language",
                    someOfThePages(extracted.recognizedPages.size(), extracted),
                    fmt::format("The text is {}, but OCR read it as “{}”, and so gets accents and many words wrong.",
                                language, printable(recipe.read.ocrLanguage)),
                    wrongLanguageLoss * shareOf(extracted.recognizedPages.size(), extracted.pageStarts.size())};
    for (const std::size_t page : extracted.recognizedPages)
        problem.pages.push_back(page + 1);
    problem.remedy = {{"ocr-language", pack}};
    problem.remedyLabel = "Read Again in " + language;
    return problem;
}

std::optional<Problem> oneHeadingOverAll(const Cleaned& cleaned, const Outline& outline) {
    const Document& document = cleaned.document;
    const auto& headings = outline.headings();
    for (std::size_t i = 0; i < headings.size(); ++i) {
        const Span section{headings[i].span.end,
                           i + 1 < headings.size() ? headings[i + 1].span.start : document.text.size()};
        const double share = shareOf(section.size(), document.text.size());
        if (share < oneHeadingShare || section.size() < oneHeadingBytes)
            continue;
        // A sheet is one table under its name, and a speech one text under its title.
        const Outline::Place& middle = outline.places()[outline.sentenceAt(section.start + section.size() / 2)];
        if (middle.isVerbatim() || (headings.size() == 1 && document.pageStarts.empty()))
            return std::nullopt;
        Problem problem{ProblemKind::OneHeading, "One heading covers nearly everything", percentOf(share, "text"),
                        "The headings inside it were probably missed, so nearly every chunk gets the same context. You "
                        "can make a line a heading, or no heading, by hand.",
                        wrongContextLoss * share};
        problem.places = {cleaned.map.toSource(headings[i].span)};
        if (const auto page = pageAt(document, headings[i].span.start))
            problem.pages = {*page};
        problem.remedy = {{"context", "none"}};
        problem.remedyLabel = "Leave Out the Context";
        return problem;
    }
    return std::nullopt;
}

} // namespace

std::string_view nameOf(ProblemKind kind) {
    return problemNames.at(static_cast<std::size_t>(kind));
}

std::span<const std::string_view> allProblemNames() {
    return problemNames;
}

std::vector<Problem> problemsOf(const Document& extracted, const Cleaned& cleaned, const Outline& outline,
                                const Recipe& recipe, const Work& work) {
    const bool addsContext =
        descriptorOf(recipe.chunk.strategy).followsStructure && recipe.chunk.context == ContextMode::Auto;
    std::vector<Problem> problems;
    for (const std::optional<Problem>& problem :
         {garbledText(extracted, cleaned, recipe, work), unreadPictures(extracted, recipe),
          mostlyRemoved(extracted, cleaned, recipe), otherLanguageThanOcr(extracted, cleaned, recipe),
          addsContext ? oneHeadingOverAll(cleaned, outline) : std::nullopt})
        if (problem)
            problems.push_back(*problem);
    std::ranges::stable_sort(problems, std::greater(), &Problem::lost);
    return problems;
}

double worstLoss(std::span<const Problem> problems) {
    return problems.empty() ? 0 : std::ranges::max(problems, {}, &Problem::lost).lost;
}

} // namespace chunkscope
