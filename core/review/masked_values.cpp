#include "core/review/masked_values.h"

#include <cctype>
#include <ranges>

namespace chunkscope {

namespace {

bool isWordByte(std::string_view text, std::size_t at) {
    return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
}

} // namespace

MaskedValues::MaskedValues(const Result& result) : language_(result.cleaned->language), found_(result.cleaned->found) {
    if (result.cleaned->edits.countOf(Rule::Pii) > 0)
        for (const auto& edit : result.cleaned->edits)
            if (edit.rule == Rule::Pii && !edit.source.empty())
                tags_.emplace(edit.source.of(result.extracted->text), edit.replacement);
}

MaskedValues& MaskedValues::operator+=(const MaskedValues& other) {
    tags_.insert(other.tags_.begin(), other.tags_.end());
    found_.names.insert(other.found_.names.begin(), other.found_.names.end());
    found_.numbers.insert(other.found_.numbers.begin(), other.found_.numbers.end());
    if (!found_.nameFinder)
        found_.nameFinder = other.found_.nameFinder;
    if (language_ == "und")
        language_ = other.language_;
    return *this;
}

std::string MaskedValues::mask(std::string_view text, const CleanOptions& options) const {
    if (!options.rules.has(Rule::Pii) || text.empty())
        return std::string(text);
    // Patterns go first, so that a known name is not taken out of an address that is not known.
    std::string masked = maskText(text, options, Cleaned{.language = language_, .found = found_});
    // In falling order a value comes before those with which it begins.
    for (const auto& [value, tag] : std::views::reverse(tags_)) {
        for (std::size_t at = masked.find(value); at != std::string::npos; at = masked.find(value, at)) {
            const bool whole = (at == 0 || !isWordByte(masked, at - 1)) && !isWordByte(masked, at + value.size());
            if (whole)
                masked.replace(at, value.size(), tag);
            at += whole ? tag.size() : 1;
        }
    }
    return masked;
}

} // namespace chunkscope
