#include "core/measure/pieces/pair_merge.h"

#include <atomic>

namespace chunkscope {
namespace {

/// Several times the longest usual token, so that a window's end seldom changes its first three quarters.
constexpr std::size_t windowBytes = 512;
/// Below this size, merging costs too little to be worth remembering.
constexpr std::size_t rememberedBytes = 48;
constexpr std::size_t rememberedWindows = 512;

} // namespace

RunMerger::RunMerger() {
    static std::atomic<std::uint32_t> made = 0;
    serial_ = ++made;
}

// In a rule of dashes or any other repeated pattern, the same few windows come again and again.
const PieceTokens& RunMerger::mergeWindow(std::string_view window) const {
    struct Remembered {
        std::uint32_t owner = 0;
        std::string window;
        PieceTokens tokens;
    };
    thread_local std::vector<Remembered> all(rememberedWindows);
    Remembered& known = all[std::hash<std::string_view>()(window) % rememberedWindows];
    if (known.owner != serial_ || known.window != window) {
        known.owner = 0;
        known.window = window;
        known.tokens.clear();
        mergeBytes(window, known.tokens);
        known.owner = serial_;
    }
    return known.tokens;
}

void RunMerger::encodeRun(std::string_view run, PieceTokens& tokens, const Work& work) const {
    if (run.size() < rememberedBytes) {
        mergeBytes(run, tokens);
        return;
    }
    const std::size_t base = tokens.size();
    for (std::size_t size = windowBytes;;) {
        work.throwIfStopped();
        // Each window starts with the last token so far, and joins on if it finds that token again.
        const bool joins = tokens.size() > base;
        const std::uint32_t start = joins ? tokens.back().start : 0;
        const bool last = start + size >= run.size();
        const PieceTokens& found = mergeWindow(run.substr(start, size));
        const std::size_t trusted = last ? size : size - size / 4;
        const bool advances = last || (found.size() > 1 && found[1].end <= trusted);
        if (!advances || (joins && start + found.front().end != tokens.back().end)) {
            size *= 2;
            while (tokens.size() > base && tokens.back().start + size / 4 > start)
                tokens.pop_back();
            continue;
        }
        for (std::size_t i = joins ? 1 : 0; i < found.size() && found[i].end <= trusted; ++i)
            tokens.push_back({found[i].id, start + found[i].start, start + found[i].end});
        if (last)
            return;
    }
}

} // namespace chunkscope
