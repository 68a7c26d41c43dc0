#include "core/read/symbol_fonts.h"

#include "core/base/utf8.h"

#include <algorithm>
#include <array>
#include <initializer_list>

namespace chunkscope {

namespace {

constexpr char32_t privateOffset = 0xF000;

/// The signs of consecutive codes. A full stop stands for a code that we do not know.
struct SignRun {
    std::string_view font;
    char32_t firstCode;
    std::u32string_view signs;
};

/// Of the picture fonts, only the signs that stand in running text: boxes, ticks, arrows, bullets, numbers and faces.
constexpr auto signRuns = std::to_array<SignRun>({
    {"symbol", 0x21, U"!∀#∃%&∋()∗+,−"},
    {"symbol", 0x2F, U"/0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"},
    {"symbol", 0xA0, U"€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑"},
    {"symbol", 0xF1, U"⟩∫"},
    {"wingdings", 0x21, U"✏✂✁....☎✆✉"},
    {"wingdings", 0x43, U"👍👎☜☞☝☟.☺😐☹"},
    {"wingdings", 0x6C, U"●❍■☐☐☐☐⬧⧫◆❖⬥☒"},
    {"wingdings", 0x80, U"⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿"},
    {"wingdings", 0x9E, U"·•▪○○○◉◎○▪☐.✦★"},
    {"wingdings", 0xD8, U"➢"},
    {"wingdings", 0xDF, U"←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇦⇨⇧⇩⬄⇳"},
    {"wingdings", 0xFB, U"✗✓☒☑"},
    {"wingdings2", 0x4F, U"✗✓☒☑☒☒"},
    {"wingdings2", 0x69, U"⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿"},
    {"wingdings2", 0x95, U"•••●○"},
    {"wingdings2", 0xA0, U"▪▪■☐"},
    {"wingdings3", 0x21, U"←→↑↓"},
    {"wingdings3", 0x66, U"←→↑↓"},
    {"wingdings3", 0x70, U"▲▼△▽◀▶◁▷"},
    {"wingdings3", 0x7C, U"◂▸"},
    {"webdings", 0x33, U"◀▶▲▼"},
    {"webdings", 0x61, U"✓.☐...■......●...✗"},
    {"marlett", 0x61, U"✓✓"},
    {"marlett", 0x72, U"✗"},
    {"zapfdingbats", 0x21, U"✁✂✃✄☎✆✇✈✉☛☞✌✍✎✏✐✑✒✓✔✕✖✗✘✙✚✛✜✝✞✟✠✡✢✣✤✥✦✧★"},
    {"zapfdingbats", 0x6C, U"●❍■☐☐☐☐▲▼◆❖"},
    {"zapfdingbats", 0xA8, U"♣♦♥♠①②③④⑤⑥⑦⑧⑨⑩❶❷❸❹❺❻❼❽❾❿①②③④⑤⑥⑦⑧⑨⑩❶❷❸❹❺❻❼❽❾❿➔→↔↕➘➙➚➛➜➝➞➟➠➡➢➣➤"},
});

/// The font's name as `signRuns` has it; empty for a font of letters.
std::string_view symbolFontNamed(std::string_view font) {
    font.remove_prefix(font.find('+') + 1);
    // Most text is in other fonts, and is told by its first letter.
    if (font.empty() ||
        std::string_view("swzmdi").find(static_cast<char>(font.front() | 0x20)) == std::string_view::npos)
        return {};
    std::string name = asciiLower(font.substr(0, font.find_first_of("-,")));
    std::erase(name, ' ');
    for (const std::string_view ending : {"regular", "mt", "std", "itc"})
        if (name.ends_with(ending))
            name.resize(name.size() - ending.size());
    if (name == "dingbats" || name == "itczapfdingbats" || name == "zadb" || name == "monotypesorts")
        return "zapfdingbats";
    const auto* const run =
        std::find_if(signRuns.begin(), signRuns.end(), [&](const SignRun& known) { return known.font == name; });
    return run == signRuns.end() ? std::string_view() : run->font;
}

} // namespace

bool isSymbolFont(std::string_view font) {
    return !symbolFontNamed(font).empty();
}

char32_t symbolCharacter(std::string_view font, char32_t code) {
    const bool isPrivate = code >= privateOffset && code <= privateOffset + 0xFF;
    font = symbolFontNamed(font);
    if (!isPrivate && (code > 0xFF || font.empty()))
        return code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? code : 0;
    code &= 0xFFU;
    if (code == ' ' || (code == '.' && font == "symbol"))
        return code;
    for (const SignRun& run : signRuns)
        if (const std::size_t index = code - run.firstCode; run.font == font && index < run.signs.size())
            return run.signs[index] == '.' ? 0 : run.signs[index];
    return 0;
}

} // namespace chunkscope
