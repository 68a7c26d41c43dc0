#include "core/read/office/word/word_fields.h"

#include "core/base/utf8.h"
#include "core/read/inline_marks.h"
#include "core/read/symbol_fonts.h"

#include <charconv>

namespace chunkscope::office {

namespace {

std::string_view takeWord(std::string_view& text) {
    text = trimmed(text);
    const std::string_view word = text.substr(0, text.find(' '));
    text.remove_prefix(word.size());
    return word;
}

std::string formValue(Xml form) {
    if (const Xml box = form["checkBox"])
        return std::string(checkBox((box["checked"] ? box["checked"] : box["default"]).isOn()));
    const Xml list = form["ddList"];
    std::size_t chosen = (list["result"] ? list["result"] : list["default"]).count("val");
    for (const Xml entry : list)
        if (entry.is("listEntry") && chosen-- == 0)
            return entry.text("val");
    return {};
}

/// `SYMBOL 183 \f "Symbol"`
char32_t symbolOf(std::string_view arguments) {
    std::string_view digits = takeWord(arguments);
    const bool isHex = digits.starts_with("0x");
    digits.remove_prefix(isHex ? 2 : 0);
    std::uint32_t code = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), code, isHex ? 16 : 10);
    const std::string_view font = arguments.substr(arguments.find('"') + 1);
    return symbolCharacter(font.substr(0, font.find('"')), code);
}

/// Word has long stored furigana as an equation that sets one text over another: `\o\ad(\s\up 9(reading),word)`.
std::string rubyOf(std::string_view equation) {
    const std::size_t above = equation.find("\\s\\up");
    const std::size_t readingStart = equation.find('(', above);
    const std::size_t readingEnd = equation.find(')', readingStart);
    const std::size_t end = equation.rfind(')');
    if (equation.find("\\o") > above || readingEnd == std::string_view::npos || end < readingEnd + 2 ||
        isContinuation(equation[readingEnd + 2]))
        return {};
    return std::string(Span{readingEnd + 2, end}.of(equation)) +
           asFurniture(Span{readingStart, readingEnd + 1}.of(equation));
}

std::string shownWithoutResult(std::string_view instruction, Package& package) {
    const std::string name = asciiLower(takeWord(instruction));
    std::string text;
    if (name == "macrobutton" || name == "gotobutton") {
        takeWord(instruction);
        text = trimmed(instruction);
    } else if (const char32_t symbol = name == "symbol" ? symbolOf(instruction) : 0) {
        appendUtf8(text, symbol);
    } else if (name == "eq" && !rubyOf(instruction).empty()) {
        text = rubyOf(instruction);
    } else if (name == "symbol" || name == "eq" || name == "listnum" || name.starts_with("autonum") || name == "toc" ||
               name == "seq" || name == "ref" || name == "date" || name == "docproperty" || name == "includetext") {
        package.omit(Omission::Field);
    }
    return text;
}

} // namespace

std::string WordFields::mark(Xml character, Package& package) {
    const std::string_view type = character.attribute("fldCharType");
    if (type == "begin") {
        open_.push_back({character["ffData"]});
        ++instructions_;
        return {};
    }
    if (open_.empty())
        return {};
    Field& field = open_.back();
    const bool endsInstruction = !field.hasResult;
    instructions_ -= endsInstruction ? 1 : 0;
    field.hasResult = true;
    std::string text;
    if (endsInstruction && !isInInstruction())
        text = field.form || type != "end" ? formValue(field.form) : shownWithoutResult(field.instruction, package);
    if (type == "end")
        open_.pop_back();
    return text;
}

void WordFields::addInstruction(std::string_view text) {
    if (!open_.empty())
        open_.back().instruction += text;
}

} // namespace chunkscope::office
