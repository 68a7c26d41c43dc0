#include "ui/session/chunk_index.h"

#include "core/analyze/analysis.h"

#include <algorithm>

namespace chunkscope::ui {

std::size_t chunkAt(const std::vector<Chunk>& chunks, std::size_t offset) {
    const auto after = std::partition_point(chunks.begin(), chunks.end(),
                                            [&](const Chunk& chunk) { return chunk.span.start <= offset; });
    return after == chunks.begin() ? 0 : static_cast<std::size_t>(after - chunks.begin()) - 1;
}

bool anyGrave(FindingSet findings) {
    const auto all = allFindings();
    return std::any_of(all.begin(), all.end(),
                       [&](const FindingInfo& info) { return info.grave && findings.has(info.finding); });
}

FindingIndex::FindingIndex(const Analysis& analysis) {
    for (std::uint32_t chunk = 0; chunk < analysis.chunks.size(); ++chunk) {
        const FindingSet findings = analysis.chunks[chunk].findings;
        if (findings.empty())
            continue;
        marked.push_back(chunk);
        if (anyGrave(findings))
            grave.push_back(chunk);
    }
    for (const FindingInfo& info : allFindings())
        for (const std::uint32_t chunk : marked)
            if (analysis.chunks[chunk].findings.has(info.finding))
                entries.push_back({info.finding, chunk});
}

std::optional<std::size_t> firstBetween(const std::vector<std::uint32_t>& chunks, std::size_t first, std::size_t last) {
    const auto found = std::lower_bound(chunks.begin(), chunks.end(), first);
    return found != chunks.end() && *found <= last ? std::optional<std::size_t>(*found) : std::nullopt;
}

} // namespace chunkscope::ui
