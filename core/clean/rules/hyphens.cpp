#include "core/clean/lines.h"
#include "core/clean/pass.h"
#include "core/clean/word_list.h"
#include "core/text/scanning.h"

#include <algorithm>
#include <bitset>
#include <optional>
#include <unordered_map>

namespace chunkscope::cleaning {

namespace {

constexpr char32_t softHyphen = 0xAD;
/// Words before which a hyphen hangs on purpose, as in "pre- and post-war".
constexpr std::string_view conjunctions = " and or nor to und oder bzw sowie bis en of och og eller ja tai és et ou ";
/// Languages that write a compound as one word, so that two words around a break say nothing.
constexpr std::string_view compounding = " de nl af sv da no nb nn is fi et hu ";
/// Separates a word from a syllable that happens to be spelt like one.
constexpr std::size_t leastWordBytes = 3;
/// So far back is looked for the start of an address.
constexpr std::size_t addressReach = 200;

constexpr bool isHyphen(char32_t c) {
    return c == '-' || c == U'‐';
}

/// A hyphen at a line's end, between the two parts of what may be one word.
struct Break {
    Span left;
    Span right;
    Span gap; ///< the line end with the blanks around it, or the space that a reader put in its place
};

std::vector<Break> findBreaks(const Pass& pass) {
    const std::string_view text = pass.text;
    const auto mayBeHyphen = [](std::uint8_t byte, std::uint8_t next) {
        return static_cast<std::uint8_t>(static_cast<int>(byte == '-') | static_cast<int>(byte == 0x90) |
                                         static_cast<int>(byte == 0xAD)) &
               static_cast<std::uint8_t>(next <= ' ');
    };
    std::vector<Break> breaks;
    auto block = pass.document.blocks.begin();
    for (std::size_t at = 0; (at = findBytes(text, at, mayBeHyphen) + 1) < text.size();) {
        if (isContinuation(text[at]))
            continue;
        const Decoded hyphen = decodeBefore(text, at);
        const std::size_t lineEnd = skipWhile(text, at, isBlank);
        if ((!isHyphen(hyphen.point) && hyphen.point != softHyphen))
            continue;
        const bool endsLine = lineEndSize(text, lineEnd) > 0;
        if (!endsLine && (lineEnd != at + 1 || !joinsPrintedLines(pass.document.format)))
            continue;
        const Span gap{at, skipWhile(text, lineEnd + lineEndSize(text, lineEnd), isBlank)};
        const Span left{skipBackWhile(text, at - hyphen.size, isAlphanumeric), at - hyphen.size};
        const Span right{gap.end, skipWhile(text, gap.end, isAlphanumeric)};
        while (block != pass.document.blocks.end() && (block->span.end < at || block->kind == BlockKind::Table))
            ++block;
        const bool leavesBlock = block != pass.document.blocks.end() && block->span.start <= gap.end &&
                                 (block->kind == BlockKind::Code || !block->span.contains(Span{at - 1, right.end}));
        // One letter before a hyphen and a space is a grade or a rating, as in "A- B+".
        const bool endedPrintedLine = block != pass.document.blocks.end() && block->span.contains(at) &&
                                      left.size() > 1 &&
                                      (block->kind == BlockKind::Heading || block->kind == BlockKind::Row);
        if (!left.empty() && !right.empty() && !leavesBlock && (endsLine || endedPrintedLine))
            breaks.push_back({left, right, gap});
    }
    return breaks;
}

/// How often the document has certain words and hyphenated pairs, case aside, away from the breaks.
class Spellings {
public:
    Spellings(const Pass& pass, const std::vector<Break>& breaks) {
        const std::string_view text = pass.text;
        for (const Break& broken : breaks) {
            const std::string left = lowerCase(broken.left.of(text));
            const std::string right = lowerCase(broken.right.of(text));
            for (const std::string& word : {left, right, left + right, pairOf(left, right)}) {
                counts_[word] = 0;
                mayBeWanted_[sketchOf(word)] = true;
            }
        }
        auto next = breaks.begin();
        Span previous;
        for (Span word; (word.start = skipWhile(text, word.end, std::not_fn(isAlphanumeric))) < text.size();) {
            word.end = skipWhile(text, word.start, isAlphanumeric);
            while (next != breaks.end() && next->right.end < word.end)
                ++next;
            if (next != breaks.end() && (word == next->left || word == next->right))
                continue;
            pass.work.throwIfStopped();
            if (mayBeWanted_[sketchOf(word.of(text))] ||
                std::any_of(&text[word.start], &text[word.end - 1] + 1, isContinuation))
                count(lowerCase(word.of(text)));
            if (const Decoded between = decodeAt(text, previous.end);
                isHyphen(between.point) && previous.end + between.size == word.start)
                count(lowerCase(pairOf(previous.of(text), word.of(text))));
            previous = word;
        }
    }

