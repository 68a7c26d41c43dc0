#include "core/read/html/parsing/charset.h"

#include "core/base/utf8.h"
#include "core/read/html/parsing/tags.h"

#include <unicode/ucnv.h>

#include <algorithm>
#include <array>

namespace chunkscope::html {

namespace {

struct Labels {
    std::string_view encoding;
    std::string_view labels;
};

/// The labels that the WHATWG Encoding standard gives another meaning than ICU does, or that ICU lacks.
constexpr auto webLabels = std::to_array<Labels>({
    {"UTF-8", "unicode-1-1-utf-8 unicode11utf8 unicode20utf8 utf-8 utf8 x-unicode20utf8"},
    {"windows-1252", "ansi_x3.4-1968 ascii cp1252 cp819 csisolatin1 ibm819 iso-8859-1 iso-ir-100 iso8859-1 iso88591 "
                     "iso_8859-1 iso_8859-1:1987 l1 latin1 us-ascii x-cp1252 x-user-defined"},
    {"windows-1250", "x-cp1250"},
    {"windows-1251", "x-cp1251"},
    {"windows-1254", "csisolatin5 iso-8859-9 iso-ir-148 iso8859-9 iso88599 iso_8859-9 iso_8859-9:1989 l5 latin5 "
                     "x-cp1254"},
    {"windows-1253", "x-cp1253"},
    {"windows-1255", "x-cp1255"},
    {"windows-1256", "x-cp1256"},
    {"windows-1257", "x-cp1257"},
    {"windows-1258", "x-cp1258"},
    {"macintosh", "x-mac-roman"},
    {"x-mac-cyrillic", "x-mac-ukrainian"},
    {"ISO-8859-6", "csiso88596e csiso88596i"},
    {"windows-874", "dos-874 iso-8859-11 iso8859-11 iso885911 tis-620"},
    {"ISO-8859-8", "csiso88598e csiso88598i iso-8859-8-i logical visual"},
    {"KOI8-R", "koi koi8"},
    {"KOI8-U", "koi8-ru"},
    {"GB18030", "chinese csgb2312 csiso58gb231280 gb2312 gb_2312 gb_2312-80 gbk iso-ir-58 x-gbk"},
    {"Big5-HKSCS", "big5 cn-big5 csbig5 x-x-big5"},
    {"windows-31j", "csshiftjis ms932 ms_kanji shift-jis shift_jis sjis x-sjis"},
    {"windows-949", "cseuckr csksc56011987 euc-kr iso-ir-149 korean ks_c_5601-1987 ks_c_5601-1989 ksc5601 ksc_5601"},
    {"UTF-16LE", "csunicode iso-10646-ucs-2 ucs-2 unicode unicodefeff utf-16"},
    {"UTF-16BE", "unicodefffe"},
});

/// The value after `key=` in a list such as `text/html; charset=utf-8`.
std::string parameter(std::string_view list, std::string_view key) {
    const std::string lower = asciiLower(list);
    const std::size_t at = lower.find(key);
    const std::size_t start = at == std::string::npos ? at : lower.find_first_not_of(" \t\r\n=\"'", at + key.size());
    return start == std::string::npos ? "" : lower.substr(start, lower.find_first_of(" \t\r\n;\"'?", start) - start);
}

std::string encodingInMeta(std::string_view bytes) {
    for (TagScanner scanner(bytes); !scanner.atEnd();) {
        scanner.text();
        const auto tag = scanner.tag();
        if (!tag || tag->closing)
            continue;
        if (traitsOf(tag->name).rawText && !tag->selfClosing)
            scanner.rawText(tag->name);
        if (tag->name != "meta")
            continue;
        std::string encoding = encodingOfLabel(tag->attribute("charset"));
        if (encoding.empty() && asciiLower(tag->attribute("http-equiv")) == "content-type")
            encoding = encodingOfLabel(parameter(tag->attribute("content"), "charset"));
        if (!encoding.empty())
            return encoding;
    }
    return {};
}

std::string encodingInXmlDeclaration(std::string_view bytes) {
    return bytes.starts_with("<?xml") ? encodingOfLabel(parameter(bytes.substr(0, bytes.find('>')), "encoding")) : "";
}

/// A declaration that could be read as ASCII is not in a wide encoding, whatever it says.
std::string narrowed(const std::string& encoding) {
    const std::string lower = asciiLower(encoding);
    return lower.starts_with("utf-16") || lower.starts_with("utf-32") ? "UTF-8" : encoding;
}

} // namespace

std::string encodingOfLabel(std::string_view label) {
    std::string name = asciiLower(trimmed(validUtf8(label)));
    for (const Labels& known : webLabels)
        if (isAmong(name, known.labels))
            return std::string(known.encoding);
    UErrorCode status = U_ZERO_ERROR;
    return !name.empty() && ucnv_countAliases(name.c_str(), &status) > 0 ? name : "";
}

std::string declaredEncoding(std::string_view bytes) {
    const std::string encoding = encodingInMeta(bytes);
    return narrowed(encoding.empty() ? encodingInXmlDeclaration(bytes) : encoding);
}

std::string declaredXmlEncoding(std::string_view bytes) {
    if (bytes.starts_with("<?xml") || validUtf8(bytes) == bytes)
        return narrowed(encodingInXmlDeclaration(bytes));
    return declaredEncoding(bytes);
}

} // namespace chunkscope::html
