#include "core/analyze/statistics.h"

#include <algorithm>

namespace chunkscope {

namespace {

double ratio(std::size_t part, std::size_t whole) {
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

std::size_t sumOf(const std::map<Finding, std::size_t>& counts) {
    std::size_t sum = 0;
    for (const auto& [finding, count] : counts)
        sum += count;
    return sum;
}

} // namespace

std::size_t Statistics::documentTokens() const {
    return chunkTokens - std::min(chunkTokens, overlapTokens + contextTokens + specialTokens);
}

std::size_t Statistics::findingCount() const {
    return sumOf(findings);
}

std::size_t Statistics::remarkCount() const {
    return sumOf(remarks);
}

std::size_t Statistics::minSize() const {
    return sizes.empty() ? 0 : sizes.begin()->first;
}

std::size_t Statistics::maxSize() const {
    return sizes.empty() ? 0 : sizes.rbegin()->first;
}

double Statistics::medianSize() const {
    const auto nth = [&](std::size_t rank) -> std::size_t {
        for (const auto& [size, count] : sizes) {
            if (rank < count)
                return size;
            rank -= count;
        }
        return 0;
    };
    return chunks == 0 ? 0 : ratio(nth((chunks - 1) / 2) + nth(chunks / 2), 2);
}

double Statistics::meanSize() const {
    std::size_t total = 0;
    for (const auto& [size, count] : sizes)
        total += size * count;
    return ratio(total, chunks);
}

double Statistics::tokensPerWord() const {
    return ratio(textTokens, textWords);
}

std::size_t Statistics::count(Finding finding) const {
    return findings.contains(finding) ? findings.at(finding) : 0;
}

Statistics& Statistics::operator+=(const Statistics& other) {
    documents += other.documents;
    chunks += other.chunks;
    textTokens += other.textTokens;
    textWords += other.textWords;
    chunkTokens += other.chunkTokens;
    chunkWords += other.chunkWords;
    overlapTokens += other.overlapTokens;
    contextTokens += other.contextTokens;
    specialTokens += other.specialTokens;
    prefixTokens += other.prefixTokens;
    parents += other.parents;
    truncatedTokens += other.truncatedTokens;
    for (const auto& [size, count] : other.sizes)
        sizes[size] += count;
    for (const auto& [finding, count] : other.findings)
        findings[finding] += count;
    for (const auto& [finding, count] : other.remarks)
        remarks[finding] += count;
    return *this;
}

} // namespace chunkscope
