#include "core/measure/hf/steps/added_tokens.h"

#include "core/measure/hf/steps/characters.h"

#include <algorithm>

namespace chunkscope::hf {
namespace {

template <class Values>
void sortOnce(Values& values) {
    std::sort(values.begin(), values.end());
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

bool standsAlone(std::string_view text, Span span) {
    return (span.start == 0 || !isWordCharacter(decodeBefore(text, span.start).point)) &&
           (span.end == text.size() || !isWordCharacter(decodeAt(text, span.end).point));
}

} // namespace

AddedTokens::AddedTokens(std::vector<AddedToken> tokens)
    : tokens_(std::move(tokens)), sizes_(256), neighbours_(tokens_.size() + 1024) {
    std::erase_if(tokens_, [](const AddedToken& token) { return token.content.empty(); });
    if (std::all_of(tokens_.begin(), tokens_.end(), [](const AddedToken& token) { return token.special; }))
        tokens_.clear();
    std::vector<Vocabulary::Entry> entries;
    for (const AddedToken& token : tokens_) {
        const std::string& content = token.content;
        entries.push_back({content, static_cast<std::uint32_t>(entries.size())});
        sizes_[static_cast<unsigned char>(content[0])].push_back(content.size());
        neighbours_.add(content);
        lastCharacters_ += decodeBefore(content, content.size()).point;
        if (token.singleWord)
            singleWordStarts_ += decodeAt(content, 0).point;
        strips_ = strips_ || token.stripsLeft || token.stripsRight;
    }
    block_ = Vocabulary::pack(entries);
    for (std::vector<std::size_t>& sizes : sizes_) {
        sortOnce(sizes);
        std::reverse(sizes.begin(), sizes.end());
    }
    sortOnce(lastCharacters_);
    sortOnce(singleWordStarts_);
}

const AddedToken* AddedTokens::longestAt(std::string_view rest) const {
    for (const std::size_t size : sizes_[static_cast<unsigned char>(rest[0])])
        if (const std::uint32_t place = Vocabulary(block_).find(rest.substr(0, size)); place != Vocabulary::none)
            return &tokens_[place];
    return nullptr;
}

std::optional<AddedTokens::Match> AddedTokens::next(std::string_view text, std::size_t from) const {
    for (std::size_t at = from; !tokens_.empty() && at < text.size();) {
        const AddedToken* token = longestAt(text.substr(at));
        Span span{at, at + (token != nullptr ? token->content.size() : 1)};
        at = span.end;
        if (token == nullptr || token->special || (token->singleWord && !standsAlone(text, span)))
            continue;
        while (token->stripsLeft && span.start > from && isWhiteSpace(decodeBefore(text, span.start).point))
            span.start -= decodeBefore(text, span.start).size;
        while (token->stripsRight && span.end < text.size() && isWhiteSpace(decodeAt(text, span.end).point))
            span.end += decodeAt(text, span.end).size;
        return Match{span, token->id};
    }
    return std::nullopt;
}

bool AddedTokens::forbidsCut(char32_t left, char32_t right) const {
    return !tokens_.empty() && (neighbours_.mayMeet(left, right) || (strips_ && isWhiteSpace(left)) ||
                                std::binary_search(lastCharacters_.begin(), lastCharacters_.end(), left) ||
                                std::binary_search(singleWordStarts_.begin(), singleWordStarts_.end(), right));
}

} // namespace chunkscope::hf
