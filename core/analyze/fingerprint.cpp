#include "core/analyze/fingerprint.h"

#include "core/text/scanning.h"

#include <algorithm>
#include <bit>
#include <bitset>
#include <new>

#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <xxhash.h>

namespace chunkscope {

namespace {

constexpr std::uint64_t mixer = 0x9E3779B97F4A7C15;

constexpr std::string_view numberWords =
    " zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
    " eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion half"
    " first second third fourth fifth sixth seventh eighth ninth tenth once twice dozen quarter"
    " ii iii iv vi vii viii ix xi xii"
    " zwei drei vier fünf sechs sieben acht neun zehn elf zwölf vierzehn fünfzehn zwanzig dreissig vierzig sechzig"
    " hundert tausend deux trois quatre cinq sept huit neuf dix onze douze quatorze quinze vingt trente quarante"
    " soixante cent mille dos tres cuatro cinco seis siete ocho nueve diez doce catorce quince veinte treinta"
    " cuarenta sesenta cien mil due tre quattro cinque sei sette otto nove dieci quindici venti trenta cento"
    " dois duas três quatro sete oito dez vinte trinta cem twee drie vijf zes zeven negen tien veertien twintig dertig"
    " один два две три четыре пять шесть семь восемь девять десять двадцать тридцать сто"
    " 〇 零 一 二 两 三 四 五 六 七 八 九 十 百 千 万 亿 ";

constexpr std::uint64_t mixed(std::uint64_t hash, std::uint64_t value) {
    return (hash + value + 1) * mixer;
}

/// Never 0, which stands for the missing neighbour in the shingle of a single word.
constexpr WordId idOf(std::uint64_t hash) {
    return std::max<WordId>(1, static_cast<WordId>(((hash ^ hash >> 29U) * mixer) >> 48U));
}

enum class Byte : std::uint8_t { Between, Letter, Digit, Wide };

constexpr auto byteKinds = [] {
    std::array<Byte, 256> kinds{};
    for (char32_t byte = 0; byte < kinds.size(); ++byte)
        if (byte >= 0x80)
            kinds[byte] = Byte::Wide;
        else if (isAsciiAlphanumeric(byte))
            kinds[byte] = isAsciiDigit(byte) ? Byte::Digit : Byte::Letter;
    return kinds;
}();

/// Calls `visit(span, hash, hasDigit)` for each word. The text's closing NUL ends the last one.
template <class Visit>
void forEachWord(const std::string& text, const Visit& visit) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.c_str());
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t start = at;
        std::uint64_t hash = 0;
        bool hasDigit = false;
        for (;;) {
            for (; byteKinds[bytes[at]] == Byte::Letter; ++at)
                hash = mixed(hash, bytes[at]);
            if (byteKinds[bytes[at]] == Byte::Between)
                break;
            const Decoded next = decodeAt(text, at);
            const Category category = categoryOf(next.point);
            const bool isFraction = (next.point >= U'¼' && next.point <= U'¾') || isOneOf(next.point, U"¹²³⅓⅔");
            const bool alone = category == Category::Caseless && isUnspaced(next.point);
            if ((category == Category::Other && !isFraction) || (alone && at > start))
                break;
            hasDigit = hasDigit || category == Category::Digit || isFraction;
            hash = mixed(hash, next.point);
            at += next.size;
            if (alone)
                break;
        }
        if (at > start)
            visit(Span{start, at}, hash, hasDigit);
        if (at == start || bytes[at] == ' ')
            at += bytes[at] < 0x80 ? 1 : decodeAt(text, at).size;
    }
}

const std::bitset<65536>& numberWordIds() {
    static const auto ids = [] {
        std::bitset<65536> set;
        forEachWord(std::string(numberWords), [&](Span, std::uint64_t hash, bool) { set[idOf(hash)] = true; });
        return set;
    }();
    return ids;
}

/// A word, or a pair of neighbouring words.
struct Phrase {
    std::uint64_t hash = 0;
    std::string_view first;
    std::string_view second;

    bool operator==(const Phrase&) const = default;
};

