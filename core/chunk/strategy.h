#pragma once

// core/chunk cuts a measured text into chunks, which are spans of it. Start with `chunkText` below. Each strategy is
// one file in strategies/, which fills in a StrategyDescriptor; the packers that several of them share are in
// packing/. A strategy sees the text through an Outline (where it may cut) and a Ruler (how long a span is).

#include "core/base/work.h"
#include "core/chunk/chunk.h"
#include "core/chunk/measured_text.h"

#include <span>
#include <string_view>
#include <vector>

namespace chunkscope {

class Cutter;

/// All that the rest of the program knows about one strategy. Its name and label are in core/recipe/strategy_list.h.
struct StrategyDescriptor {
    /// The largest part that the strategy takes whole where it fits.
    enum class Packs { Nothing, Sentences, Paragraphs };

    /// Whole sentences for the explanation of a chunk. An empty one leaves that case to the packers' general reasons.
    struct Reasons {
        /// Why a chunk ends where it does.
        std::string_view end;
        std::string_view overSize;
        /// Completes "The next paragraph would fit, but …".
        std::string_view endsEarly;
        /// Completes "The table fits by itself, and is cut …".
        std::string_view cutsWhatFits;
        std::string_view lessOverlap;
        std::string_view moreOverlap;
    };

    /// Adds the chunks of the cutter's region.
    void (*cut)(Cutter& cutter) = nullptr;
    /// The name and version that records carry. The version rises for the texts that would now be cut elsewhere.
    std::string_view (*policy)(const ChunkOptions& options, const Outline& outline) = nullptr;
    /// The options that this strategy reads and others do not, by their names: "min-size".
    std::vector<std::string_view> options;
    Packs packs = Packs::Nothing;
    /// It starts chunks at headings, keeps tables and code whole, and adds context.
    bool followsStructure = false;
    /// It needs to know where the subject changes, and asks the recipe's embedding model if there is one.
    bool comparesMeaning = false;
    Reasons reasons;
};

const StrategyDescriptor& descriptorOf(Strategy strategy);

/// False for an option that only other strategies read, such as "separators" with `structure`.
bool usesOption(Strategy strategy, std::string_view option);

/// Cuts the text as the options say: with a parent size, first into parents and then each of those into chunks.
/// `shifts` is for a strategy that compares meaning: for each of the outline's sentences, from 0 to 1, how much the
/// subject changes before it. Throws an Error past the limit of chunks.
ChunkSet chunkText(const MeasuredText& text, const ChunkOptions& options, const Work& work = {},
                   std::span<const float> shifts = {});

/// The options with which parents are cut: the parent size, and no overlap.
ChunkOptions parentOptions(ChunkOptions options);

#define CHUNKSCOPE_DECLARE(id, name, label, help) StrategyDescriptor describe##id##Strategy();
CHUNKSCOPE_STRATEGIES(CHUNKSCOPE_DECLARE)
#undef CHUNKSCOPE_DECLARE

} // namespace chunkscope
