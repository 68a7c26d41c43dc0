#include "core/clean/rules/mojibake/code_pages.h"

#include <array>
#include <string_view>

#include <unicode/ucnv.h>

namespace chunkscope::cleaning {

namespace {

constexpr std::array names{"windows-1252",   "windows-1251",
                           "windows-1250",   "windows-1254",
                           "windows-1257",   "windows-1253",
                           "windows-1255",   "windows-1256",
                           "iso-8859-2",     "macintosh",
                           "ibm437",         "koi8-r",
                           "koi8-u",         "ibm866",
                           "ibm850",         "ibm852",
                           "iso-8859-15",    "iso-8859-5",
                           "iso-8859-7",     "iso-8859-13",
                           "x-mac-cyrillic", "x-mac-centraleurroman",
                           "windows-874",    "windows-1258"};
static_assert(names.size() == CodePages::count);

constexpr char32_t replacementCharacter = 0xFFFD;

} // namespace

const CodePages& CodePages::instance() {
    static const CodePages pages;
    return pages;
}

CodePages::CodePages() : bytes_(count * beyond), leading_(beyond), continuing_(beyond) {
    for (std::size_t page = 0; page < count; ++page) {
        for (char32_t value = 0x80; value <= 0xFF; ++value) {
            const auto byte = static_cast<char>(value);
            std::array<char32_t, 2> shown{};
            UErrorCode status = U_ZERO_ERROR;
            ucnv_convert("UTF32_PlatformEndian", names[page], reinterpret_cast<char*>(shown.data()), sizeof shown,
                         &byte, 1, &status);
            // Lenient decoders show a byte that the page lacks as Latin-1 does.
            const bool known = U_SUCCESS(status) != 0 && shown[0] >= 0x80 && shown[0] < replacementCharacter;
            add(page, known ? shown[0] : value, static_cast<std::uint8_t>(value));
            // A Windows page also stands for the ISO page that has controls in place of its punctuation.
            if (page == 0 || (value < 0xA0 && std::string_view(names[page]) == "windows-1254"))
                add(page, value, static_cast<std::uint8_t>(value));
            if (page == 0)
                western_.push_back(known ? shown[0] : value);
        }
        // IBM left this byte out, where Microsoft's page of the same number has it.
        if (std::string_view(names[page]) == "ibm852")
            add(page, U'¬', 0xAA);
    }
}

void CodePages::add(std::size_t page, char32_t c, std::uint8_t byte) {
    bytes_[page * beyond + c] = byte;
    if (byte < 0xC0)
        continuing_[c] |= 1U << page;
    else if (byte >= 0xC2 && byte <= 0xF4)
        leading_[c] |= 1U << page;
}

} // namespace chunkscope::cleaning
