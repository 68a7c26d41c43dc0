#include "core/text/boundaries/stop_excerpts.h"

#include "core/base/byte_lanes.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// The next byte that may belong to a stop, or else the text's size. The semicolon is the question mark of Greek.
std::size_t nextPossibleStop(std::string_view text, std::size_t at) {
    for (; at + lanes::count <= text.size(); at += lanes::count) {
        const std::uint64_t bytes = lanes::load(text, at);
        const auto equal = [ascii = bytes & ~lanes::all](unsigned mark) { return lanes::between(ascii, mark, mark); };
        if (const std::uint64_t stops = (bytes & lanes::all) | equal('.') | equal('!') | equal('?') | equal(';'))
            return at + std::countr_zero(stops) / 8;
    }
    while (at < text.size() && static_cast<unsigned char>(text[at]) < 0x80 &&
           std::string_view(".!?;").find(text[at]) == std::string_view::npos)
        ++at;
    return at;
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