std::vector<Phrase> phrasesOf(const std::string& folded) {
    std::vector<Phrase> phrases;
    phrases.reserve(folded.size() / 2);
    Phrase previous;
    forEachWord(folded, [&](Span span, std::uint64_t hash, bool) {
        const Phrase word{hash, span.of(folded), {}};
        phrases.push_back(word);
        if (!previous.first.empty())
            phrases.push_back({mixed(std::rotl(previous.hash, 32), hash), previous.first, word.first});
        previous = word;
    });
    return phrases;
}

} // namespace

std::string caseFolded(std::string_view text) {
    std::string folded;
    folded.reserve(text.size());
    icu::StringByteSink<std::string> sink(&folded);
    UErrorCode status = U_ZERO_ERROR;
    while (!text.empty()) {
        const std::size_t ascii = findBytes(text, 0, [](std::uint8_t byte, std::uint8_t) { return byte >= 0x80; });
        folded.append(text.substr(0, ascii));
        for (char& c : std::span(folded).last(ascii))
            c = static_cast<char>(c + (c >= 'A' && c <= 'Z' ? 'a' - 'A' : 0));
        text.remove_prefix(ascii);
        constexpr std::size_t stretch = 64;
        const std::size_t size = codePointStart(text, std::min(stretch, text.size()));
        if (size > 0)
            icu::CaseMap::utf8Fold(0, text.substr(0, size), sink, nullptr, status);
        text.remove_prefix(size);
    }
    if (U_FAILURE(status) != 0)
        throw std::bad_alloc();
    return folded;
}

Fingerprint fingerprintOf(std::string_view text) {
    const std::string folded = caseFolded(trimmed(text));
    const XXH128_hash_t exact = XXH3_128bits(folded.data(), folded.size());
    Fingerprint print{.exact = {exact.low64, exact.high64}};
    print.words.reserve(folded.size() / 4);
    const auto& mayBeNumber = numberWordIds();
    forEachWord(folded, [&](Span word, std::uint64_t hash, bool hasDigit) {
        const WordId id = idOf(hash);
        print.words.push_back(id);
        if (hasDigit) {
            const char32_t before = pointBefore(folded, word.start);
            hash = mixed(hash, isOneOf(before, U"-−.,/:$€£¥<>") ? before : 0);
            hash = mixed(hash, pointAt(folded, word.end) == '%' ? 1 : 0);
        }
        if (hasDigit || (mayBeNumber[id] && isListed(word.of(folded), numberWords)))
            print.numbers = mixed(print.numbers ^ print.numbers >> 32U, hash);
    });
    return print;
}

std::vector<std::uint32_t> shinglesOf(std::span<const WordId> words) {
    if (words.empty())
        return {};
    std::vector<std::uint32_t> shingles(2 * words.size() - 1);
    std::copy(words.begin(), words.end(), shingles.begin());
    for (std::size_t i = 1; i < words.size(); ++i)
        shingles[words.size() + i - 1] = std::uint32_t{words[i - 1]} << 16U | words[i];
    return shingles;
}

double wordSimilarity(std::string_view first, std::string_view second) {
    const std::string foldedFirst = caseFolded(first);
    const std::string foldedSecond = caseFolded(second);
    const std::array texts{phrasesOf(foldedFirst), phrasesOf(foldedSecond)};

    // A hash table of the different phrases. The hash only finds a slot; the words themselves are compared.
    struct Slot {
        const Phrase* phrase = nullptr;
        std::size_t lastText = 0;
    };
    std::vector<Slot> slots(std::bit_ceil(2 * (texts[0].size() + texts[1].size()) + 1));
    std::size_t either = 0;
    std::size_t both = 0;
    for (std::size_t text = 0; text < texts.size(); ++text) {
        for (const Phrase& phrase : texts[text]) {
            std::size_t at = (phrase.hash >> 32U) & (slots.size() - 1);
            while (slots[at].phrase != nullptr && *slots[at].phrase != phrase)
                at = (at + 1) & (slots.size() - 1);
            either += slots[at].phrase == nullptr ? 1 : 0;
            both += slots[at].phrase != nullptr && slots[at].lastText != text ? 1 : 0;
            slots[at] = {&phrase, text};
        }
    }
    return both == 0 ? 0 : static_cast<double>(both) / static_cast<double>(either);
}

} // namespace chunkscope
