#include "core/read/office/word/word_paragraph.h"

#include "core/base/utf8.h"
#include "core/read/inline_marks.h"
#include "core/read/office/drawings/equation.h"
#include "core/read/symbol_fonts.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace chunkscope::office {

void WordParagraph::add(Xml paragraph, const WordFormat& format) {
    addContent(paragraph, format);
    if (text_.empty())
        hasTyped_ = styles_.looksTyped(styles_.ofRun(paragraph["pPr"]["rPr"], format));
    if (std::exchange(hasHidden_, false))
        package_.omit(Omission::HiddenText);
}

void WordParagraph::addContent(Xml parent, const WordFormat& paragraph) {
    for (const Xml child : parent) {
        const std::string_view name = child.name();
        if (name == "r") {
            addRun(child, paragraph);
        } else if (name == "oMath" || name == "oMathPara") {
            text_ += equationText(child);
            hasProportional_ = true;
        } else if (name == "commentRangeEnd" || name == "subDoc") {
            text_ += anchor_(child);
        } else if (name != "del" && name != "moveFrom" && !name.ends_with("Pr")) {
            addContent(child, paragraph); // links, insertions, content controls, simple fields, smart tags
        }
    }
}

void WordParagraph::addRun(Xml run, const WordFormat& paragraph) {
    const WordFormat format = styles_.ofRun(run["rPr"], paragraph);
    for (const Xml child : run) {
        const std::string_view name = child.name();
        if (name == "rPr")
            continue;
        if (name == "instrText") {
            fields_.addInstruction(child.text());
        } else if (name == "fldChar") {
            const std::string shown = fields_.mark(child, package_);
            text_ += format.hidden.value_or(false) ? "" : shown;
        } else if (format.hidden.value_or(false)) {
            hasHidden_ = hasHidden_ || (name == "t" && !trimmed(child.text()).empty());
        } else if (name == "ruby") {
            addContent(child["rubyBase"], paragraph);
            text_ += '(';
            addContent(child["rt"], paragraph);
            text_ += ')';
        } else if (!fields_.isInInstruction()) {
            text_ += runText(child, format);
        }
    }
}

std::string WordParagraph::runText(Xml element, const WordFormat& format) {
    const std::string_view name = element.name();
    std::string text;
    if (name == "t") {
        std::string stored = element.text();
        std::replace_if(stored.begin(), stored.end(), [](char c) { return c == '\n' || c == '\r'; }, ' ');
        if (styles_.looksTyped(format))
            hasTyped_ = true;
        else if (!trimmed(stored).empty())
            hasProportional_ = true;
        if (!isSymbolFont(format.font.value_or("")))
            return format.superscript.value_or(false) ? raised(stored) : stored;
        for (std::size_t at = 0; at < stored.size(); at += decodeAt(stored, at).size)
            appendSymbol(text, *format.font, decodeAt(stored, at).point);
    } else if (name == "sym") {
        const std::string_view digits = element.attribute("char");
        std::uint32_t code = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), code, 16);
        appendSymbol(text, element.attribute("font"), code);
    } else if (name == "tab" || name == "ptab") {
        text = "\t";
    } else if (name == "br" || name == "cr") {
        text = "\n";
    } else if (name == "noBreakHyphen") {
        text = "-";
    } else {
        text = anchor_(element);
    }
    return text;
}

void WordParagraph::appendSymbol(std::string& text, std::string_view font, char32_t code) {
    if (const char32_t character = symbolCharacter(font, code))
        appendUtf8(text, character);
    else
        package_.omit(Omission::Symbol);
}

} // namespace chunkscope::office
