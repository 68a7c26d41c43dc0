#include "core/text/boundaries/stop_excerpts.h"

#include "core/base/byte_block.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// The next byte that may belong to a stop, or else the text's size. The semicolon is the question mark of Greek.
std::size_t nextPossibleStop(std::string_view text, std::size_t at) {
    const auto mayBeStop = [](ByteBlock::Bytes bytes) {
        return bytes >= 0x80 || bytes == '.' || bytes == '!' || bytes == '?' || bytes == ';';
    };
    for (; at < text.size(); at += ByteBlock::size)
        if (const std::uint64_t stops = ByteBlock(text, at).where(mayBeStop))
            return at + std::countr_zero(stops);
    return text.size();
}

/// The offset after the next ASCII letter, or else the text's size.
std::size_t pastNextLetter(std::string_view text, std::size_t at) {
    while (at < text.size())
        if (const int small = text[at++] | 0x20; small >= 'a' && small <= 'z')
            break;
    return at;
}

} // namespace

void StopExcerpts::assign(std::string_view text) {
    joined_.clear();
    starts_.clear();
    for (std::size_t done = 0, stop = 0; (stop = nextPossibleStop(text, done)) < text.size();) {
        const std::size_t start = stop - std::min(stop - done, bytesBefore);
        if (start > done || starts_.empty())
            starts_.push_back({joined_.size(), start});
        done = pastNextLetter(text, stop);
        joined_.append(text, start, done - start);
    }
}

std::size_t StopExcerpts::offsetInText(std::size_t offset) const {
    const Start& start = *std::prev(std::ranges::upper_bound(starts_, offset, {}, &Start::inJoined));
    return start.inText + (offset - start.inJoined);
}

} // namespace chunkscope
