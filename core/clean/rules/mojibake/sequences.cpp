#include "core/clean/rules/mojibake/sequences.h"

#include "core/clean/rules/mojibake/code_pages.h"
#include "core/text/letters.h"

#include <unicode/uchar.h>

namespace chunkscope::cleaning {

namespace {

constexpr char32_t lost = 0xFFFD;

/// Takes halves of surrogate pairs too.
std::optional<Sequence> decodedAt(std::u32string_view line, std::size_t start, std::size_t page) {
    const CodePages& pages = CodePages::instance();
    const std::uint8_t lead = start < line.size() ? pages.byteOf(page, line[start]) : 0;
    const std::size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (lead < 0xC2 || lead > 0xF4 || start + size > line.size())
        return std::nullopt;
    Sequence sequence{start, start + size, static_cast<char32_t>(lead & (0x7FU >> size))};
    std::size_t standIns = 0;
    bool isLost = false;
    for (std::size_t index = start + 1; index < sequence.end; ++index) {
        std::uint8_t byte = pages.byteOf(page, line[index]);
        if (byte == 0) {
            // Later programs turn no-break spaces into spaces, and bytes that the page lacks into marks of loss.
            const bool marksLoss = line[index] == lost || (line[index] == '?' && line.substr(start, 3) == U"â€?");
            if (!marksLoss && (line[index] != ' ' || (size > 2 && index == start + 1 && lead < 0xE4)))
                return std::nullopt;
            byte = marksLoss ? 0xA0 : pages.byteOf(page, 0xA0);
            isLost = isLost || marksLoss;
            ++standIns;
        }
        if (byte < 0x80 || byte >= 0xC0)
            return std::nullopt;
        sequence.meant = sequence.meant << 6U | (byte & 0x3FU);
    }
    sequence.guessed = standIns > 0;
    if (isLost)
        sequence.meant = lost;
    else if (standIns > 1 || sequence.meant < (size == 4 ? 0x10000U : size == 3 ? 0x800U : 0x80U))
        return std::nullopt;
    return sequence;
}

} // namespace

std::optional<Sequence> sequenceAt(std::u32string_view line, std::size_t start, std::size_t page) {
    std::optional<Sequence> sequence = decodedAt(line, start, page);
    if (!sequence)
        return std::nullopt;
    if (U16_IS_LEAD(sequence->meant))
        if (const auto trail = decodedAt(line, sequence->end, page); trail && U16_IS_TRAIL(trail->meant))
            sequence = Sequence{start, trail->end,
                                static_cast<char32_t>(U16_GET_SUPPLEMENTARY(sequence->meant, trail->meant))};
    const auto type = u_charType(static_cast<UChar32>(sequence->meant));
    const bool isNewEmoji = sequence->meant >= 0x1F300 && sequence->meant <= 0x1FAFF;
    const bool exists = (type != U_UNASSIGNED || isNewEmoji) && type != U_SURROGATE && type != U_PRIVATE_USE_CHAR;
    return exists ? sequence : std::nullopt;
}

Sequence withItsSpace(std::u32string_view line, Sequence sequence) {
    const std::u32string_view rest = line.substr(sequence.end);
    // Portuguese has "às", "àquele" and "àquilo".
    const bool wordGoesOn = (rest.starts_with('s') && (rest.size() == 1 || !isLetterOrMark(rest[1]))) ||
                            rest.starts_with(U"quel ") || rest.starts_with(U"quele") || rest.starts_with(U"quela") ||
                            rest.starts_with(U"quilo");
    if (sequence.meant == U'à' && sequence.guessed && !rest.starts_with(' ') && !wordGoesOn)
        --sequence.end;
    return sequence;
}

} // namespace chunkscope::cleaning
