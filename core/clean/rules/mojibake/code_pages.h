#pragma once

// The `mojibake` rule repairs UTF-8 that was read in a single-byte code page, such as "cafÃ©". mojibake.cpp finds
// suspect lines and undoes one misreading after another. whole_words.h decides by comparing how odd a line looks before
// and after; misreadings.h picks single characters out of lines that this cannot explain.

#include <cstddef>
#include <cstdint>
#include <vector>

namespace chunkscope::cleaning {

/// The single-byte code pages that UTF-8 is mistaken for, likeliest first. The first stands for both Windows-1252 and
/// Latin-1.
class CodePages {
public:
    /// A bit for each page.
    using Set = std::uint32_t;
    static constexpr std::size_t count = 24;
    /// The first pages are mistaken so often that single characters are looked for in them too.
    static constexpr std::size_t usualCount = 11;

    static const CodePages& instance();

    /// The byte from 0x80 that the page shows as this character, or 0.
    std::uint8_t byteOf(std::size_t page, char32_t c) const { return c < beyond ? bytes_[page * beyond + c] : 0; }

    /// The pages in which the character is the first byte of a UTF-8 sequence, and those in which it is a later one.
    Set leading(char32_t c) const { return c < beyond ? leading_[c] : 0; }
    Set continuing(char32_t c) const { return c < beyond ? continuing_[c] : 0; }

    /// What Windows-1252 means by the byte of a C1 control; the control itself if nothing.
    char32_t western(char32_t control) const { return western_[control - 0x80]; }

private:
    CodePages();
    void add(std::size_t page, char32_t c, std::uint8_t byte);

    static constexpr char32_t beyond = 0x10000;

    std::vector<std::uint8_t> bytes_;
    std::vector<Set> leading_;
    std::vector<Set> continuing_;
    std::vector<char32_t> western_;
};

} // namespace chunkscope::cleaning
