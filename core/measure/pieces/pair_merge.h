#pragma once

#include "core/measure/pieces/piece_tokenizer.h"

#include <algorithm>

namespace chunkscope {

/// What two neighbouring tokens become. Lower ranks merge first.
struct Merge {
    static constexpr std::uint32_t never = UINT32_MAX;

    std::uint32_t rank = never;
    std::uint32_t id = 0;
};

/// Byte pair encoding of the tokens from index `from` on, in place and in O(n log n): merges the pair of lowest rank,
/// the leftmost of equals, until none is left. `mergeOf(left, right)` gives a Merge.
template <class MergeOf>
void mergePairs(PieceTokens& all, std::size_t from, const MergeOf& mergeOf) {
    const auto size = static_cast<std::uint32_t>(all.size() - from);
    if (size < 2)
        return;
    struct Link {
        std::uint32_t previous;
        std::uint32_t next;
        std::uint32_t mergedId;
    };
    thread_local std::vector<Link> linkBuffer;
    thread_local std::vector<std::uint64_t> treeBuffer;
    if (linkBuffer.size() < size) {
        treeBuffer.resize(std::size_t{2} * size);
        linkBuffer.resize(size);
    }
    PieceToken* const tokens = all.data() + from;
    Link* const links = linkBuffer.data();
    // A tournament: leaf `size + i` is the rank and place of the pair that starts at i, and node 1 is the least.
    std::uint64_t* const tree = treeBuffer.data();

    const auto rate = [&](std::uint32_t left) {
        const Merge merge = links[left].next < size ? mergeOf(tokens[left], tokens[links[left].next]) : Merge{};
        links[left].mergedId = merge.id;
        return std::uint64_t{merge.rank} << 32U | left;
    };
    const auto enter = [&](std::uint32_t place, std::uint64_t key) {
        std::size_t node = std::size_t{size} + place;
        for (tree[node] = key; node > 1; node /= 2)
            tree[node / 2] = key = std::min(key, tree[node ^ 1U]);
    };

    for (std::uint32_t i = 0; i < size; ++i) {
        links[i] = {i - 1, i + 1, 0};
        tree[std::size_t{size} + i] = rate(i);
    }
    for (std::size_t node = size - 1; node > 0; --node)
        tree[node] = std::min(tree[2 * node], tree[2 * node + 1]);

    while (tree[1] >> 32U != Merge::never) {
        const auto left = static_cast<std::uint32_t>(tree[1]);
        const std::uint32_t right = links[left].next;
        tokens[left] = {links[left].mergedId, tokens[left].start, tokens[right].end};
        links[left].next = links[right].next;
        if (links[left].next < size)
            links[links[left].next].previous = left;
        enter(right, UINT64_MAX);
        enter(left, rate(left));
        if (left > 0)
            enter(links[left].previous, rate(links[left].previous));
    }

    std::size_t kept = 0;
    for (std::uint32_t i = 0; i < size; i = links[i].next)
        tokens[kept++] = tokens[i];
    all.resize(from + kept);
}

/// Encodes runs of any length a window at a time, in linear time and little memory. That is exact because a row of
/// tokens is the byte pair encoding of its bytes if each two neighbours are the encoding of theirs.
class RunMerger {
public:
    RunMerger();
    virtual ~RunMerger() = default;

    /// Appends the run's tokens.
    void encodeRun(std::string_view run, PieceTokens& tokens, const Work& work) const;

protected:
    /// Appends the tokens of a few bytes, which cover them without gaps.
    virtual void mergeBytes(std::string_view bytes, PieceTokens& tokens) const = 0;

private:
    const PieceTokens& mergeWindow(std::string_view window) const;

    std::uint32_t serial_;
};

} // namespace chunkscope
