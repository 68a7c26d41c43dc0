#include "core/clean/clean.h"

#include "core/clean/apply.h"
#include "core/clean/pass.h"
#include "core/text/language.h"
#include "core/text/utf8.h"

#include <array>
#include <optional>

namespace chunkscope {

namespace {

using namespace cleaning;

/// In the order of Rule.
constexpr std::array<void (*)(Pass&), 16> proposers{newlines, furniture, nullptr,    nullptr, nullptr, nullptr,
                                                    nfc,      nullptr,   nullptr,    nullptr, nullptr, nullptr,
                                                    nullptr,  nullptr,   whitespace, flatten};

/// Real text settles in two rounds. The limit keeps text that is built to need a round for each character linear.
constexpr int mostRounds = 8;

bool runsIn(int round, Rule rule, const CleanOptions& options) {
    if (proposers.at(static_cast<std::size_t>(rule)) == nullptr)
        return false;
    if (rule == Rule::Replace)
        return round == 0 && !options.replacements.empty();
    return options.rules.has(rule) && (round == 0 || rule != Rule::Tags);
}

/// Fills in the text, blocks, pages, map and edits.
Cleaned runRules(const Document& extracted, const CleanOptions& options, Notes& notes, const Work& work,
                 const RuleObserver& observer) {
    Cleaned cleaned;
    const Document* current = &extracted;
    std::array<bool, proposers.size()> satisfied{};
    for (int round = 0; round < mostRounds; ++round) {
        for (std::size_t index = 0; index < proposers.size(); ++index) {
            const auto rule = static_cast<Rule>(index);
            if (satisfied[index] || !runsIn(round, rule, options))
                continue;
            work.report("Cleaning", round == 0 ? static_cast<double>(index) / proposers.size() : 1);
            Pass pass(rule, *current, options, notes, work);
            proposers[index](pass);
            EditList edits = pass.takeEdits();
            satisfied[index] = true;
            if (edits.empty())
                continue;
            std::vector<OffsetMap::Change> changes;
            cleaned.document = applyEdits(*current, edits, changes);
            cleaned.edits.merge(std::move(edits), cleaned.map);
            cleaned.map.extend(std::move(changes));
            current = &cleaned.document;
            satisfied = {};
            if (observer)
                observer(rule, current->text);
        }
    }
    if (current == &extracted)
        cleaned.document = {.text = extracted.text, .blocks = extracted.blocks, .pageStarts = extracted.pageStarts};
    return cleaned;
}

std::string cleanLine(std::string_view line, const CleanOptions& options, Notes& notes, const Work& work) {
    return runRules({.text = std::string(line)}, options, notes, work, {}).document.text;
}

} // namespace

Cleaned cleanDocument(const Document& extracted, const CleanOptions& options, const Work& work,
                      const RuleObserver& observer) {
    Notes notes{.language = options.language, .warnings = extracted.warnings};
    Cleaned cleaned = runRules(extracted, options, notes, work, observer);
    cleaned.language = options.language.empty() ? detectLanguage(cleaned.document.text) : options.language;
    cleaned.masked = notes.masked;

    notes.language = cleaned.language;
    cleaned.document.title = trimmed(cleanLine(extracted.title, options, notes, work));
    cleaned.document.format = extracted.format;
    cleaned.document.warnings = std::move(notes.warnings);
    cleaned.wordLists = std::move(notes.wordLists);
    cleaned.names = std::move(notes.names);
    return cleaned;
}

std::string maskText(std::string_view text, const CleanOptions& options, const Cleaned& cleaned) {
    if (!options.rules.has(Rule::Pii))
        return std::string(text);
    CleanOptions masking = options;
    masking.rules = RuleSet().with(Rule::Pii);
    masking.replacements.clear();
    Notes notes{.language = cleaned.language, .names = cleaned.names};
    return cleanLine(text, masking, notes, {});
}

} // namespace chunkscope
