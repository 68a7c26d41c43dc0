#include "core/read/office/drawings/equation.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/text/letters.h"

#include <algorithm>

namespace chunkscope::office {

namespace {

std::string textOf(Xml element);

std::string contentOf(Xml element) {
    std::string text;
    bool needsGap = false;
    for (const Xml child : element) {
        const std::string part = textOf(child);
        if (part.empty())
            continue;
        // Without a space, a letter after x^k or 1/z would read as part of the exponent or the denominator.
        const char32_t first = decodeAt(part, 0).point;
        if (needsGap && (isLetter(first) || isAsciiDigit(first)))
            text += ' ';
        text += part;
        needsGap = !child.is("r") && !child.is("t") && !part.ends_with(')');
    }
    return text;
}

bool isBracketed(std::string_view text) {
    int open = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        open += text[at] == '(' ? 1 : text[at] == ')' ? -1 : 0;
        if (open <= 0)
            return at > 0 && at + 1 == text.size();
    }
    return false;
}

/// In brackets, unless it is plainly one thing.
std::string operand(Xml element) {
    std::string text(trimmed(contentOf(element)));
    const bool isNumber = std::all_of(text.begin(), text.end(), [](char c) { return c >= '0' && c <= '9'; });
    return isNumber || countCodePoints(text) == 1 || isBracketed(text) ? text : "(" + text + ")";
}

std::string script(char mark, Xml element) {
    const std::string text = operand(element);
    return text.empty() ? text : mark + text;
}

std::string scripts(Xml element) {
    return script('_', element["sub"]) + script('^', element["sup"]);
}

/// A bracket, operator or accent that the element's properties choose.
std::string sign(Xml property, std::string_view otherwise) {
    return property ? excerpt(property.text("val"), 2) : std::string(otherwise);
}

std::string listOf(Xml element, std::string_view name, std::string_view separator) {
    std::vector<std::string> parts;
    for (const Xml child : element)
        if (child.is(name))
            parts.push_back(textOf(child));
    return joined(parts, separator);
}

std::string fraction(Xml element) {
    if (element["fPr"]["type"].attribute("val") == "noBar")
        return contentOf(element["num"]) + "¦" + contentOf(element["den"]);
    return operand(element["num"]) + "/" + operand(element["den"]);
}

std::string root(Xml element) {
    const std::string degree = contentOf(element["deg"]);
    return (degree.empty() ? "√" : "√[" + degree + "]") + operand(element["e"]);
}

std::string function(Xml element) {
    const std::string argument = element["e"]["f"] ? operand(element["e"]) : contentOf(element["e"]);
    return contentOf(element["fName"]) + (argument.starts_with('(') ? "" : " ") + argument;
}

std::string textOf(Xml element) {
    const std::string_view name = element.name();
    if (name == "t")
        return element.text();
    if (name == "del" || name == "moveFrom" || name.ends_with("Pr"))
        return {};
    if (name == "f")
        return fraction(element);
    if (name == "rad")
        return root(element);
    if (name == "func")
        return function(element);
    if (name == "sSup" || name == "sSub" || name == "sSubSup")
        return contentOf(element["e"]) + scripts(element);
    if (name == "sPre")
        return scripts(element) + " " + contentOf(element["e"]);
    if (name == "nary")
        return sign(element["naryPr"]["chr"], "∫") + scripts(element) + " " + contentOf(element["e"]);
    if (name == "limLow" || name == "limUpp")
        return contentOf(element["e"]) + script(name == "limLow" ? '_' : '^', element["lim"]);
    if (name == "d")
        return sign(element["dPr"]["begChr"], "(") + listOf(element, "e", sign(element["dPr"]["sepChr"], "|")) +
               sign(element["dPr"]["endChr"], ")");
    if (name == "acc")
        return operand(element["e"]) + sign(element["accPr"]["chr"], "\u0302");
    if (name == "bar")
        return operand(element["e"]) + (element["barPr"]["pos"].attribute("val") == "top" ? "\u0305" : "\u0332");
    if (name == "groupChr")
        return operand(element["e"]);
    if (name == "phant" && !element["phantPr"]["show"].flag("val", true))
        return {};
    if (name == "m")
        return listOf(element, "mr", "; ");
    if (name == "mr")
        return listOf(element, "e", ", ");
    if (name == "eqArr")
        return listOf(element, "e", "; ");
    if (name == "oMathPara")
        return listOf(element, "oMath", "\n");
    return contentOf(element);
}

} // namespace

std::string equationText(Xml equation) {
    return textOf(equation);
}

} // namespace chunkscope::office
