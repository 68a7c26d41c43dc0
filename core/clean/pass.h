#pragma once

#include "core/clean/clean.h"

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace chunkscope::cleaning {

/// What the rules learn about one document, beside their edits.
struct Notes {
    /// Empty until a rule needs it.
    std::string language;
    std::vector<std::string> warnings;
    std::map<std::string, std::string> wordLists;
    std::map<std::string, std::size_t> masked;
    PersonalData found;
    /// The name model has seen the present text, in an earlier round.
    bool askedNameModel = false;
};

/// One rule's look at a document. The rule reads, and proposes edits from the text's start to its end.
class Pass {
public:
    Pass(Rule rule, const Document& document, const CleanOptions& options, Notes& notes, const Work& work);

    const Document& document;
    const std::string_view text;
    const CleanOptions& options;
    Notes& notes;
    const Work& work;
    /// For `replace`, which has one pass for each of the user's own rules: the present one.
    const Replacement* ownRule = nullptr;
    /// For `corrections`.
    std::span<const TextCorrection> corrections;

    /// Gives false, and does nothing, for an edit that changes nothing, starts inside the one before, or enters code
    /// that the rule must leave alone. `reason` is static text.
    bool propose(Span span, std::string_view replacement, std::string_view reason);

    /// Where the last edit ends.
    std::size_t edited() const { return edited_; }

    /// The stretches between code blocks.
    std::vector<Span> prose() const;

    EditList takeEdits() { return std::move(edits_); }

private:
    bool entersCode(Span span);

    Rule rule_;
    EditList edits_;
    std::size_t edited_ = 0;
    std::size_t nextBlock_ = 0;
};

/// Whether the reader of a format joins the printed lines of a heading or a cell with spaces, as in "prop- erties".
constexpr bool joinsPrintedLines(std::string_view format) {
    return format == "pdf" || format == "image";
}

// The rules, each in the file of its name.
#define CHUNKSCOPE_DECLARE_RULE(id, function, ...) void function(Pass& pass);
CHUNKSCOPE_RULES(CHUNKSCOPE_DECLARE_RULE)
#undef CHUNKSCOPE_DECLARE_RULE

/// The blocks, with each passage that a person made a heading or a paragraph as a block of that kind.
std::vector<Block> blocksWithCorrectedHeadings(const Document& document, std::span<const TextCorrection> corrections);

// These throw an Error for options that their rule cannot work with.
void checkReplacement(const Replacement& rule);
void checkPii(const CleanOptions& options);

} // namespace chunkscope::cleaning
