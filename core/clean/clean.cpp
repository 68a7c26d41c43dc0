#include "core/clean/clean.h"

#include "core/base/utf8.h"
#include "core/clean/apply.h"
#include "core/clean/pass.h"
#include "core/clean/remembering_name_finder.h"
#include "core/text/language.h"

#include <array>
#include <utility>

namespace chunkscope {

namespace {

using namespace cleaning;

constexpr std::array proposers{
#define CHUNKSCOPE_PROPOSER(id, function, ...) &cleaning::function,
    CHUNKSCOPE_RULES(CHUNKSCOPE_PROPOSER)
#undef CHUNKSCOPE_PROPOSER
};

/// Real text settles in two or three rounds. The limit keeps text that needs a round for each character linear.
constexpr int mostRounds = 12;

/// Fills in the text, blocks, pages, map and edits.
Cleaned runRules(const Document& extracted, const CleanOptions& options, Notes& notes, const Work& work,
                 const RuleObserver& observer, std::span<const TextCorrection> corrections = {}) {
    Cleaned cleaned;
    const Document* current = &extracted;
    // The rules that have seen the present text, and found nothing to do.
    RuleSet satisfied;
    bool changed = false;
    const auto run = [&](Rule rule, const Replacement* ownRule = nullptr) {
        Pass pass(rule, *current, options, notes, work);
        pass.ownRule = ownRule;
        pass.corrections = corrections;
        proposers.at(static_cast<std::size_t>(rule))(pass);
        EditList edits = pass.takeEdits();
        satisfied = edits.empty() ? satisfied.with(rule) : RuleSet();
        if (edits.empty())
            return;
        std::vector<OffsetMap::Change> changes;
        cleaned.document = applyEdits(*current, edits, changes);
        cleaned.edits.merge(std::move(edits), cleaned.map);
        cleaned.map.extend(std::move(changes));
        current = &cleaned.document;
        changed = true;
        if (observer)
            observer(rule, current->text);
    };
    if (!corrections.empty()) {
        cleaned.document = {.text = extracted.text,
                            .blocks = blocksWithCorrectedHeadings(extracted, corrections),
                            .pageStarts = extracted.pageStarts,
                            .format = extracted.format,
                            .inlineFurniture = extracted.inlineFurniture,
                            .codeLanguage = extracted.codeLanguage};
        current = &cleaned.document;
        run(Rule::Corrections);
    }
    notes.askedNameModel = false;
    const bool detectsLanguage = notes.language.empty();
    for (int round = 0; round < mostRounds; ++round) {
        // Cleaning can change which language a short text seems to be in, and so the word list.
        if (detectsLanguage && !notes.language.empty() && std::exchange(changed, false)) {
            const std::string before = std::exchange(notes.language, detectLanguage(current->text));
            if (before != notes.language)
                satisfied = {};
        }
        for (std::size_t index = 0; index < proposers.size(); ++index) {
            const auto rule = static_cast<Rule>(index);
            if (rule == Rule::Replace) {
                if (round == 0)
                    for (const Replacement& replacement : options.replacements)
                        run(rule, &replacement);
            } else if (options.rules.has(rule) && !satisfied.has(rule) && (round == 0 || rule != Rule::Tags)) {
                work.report("Cleaning", round == 0 ? static_cast<double>(index) / proposers.size() : 1);
                run(rule);
            }
        }
    }
    if (current == &extracted)
        cleaned.document = {.text = extracted.text, .blocks = extracted.blocks, .pageStarts = extracted.pageStarts};
    cleaned.document.inlineFurniture = {};
    return cleaned;
}

Document titleOf(const Document& document) {
    Document title{.text = document.title};
    if (joinsPrintedLines(document.format) && !title.text.empty()) {
        title.format = document.format;
        title.blocks = {{{0, title.text.size()}, BlockKind::Heading, 1}};
    }
    return title;
}

} // namespace

void checkCleaning(const CleanOptions& options) {
    for (const Replacement& rule : options.replacements)
        checkReplacement(rule);
    checkPii(options);
    if (!options.language.empty())
        checkLanguage(options.language);
}

Cleaned cleanDocument(const Document& extracted, const CleanOptions& options, const Work& work,
                      const RuleObserver& observer, std::shared_ptr<const NameFinder> nameFinder,
                      std::vector<TextCorrection> corrections) {
    checkCleaning(options);
    Notes notes{.language = options.language, .warnings = extracted.warnings};
    notes.found.nameFinder = remembering(std::move(nameFinder));
    const Document title = titleOf(extracted);
    if (options.rules.has(Rule::Pii) && !extracted.title.empty()) {
        // A name that only the title gives away is masked in the text too.
        Notes ofTitle{.language = options.language.empty() ? detectLanguage(extracted.text) : options.language,
                      .found = notes.found};
        runRules(title, options, ofTitle, work, {});
        notes.found = std::move(ofTitle.found);
    }
    Cleaned cleaned = runRules(extracted, options, notes, work, observer, corrections);
    cleaned.corrections = std::move(corrections);
    cleaned.language = options.language.empty() ? detectLanguage(cleaned.document.text) : options.language;
    cleaned.masked = notes.masked;

    notes.language = cleaned.language;
    if (!extracted.title.empty())
        cleaned.document.title = trimmed(runRules(title, options, notes, work, {}).document.text);
    cleaned.document.format = extracted.format;
    cleaned.document.codeLanguage = extracted.codeLanguage;
    cleaned.document.unreadPictures = extracted.unreadPictures;
    cleaned.document.warnings = std::move(notes.warnings);
    cleaned.wordLists = std::move(notes.wordLists);
    cleaned.found = std::move(notes.found);
    // Only the reader's warnings can quote the document, as the name of an attachment or of an included file.
    for (std::size_t index = 0; index < extracted.warnings.size(); ++index)
        cleaned.document.warnings[index] = maskText(extracted.warnings[index], options, cleaned);
    return cleaned;
}

std::string maskText(std::string_view text, const CleanOptions& options, const Cleaned& cleaned) {
    if (!options.rules.has(Rule::Pii))
        return std::string(text);
    CleanOptions masking = options;
    masking.rules = RuleSet().with(Rule::Pii);
    masking.replacements.clear();
    Notes notes{.language = cleaned.language, .found = cleaned.found};
    return runRules({.text = std::string(text)}, masking, notes, {}, {}).document.text;
}

} // namespace chunkscope