    static std::string pairOf(std::string_view left, std::string_view right) {
        return std::string(left).append("-").append(right);
    }

    std::size_t of(std::string_view word) const {
        const auto found = counts_.find(lowerCase(word));
        return found == counts_.end() ? 0 : found->second;
    }

private:
    /// Spares most ASCII words the look-up.
    static std::uint16_t sketchOf(std::string_view word) {
        const auto letter = [&](std::size_t at) { return static_cast<unsigned char>(word[at]) & 0x1FU; };
        return static_cast<std::uint16_t>((letter(0) << 11U | letter(word.size() / 2) << 6U | letter(word.size() - 1)) +
                                          word.size() * 2477);
    }

    void count(const std::string& word) {
        if (const auto found = counts_.find(word); found != counts_.end())
            ++found->second;
    }

    std::unordered_map<std::string, std::size_t> counts_;
    std::bitset<65536> mayBeWanted_;
};

enum class Verdict { Join, Compound, Hanging };

class Speller {
public:
    Speller(Pass& pass, const std::vector<Break>& breaks) : pass_(pass), text_(pass.text), spellings_(pass, breaks) {}

    Verdict judge(const Break& broken) {
        const std::string left(broken.left.of(text_));
        const std::string right(broken.right.of(text_));
        if (pointAt(text_, broken.left.end) == softHyphen)
            return Verdict::Join;
        const bool mayHang = isListed(right, conjunctions) && isSpace(pointAt(text_, broken.right.end));
        const Verdict apart = mayHang ? Verdict::Hanging : Verdict::Compound;
        const char32_t last = pointBefore(text_, broken.left.end);
        const char32_t first = pointAt(text_, broken.right.start);
        if (!isLetterOrMark(last) || !isLetterOrMark(first) || isUnspaced(last) || isUnspaced(first))
            return apart;

        const std::size_t solid = spellings_.of(left + right);
        const std::size_t hyphenated = spellings_.of(Spellings::pairOf(left, right));
        if (solid != hyphenated)
            return solid > hyphenated ? Verdict::Join : Verdict::Compound;
        const bool changesCase = isUpper(last) != isUpper(first);
        if (changesCase || countCodePoints(left) == 1 || inAddress(broken))
            return apart;

        if (!list_)
            list_ = wordListFor(pass_, "broken words were rejoined by the document's own spelling alone");
        const bool inChain =
            isHyphen(pointBefore(text_, broken.left.start)) || isHyphen(pointAt(text_, broken.right.end));
        if (*list_ != nullptr && (*list_)->has(left + right))
            return Verdict::Join;
        if (mayHang)
            return Verdict::Hanging;
        const bool compounds = isListed(pass_.notes.language.substr(0, 2), compounding);
        return isWord(left, inChain) && isWord(right, inChain) && (inChain || !compounds) ? Verdict::Compound
                                                                                          : Verdict::Join;
    }

private:
    bool isWord(const std::string& part, bool mayBeShort) const {
        if (part.size() < leastWordBytes && !mayBeShort)
            return isListed(lowerCase(part), " in on up by to of co ex no so ") && pass_.notes.language == "en";
        return spellings_.of(part) > 0 || (*list_ != nullptr && (*list_)->has(part));
    }

    bool inAddress(const Break& broken) const {
        std::string_view token = text_.substr(0, broken.left.end);
        token.remove_prefix(token.size() - std::min(token.size(), addressReach));
        token.remove_prefix(token.find_last_of(" \t\n") + 1);
        return token.find("://") != std::string_view::npos || token.find('@') != std::string_view::npos ||
               token.starts_with("www.");
    }

    Pass& pass_;
    std::string_view text_;
    Spellings spellings_;
    std::optional<const WordList*> list_;
};

} // namespace

void hyphens(Pass& pass) {
    const std::vector<Break> breaks = findBreaks(pass);
    if (breaks.empty())
        return;
    Speller speller(pass, breaks);
    for (const Break& broken : breaks) {
        switch (speller.judge(broken)) {
        case Verdict::Join:
            pass.propose({broken.left.end, broken.gap.end}, "", "A word broken at the end of a line");
            break;
        case Verdict::Compound:
            pass.propose(broken.gap, "", "A compound or range broken at its own hyphen");
            break;
        case Verdict::Hanging:
            pass.propose(broken.gap, " ", "A hyphen that stands for the rest of a later word");
            break;
        }
    }
}

} // namespace chunkscope::cleaning
