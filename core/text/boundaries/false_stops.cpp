#include "core/text/boundaries/false_stops.h"

#include "core/base/utf8.h"
#include "core/text/boundaries/words.h"
#include "core/text/letters.h"

#include <algorithm>
#include <array>

namespace chunkscope {

namespace {

/// Words are spelled without their last stop. Those in lower case also match with a capital.
struct Abbreviations {
    std::string_view language;
    /// Titles and connectives, which something always follows.
    std::string_view neverLast;
    /// References such as "Fig. 3". Many are also ordinary words.
    std::string_view beforeNumbers;
    /// These end a sentence only where a common opening word follows.
    std::string_view seldomLast;
    std::string_view openers;
    /// Words that show a number with a stop to be an ordinal.
    std::string_view afterOrdinals;
};

constexpr std::array<Abbreviations, 8> languages{{
    {"en",
     "Mr Mrs Ms Mx Messrs Dr Drs Prof Rev Hon Fr Gen Col Maj Capt Cmdr Lt Sgt Adm Gov Sen Rep Pres Mt Mme Mlle "
     "e.g i.e cf vs viz v",
     "no nos n° fig figs eq eqs sec sect ch chap art para vol vols p pp ref refs tab ex op ver rev ed approx ca c tel "
     "ext est jan feb mar apr jun jul aug sep sept oct nov dec suppl",
     "etc al inc ltd co corp bros jr sr st ave blvd rd dept univ assn govt esp incl resp approx fig figs eq eds vol "
     "Ph.D ibid ft oz lb lbs spp sp Proc Natl Acad Sci Int Conf Trans Calif",
     "A After All Also An And Are As At Before But Can Did Do Does Each For He Her Here His How However I If In Is It "
     "Its Many Most My No Not Now On One Our She Since So Some That The Their Then There These They This Those Thus To "
     "Was We Were What When Where Which While Who Why With Yet You Your"},
    {"de", "Hr Hrn Frl Dipl Ing bzw vgl ggf sog inkl zzgl evtl bspw z.B d.h gem", "nr abs abb bd kap ziff anm s",
     "usw str mio mrd jh hrsg", "Aber Am Auch Das Der Die Dies Ein Eine Er Es Ich Im Sie Und Wenn Wir",
     "Januar Februar März April Mai Juni Juli August September Oktober November Dezember Jahrhundert Jahrhunderts "
     "Auflage Klasse Platz Stock Lebensjahr Geburtstag Kapitel"},
    {"fr", "MM Mmes Mgr Pr Ste p.ex c.-à-d", "env janv févr avr juil déc", "av bd éd",
     "Ce Cette Dans Elle Elles Il Ils Je La Le Les Mais Nous Un Une Vous"},
    {"es", "Sr Sra Srta Sres Dra Lic Ing Dña Sto Sta p.ej", "pág págs núm cap aprox", "Ud Uds Vd avda cía",
     "El Ella En Es Esta Este La Las Los Pero Por Un Una Yo"},
    {"it", "Sig Sigg Sig.ra Dott Dott.ssa Prof.ssa Avv Ing Arch Geom cfr", "pag pagg cap n", "ecc",
     "Il Io La Le Lo Ma Non Questa Questo Un Una"},
    {"pt", "Sr Sra Srta Dra Profa Eng Exmo Exma", "pág cap núm", "av ltda", "Ela Ele Em Eu Mas Não O Os Um Uma"},
    {"nl", "dhr mevr mw ir ing drs bijv o.a d.w.z m.b.t", "nr blz", "enz", "De Dit Een Het Hij Ik Maar Wij Zij"},
    {"ru", "ул пер просп им проф акад доц тов т.е т.к напр см ср", "рис стр табл гл с п ст д кв",
     "г гг др руб коп тыс млн млрд т.д т.п обл", "А В Вы И Мы На Но Он Она Они Это Я"},
}};

/// A bit for each list of Abbreviations.
enum WordList : std::uint8_t { NeverLast = 1, BeforeNumbers = 2, SeldomLast = 4, Openers = 8, AfterOrdinals = 16 };

/// No abbreviation is longer, in bytes.
constexpr std::size_t longestWord = 24;

/// The letters, digits and inner stops that end the text.
std::string_view lastWord(std::string_view text) {
    std::size_t start = text.size();
    while (start > 0 && text.size() - start <= longestWord) {
        const auto [point, size] = decodeBefore(text, start);
        if (!isWordCharacter(point) && point != '.' && point != U'°' && point != '\'' && point != U'’')
            break;
        start -= size;
    }
    text.remove_prefix(start);
    return text.starts_with('\'') ? text.substr(1) : text;
}

/// The first run of letters, after any opening quotation marks.
std::string_view firstWord(std::string_view text) {
    std::size_t start = 0;
    while (start < text.size() &&
           std::u32string_view(U"\"'“‘«„").find(decodeAt(text, start).point) != std::string::npos)
        start += decodeAt(text, start).size;
    std::size_t end = start;
    while (end < text.size() && end - start <= longestWord && isLetter(decodeAt(text, end).point))
        end += decodeAt(text, end).size;
    // With its stop, so that the initial "A." is not the article.
    return Span{start, end + (text.substr(end).starts_with('.') ? 1 : 0)}.of(text);
}

bool isInitial(std::string_view word) {
    const auto [point, size] = decodeAt(word, 0);
    return size == word.size() && isUpper(point);
}

/// "U.S", "a.m", "J.R.R"
bool isDottedLetters(std::string_view word) {
    for (std::size_t at = 0; at < word.size();) {
        const auto [point, size] = decodeAt(word, at);
        at += size;
        if (!isLetter(point) || isUnspaced(point) || (at < word.size() && word[at] != '.'))
            return false;
        ++at;
    }
    return word.find('.') != std::string_view::npos;
}

std::size_t bulletSize(std::string_view line) {
    const auto [point, size] = decodeAt(line, 0);
    return std::u32string_view(U"-*+•◦▪‣⁃").find(point) != std::u32string_view::npos ? size : 0;
}

/// "12.", "2.1.", "b)", "(iv)", "3.)"
std::size_t numberSize(std::string_view line) {
    line = line.substr(0, longestWord);
    // Most lines start with a word, which ends in neither of the marks that close a number.
    const auto wordEnd = std::ranges::find_if(line, [](char c) { return c == ' ' || c == '.' || c == ')'; });
    if (wordEnd == line.end() || *wordEnd == ' ')
        return 0;
    const std::size_t start = line.starts_with('(') ? 1 : 0;
    const auto runEnd = [&](std::string_view set) { return std::min(line.find_first_not_of(set, start), line.size()); };
    std::size_t end = std::max({runEnd("ivx"), runEnd("IVX"), runEnd("0123456789")});
    constexpr std::size_t longestNumber = 3;
    if (end > start && isAsciiDigit(static_cast<char32_t>(line[start]))) {
        if (end - start > longestNumber)
            return 0;
        end = runEnd("0123456789.");
        end -= line[end - 1] == '.' ? 1 : 0;
    }
    if (end == start && start < line.size() && line[start] >= 'a' && line[start] <= 'z')
        ++end;
    const std::string_view close = line.substr(end);
    if (end == start || !(close.starts_with('.') || close.starts_with(')')))
        return 0;
    return end + (close.starts_with(".)") ? 2 : 1);
}

bool isOnlyListMarker(std::string_view sentence) {
    if (sentence.size() > longestWord)
        return false;
    sentence.remove_prefix(std::min(sentence.find_first_not_of("> *"), sentence.size() - 1));
    sentence = trimmed(sentence.substr(bulletSize(sentence)));
    return numberSize(sentence) == sentence.size();
}

/// A short bracket with the sentence's own stop after it, as a quotation's source has: "(Oak 12)."
bool opensWithSource(std::string_view text) {
    constexpr std::size_t longestSource = 60;
    const std::size_t close = text.substr(0, longestSource).find(')');
    return text.starts_with('(') && close != std::string_view::npos && text.substr(close).starts_with(").");
}

} // namespace

std::size_t listMarkerSize(std::string_view line) {
    const std::size_t size = line.empty() ? 0 : std::max(bulletSize(line), numberSize(line));
    return size > 0 && size < line.size() && (line[size] == ' ' || line[size] == '\t') ? size + 1 : 0;
}

FalseStops::FalseStops(std::string_view language) {
    const auto add = [&](WordList list, std::string_view words) {
        for (const Span word : spacedWords(words, {0, words.size()}))
            lists_[word.of(words)] |= list;
    };
    for (const Abbreviations& known : languages) {
        if (known.language != "en" && language != "und" && known.language != language.substr(0, language.find('-')))
            continue;
        add(NeverLast, known.neverLast);
        add(BeforeNumbers, known.beforeNumbers);
        add(SeldomLast, known.seldomLast);
        add(Openers, known.openers);
        add(AfterOrdinals, known.afterOrdinals);
    }
}

unsigned FalseStops::listsWith(std::string_view word) const {
    const auto found = lists_.find(word);
    return found == lists_.end() ? 0 : found->second;
}

bool FalseStops::continues(std::string_view sentence, std::string_view rest) const {
    if (isOnlyListMarker(sentence) || opensWithSource(rest))
        return true;
    const char32_t next = decodeAt(rest, 0).point;
    if (!sentence.ends_with('.')) {
        const char32_t last = decodeBefore(sentence, sentence.size()).point;
        return isLower(next) && std::u32string_view(U"!\"'”’»“)]").find(last) != std::u32string_view::npos;
    }

    const std::string_view word = lastWord(sentence.substr(0, sentence.size() - 1));
    if (word.empty())
        return false;
    const std::string lower = asciiLower(word);
    const bool isAcronym = word.size() > 1 && isUpper(decodeBefore(word, word.size()).point);
    const unsigned lists = listsWith(word) | (lower == word || isAcronym || isInitial(word) ? 0 : listsWith(lower));
    if ((lists & NeverLast) != 0 ||
        ((lists & BeforeNumbers) != 0 && (isAsciiDigit(next) || next == '(' || next == '[')))
        return true;
    if (word.size() <= 2 && isAsciiDigit(decodeAt(word, 0).point))
        return (listsWith(firstWord(rest)) & AfterOrdinals) != 0;
    return (isInitial(word) || isDottedLetters(word) || (lists & SeldomLast) != 0) &&
           (listsWith(firstWord(rest)) & Openers) == 0;
}

} // namespace chunkscope
