#include "core/text/common_characters.h"

#include <array>
#include <bitset>

#include <unicode/ucnv.h>

namespace chunkscope {

namespace {

/// The rows of a two-byte character set that hold its most frequent characters.
struct FirstLevel {
    const char* encoding;
    unsigned firstRow;
    unsigned lastRow;
    unsigned firstCell;
};

constexpr std::array<FirstLevel, 4> firstLevels{{{"GBK", 0xB0, 0xD7, 0xA1},
                                                 {"Big5", 0xA4, 0xC6, 0x40},
                                                 {"EUC-JP", 0xB0, 0xCF, 0xA1},
                                                 {"EUC-KR", 0xB0, 0xC8, 0xA1}}};

std::bitset<0x10000> readFirstLevels() {
    std::bitset<0x10000> common;
    for (const FirstLevel& level : firstLevels) {
        UErrorCode status = U_ZERO_ERROR;
        const icu::LocalUConverterPointer converter(ucnv_open(level.encoding, &status));
        for (unsigned row = level.firstRow; converter.isValid() != 0 && row <= level.lastRow; ++row) {
            for (unsigned cell = level.firstCell; cell < 0xFF; ++cell) {
                const std::array bytes{static_cast<char>(row), static_cast<char>(cell)};
                std::array<UChar, 4> units{};
                status = U_ZERO_ERROR;
                ucnv_toUChars(converter.getAlias(), units.data(), units.size(), bytes.data(), bytes.size(), &status);
                common[units[0]] = true;
            }
        }
    }
    return common;
}

} // namespace

bool isCommonInEastAsia(char32_t c) {
    static const std::bitset<0x10000> common = readFirstLevels();
    return isIdeographOrHangul(c) && common[c];
}

} // namespace chunkscope
