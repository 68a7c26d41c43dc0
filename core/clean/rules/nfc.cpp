#include "core/clean/pass.h"
#include "core/text/scanning.h"

#include <algorithm>
#include <new>

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>

namespace chunkscope::cleaning {

namespace {

/// U+0300, the first character that normalisation can concern, starts with this byte.
constexpr std::uint8_t firstConcernedByte = 0xCC;
/// So much is tested at once before its characters are looked at one by one.
constexpr std::size_t windowBytes = 512;
/// Separates a letter with its marks from a heap of marks, which is left alone: ordering them is quadratic.
constexpr std::size_t longestCluster = 1024;

icu::StringPiece pieceOf(std::string_view text, Span span) {
    return {text.data() + span.start, static_cast<int>(span.size())};
}

} // namespace

void nfc(Pass& pass) {
    const std::string_view text = pass.text;
    const auto nextConcerned = [&](std::size_t at) {
        return findBytes(text, at, [](std::uint8_t byte, std::uint8_t) { return byte >= firstConcernedByte; });
    };
    std::size_t at = nextConcerned(0);
    if (at == text.size())
        return;

    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* normalizer = icu::Normalizer2::getNFCInstance(status);
    if (normalizer == nullptr)
        throw std::bad_alloc();
    const auto clings = [&](char32_t c) { return normalizer->hasBoundaryBefore(static_cast<UChar32>(c)) == 0; };

    while (at < text.size()) {
        pass.work.throwIfStopped();
        const std::size_t start = at > 0 && clings(pointAt(text, at)) ? codePointStart(text, at - 1) : at;
        const std::size_t end = skipWhile(text, codePointStart(text, std::min(at + windowBytes, text.size())), clings);
        if (end - start > longestCluster || normalizer->isNormalizedUTF8(pieceOf(text, {start, end}), status) == 0) {
            for (Span cluster{start, start}; cluster.start < end; cluster.start = cluster.end) {
                cluster.end = skipWhile(text, cluster.start + decodeAt(text, cluster.start).size, clings);
                if (cluster.size() == 1 || cluster.size() > longestCluster)
                    continue;
                std::string composed;
                icu::StringByteSink<std::string> sink(&composed);
                normalizer->normalizeUTF8(0, pieceOf(text, cluster), sink, nullptr, status);
                if (U_FAILURE(status) != 0)
                    throw std::bad_alloc();
                pass.propose(cluster, composed, "The same character in its composed form");
            }
        }
        at = nextConcerned(end);
    }
}

} // namespace chunkscope::cleaning
