#include "core/measure/hf/cut_finder.h"

#include "core/base/byte_lanes.h"
#include "core/text/letters.h"

#include <algorithm>
#include <span>

namespace chunkscope::hf {
namespace {

/// Whether one of the steps may put something before a word that starts with `first`.
bool getsPrefix(char32_t first, std::span<const PreTokenizers::value_type> steps) {
    for (const auto& step : steps) {
        if (first != ' ' && step->prefixesWords())
            return true;
        char32_t before = first;
        step->seam(before, first);
    }
    return false;
}

} // namespace

CutFinder::CutFinder(const Stages& stages) : stages_(stages), images_(0x10000) {
    for (const auto& step : stages.normalizers)
        if (step->spaceAlias() != ' ')
            spaceAliases_ += step->spaceAlias();
    for (char32_t left = 0; left < ascii; ++left) {
        asciiSteady_[left] = image(left).steady;
        for (char32_t right = 0; right < ascii; ++right)
            asciiCuts_[left][right] = separates(left, right);
        for (char32_t right = 'a'; right <= 'z' && (isAsciiLetter(left) || left == ' '); ++right)
            keepsWordsWhole_ = keepsWordsWhole_ && !asciiCuts_[left][right];
    }
}

CutFinder::Image CutFinder::freshImage(char32_t c) const {
    std::string bytes;
    appendUtf8(bytes, c);
    TracedText text;
    text.assign(bytes, {0, bytes.size()});
    // A space is left to lead the next piece, which halves their number.
    bool canEndPiece = !isSpace(c) || c == '\n';
    bool mayBeAlias = false;
    for (const auto& step : stages_.normalizers) {
        const char32_t first = decodeAt(text.bytes(), 0).point;
        const char32_t last = decodeBefore(text.bytes(), text.size()).point;
        TracedText output;
        step->apply(text, {false, false}, output);
        // What later steps make of a space's alias is not followed.
        if (!step->isSteady(first) || output.size() == 0 || mayBeAlias)
            return {.known = true};
        canEndPiece = canEndPiece && step->isSteady(last) && !(step->joinsSpaces() && isSpace(last));
        mayBeAlias = first == ' ' && step->spaceAlias() != ' ';
        text = std::move(output);
    }
    return {decodeAt(text.bytes(), 0).point, decodeBefore(text.bytes(), text.size()).point, true, canEndPiece, true};
}

CutFinder::Image CutFinder::image(char32_t c) const {
    if (c >= images_.size())
        return freshImage(c);
    Image found = images_[c].load(std::memory_order_relaxed);
    if (!found.known)
        images_[c].store(found = freshImage(c), std::memory_order_relaxed);
    return found;
}

Seam CutFinder::seam(char32_t& left, char32_t& right) const {
    const PreTokenizers& steps = stages_.preTokenizers;
    for (auto step = steps.begin(); step != steps.end(); ++step) {
        const Seam found = (*step)->seam(left, right);
        // A piece's first word is taken to continue an earlier one, and would go without its prefix.
        if (found == Seam::Splits && getsPrefix(right, {step + 1, steps.end()}))
            return Seam::Unknown;
        if (found != Seam::Joins)
            return found;
    }
    return Seam::Joins;
}

bool CutFinder::separatesNormalized(char32_t left, char32_t right) const {
    if (stages_.normalizedTokens.forbidsCut(left, right))
        return false;
    const Seam found = seam(left, right);
    return found == Seam::Joins ? stages_.model->separates(left, right) : found != Seam::Unknown;
}

bool CutFinder::isInsideWord(std::string_view text, std::size_t cut) const {
    char32_t left = image(decodeBefore(text, cut).point).last;
    char32_t right = image(decodeAt(text, cut).point).first;
    return seam(left, right) == Seam::Joins;
}

bool CutFinder::separates(char32_t left, char32_t right) const {
    const Image before = image(left);
    const Image after = image(right);
    if (!before.canEndPiece || !after.steady || !separatesNormalized(before.last, after.first) ||
        stages_.rawTokens.forbidsCut(left, right))
        return false;
    return after.first != ' ' || std::all_of(spaceAliases_.begin(), spaceAliases_.end(),
                                             [&](char32_t alias) { return separatesNormalized(before.last, alias); });
}

bool CutFinder::cutsAt(std::string_view text, std::size_t offset) const {
    const Decoded right = decodeAt(text, offset);
    const std::size_t after = offset + right.size;
    // A mark that follows could make another character of the right one.
    return separates(decodeBefore(text, offset).point, right.point) &&
           (after == text.size() || image(decodeAt(text, after).point).steady);
}

std::size_t CutFinder::next(std::string_view text, std::size_t start) const {
    const auto byte = [&](std::size_t at) -> char32_t { return static_cast<unsigned char>(text[at]); };
    // Eight letters at a time, which spares most words the mispredicted branch at their end.
    if (keepsWordsWhole_ && start + 1 + lanes::count <= text.size() &&
        (byte(start) == ' ' || isAsciiLetter(byte(start)))) {
        const std::uint64_t bytes = lanes::load(text, start + 1);
        const std::uint64_t small = lanes::between(bytes & ~lanes::all, 'a', 'z') & ~bytes;
        start += std::countr_zero(~small & lanes::all) / 8;
    }
    // Most text never leaves this loop.
    for (; start + 2 < text.size() && (byte(start) | byte(start + 1) | byte(start + 2)) < ascii; ++start)
        if (asciiCuts_[byte(start)][byte(start + 1)] && asciiSteady_[byte(start + 2)])
            return start + 1;

    Decoded left = decodeAt(text, start);
    for (std::size_t at = start + left.size; at < text.size(); at += left.size) {
        const Decoded right = decodeAt(text, at);
        if ((left.point | right.point) < ascii ? asciiCuts_[left.point][right.point]
                                               : separates(left.point, right.point)) {
            const std::size_t after = at + right.size;
            if (after == text.size() || image(decodeAt(text, after).point).steady)
                return at;
        }
        left = right;
    }
    return text.size();
}

} // namespace chunkscope::hf
