#include "core/clean/rules/latex/latex_units.h"

#include "core/clean/rules/latex/latex_commands.h"
#include "core/read/inline_marks.h"
#include "core/text/scanning.h"

#include <utility>

namespace chunkscope::cleaning {

namespace {

// Names and their symbols, in turns.
constexpr std::string_view unitPrefixes =
    "yocto y zepto z atto a femto f pico p nano n micro µ milli m centi c deci d deca da deka da hecto h kilo k mega M "
    "giga G tera T peta P exa E zetta Z yotta Y kibi Ki mebi Mi gibi Gi tebi Ti pebi Pi mu µ upmu µ textmu µ";
constexpr std::string_view unitSymbols =
    "ampere A candela cd kelvin K kilogram kg gram g metre m meter m mole mol second s becquerel Bq degreeCelsius °C "
    "celsius °C degreecelsius °C coulomb C farad F gray Gy hertz Hz henry H joule J katal kat lumen lm lux lx newton N "
    "ohm Ω Omega Ω pascal Pa radian rad siemens S sievert Sv steradian sr tesla T volt V watt W weber Wb "
    "astronomicalunit au bel B dalton Da day d decibel dB degree ° circ ° electronvolt eV hectare ha hour h litre L "
    "liter L arcminute ′ arcsecond ″ minute min neper Np tonne t percent % angstrom Å AA Å atomicmassunit u barn b "
    "knot kn nauticalmile M bit bit byte B";
/// siunitx's abbreviations are spelt as their symbols, such as \kHz and \mol, but for these.
constexpr std::string_view microAbbreviations = " ug um us umol uA ul uL uV uW uJ uF uH uT ";
/// A declared unit may be made of other declared units, down to this depth.
constexpr int deepestDeclaration = 4;

class UnitWriter {
public:
    explicit UnitWriter(const LatexSource& document) : document_(document) {}

    void write(std::string_view unit, int depth) {
        const LatexSource source(unit, false);
        for (std::size_t at = 0; at < unit.size();) {
            const std::string_view name = unit[at] == '\\' ? source.nameAt(at) : "";
            const std::size_t end = at + (name.empty() ? decodeAt(unit, at).size : 1 + name.size());
            const auto group = source.groupAfter(end);
            const bool takesGroup = group && (unit[at] == '^' || isListed(name, " tothe raiseto of "));
            const std::string argument(takesGroup ? source.inside(*group) : "");
            if (name == "of")
                text_ += "(" + argument + ")";
            else if (name == "raiseto")
                nextPower_ = argument;
            else if (takesGroup && argument.find('\\') == std::string::npos)
                text_ += raised(argument);
            else if (takesGroup)
                write(argument, deepestDeclaration); // as in ^{\circ}
            else if (!name.empty())
                command(name, depth);
            else
                literal(Span{at, end}.of(unit), pointBefore(unit, at));
            at = takesGroup ? group->end : end;
        }
    }

    std::string take() { return collapsed(text_); }

private:
    void command(std::string_view name, int depth) {
        if (const auto body = document_.macro(name); body && depth < deepestDeclaration && text_.size() < longestUnit)
            write(*body, depth + 1);
        else if (name == "per")
            append(text_.empty() ? "1/" : "/", false);
        else if (name == "square" || name == "cubic")
            nextPower_ = name == "square" ? "2" : "3";
        else if (name == "squared" || name == "cubed")
            text_ += name == "squared" ? "²" : "³";
        else if (isListed(name, " , ; : cdot usk ") || name == " ")
            append(" ", false);
        else if (const std::string_view prefix = valueIn(unitPrefixes, name); !prefix.empty())
            startUnit(prefix, false);
        else if (const std::string_view symbol = valueIn(unitSymbols, name); !symbol.empty())
            startUnit(symbol, name != "circ");
        else if (isListed(name, microAbbreviations))
            startUnit("µ" + std::string(name.substr(1)), true);
        else if (!name.starts_with("text") && !name.starts_with("math") && name != "ensuremath" && name != "!")
            startUnit(name, true);
    }

    void literal(std::string_view character, char32_t before) {
        if (before == '^' && isAsciiDigit(character[0]))
            text_ += raised(character);
        else if (character == "." || character == "~" || character == " ")
            append(endsUnit_ && character == " " ? "" : " ", endsUnit_ && character == " ");
        else if (!isListed(character, " { } $ ^ "))
            append(character, false);
    }

    void startUnit(std::string_view symbol, bool isWhole) {
        text_ += endsUnit_ ? " " : "";
        append(symbol, isWhole);
        if (isWhole && !nextPower_.empty())
            text_ += raised(std::exchange(nextPower_, ""));
    }

    void append(std::string_view text, bool endsUnit) {
        // TeX eats the space after a command: "\micro m".
        if (text != " " || !isOneOf(pointBefore(text_, text_.size()), U"µ°/"))
            text_ += text;
        endsUnit_ = endsUnit;
    }

    static constexpr std::size_t longestUnit = 200;

    const LatexSource& document_;
    std::string text_;
    /// A whole unit came last, so that a space goes before the next: "N m".
    bool endsUnit_ = false;
    std::string nextPower_;
};

} // namespace

std::string latexUnit(std::string_view unit, const LatexSource& source) {
    UnitWriter writer(source);
    writer.write(unit, 0);
    return writer.take();
}

std::string_view latexUnitSymbol(std::string_view name) {
    const std::string_view prefix = valueIn(unitPrefixes, name);
    return prefix.empty() ? valueIn(unitSymbols, name) : prefix;
}

} // namespace chunkscope::cleaning
