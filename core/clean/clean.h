#pragma once

// Cleaning removes noise from a Document and remembers where each edit came from. Start at `cleanDocument`, which runs
// the rules of core/recipe/rule_list.h. A rule (rules/, pii/) only reads the text and proposes edits through a Pass;
// `applyEdits` makes them, and shifts blocks and pages.

#include "core/base/work.h"
#include "core/clean/edit_list.h"
#include "core/clean/text_correction.h"
#include "core/recipe/recipe.h"
#include "core/text/document.h"
#include "core/text/offset_map.h"

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace chunkscope {

class NameFinder;

/// The values that are masked wherever they stand, because they were recognised once.
struct PersonalData {
    /// The words of names, in lower case.
    std::set<std::string, std::less<>> names;
    /// The digits of numbers, and IP addresses as written, each with the name of its kind.
    std::map<std::string, std::string_view, std::less<>> numbers;
    /// The name model that was used, if any, so that other texts are searched in the same way. It remembers its
    /// answers.
    std::shared_ptr<const NameFinder> nameFinder;
};

struct Cleaned {
    /// Has the reader's warnings and the rules' own, and no word boxes.
    Document document;
    OffsetMap map;
    /// Placed in the extracted text, and ordered by their start. Edits of different rules may overlap.
    EditList edits;
    /// BCP 47, or "und".
    std::string language;
    /// How many values `pii` masked, by kind.
    std::map<std::string, std::size_t> masked;
    /// For each language whose word list a rule asked for, its `wordListSha256`: empty if there was no list.
    std::map<std::string, std::string> wordLists;
    /// What `pii` found, for `maskText`. Personal data: never write it anywhere.
    PersonalData found;
    /// As `cleanDocument` was given them.
    std::vector<TextCorrection> corrections;
};

/// Called each time that a rule has changed the text. That can happen more than once for a rule, so add up.
using RuleObserver = std::function<void(Rule, std::string_view textAfter)>;

/// Runs the chosen rules in their fixed order, on the title too; `pii` also masks the warnings. Where one rule's edits
/// give an earlier one new work, the round is repeated without `tags` and the user's rules, so that cleaning twice
/// equals cleaning once. `pii` asks the `nameFinder`, if there is one, for names. To clean the same document again
/// without running the model again, pass the `found.nameFinder` of the first result. Throws an Error for a bad or
/// runaway pattern, and for an unknown kind of personal data or region.
Cleaned cleanDocument(const Document& extracted, const CleanOptions& options, const Work& work = {},
                      const RuleObserver& observer = {}, std::shared_ptr<const NameFinder> nameFinder = {},
                      std::vector<TextCorrection> corrections = {});

/// Throws the Error that `cleanDocument` would throw whatever the text: for a wrong pattern, replacement, kind of
/// personal data, region or language code.
void checkCleaning(const CleanOptions& options);

/// A short text, such as a note or a question, with what `pii` finds in it and the values of the cleaned document
/// masked. Unchanged where that rule is off.
std::string maskText(std::string_view text, const CleanOptions& options, const Cleaned& cleaned);

/// The SHA-256 of the word list that a language (BCP 47) would use; empty if none is installed.
std::string wordListSha256(std::string_view language);

} // namespace chunkscope
