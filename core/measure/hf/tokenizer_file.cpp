#include "core/measure/hf/tokenizer_file.h"

#include "core/base/sha256.h"
#include "core/measure/hf/cut_finder.h"
#include "core/text/letters.h"

namespace chunkscope::hf {
namespace {

/// Calls `between` for each stretch of text that no added token takes, and `found` for each that is found, in order.
template <class Between, class Found>
void splitAtAdded(const AddedTokens& added, std::string_view text, const Between& between, const Found& found) {
    for (std::size_t done = 0; done < text.size();) {
        const std::optional<AddedTokens::Match> match = added.next(text, done);
        if (const Span plain{done, match ? match->span.start : text.size()}; !plain.empty())
            between(plain);
        if (!match)
            return;
        found(*match);
        done = match->span.end;
    }
}

class FileTokenizer final : public PieceTokenizer {
public:
    explicit FileTokenizer(std::string_view file)
        : PieceTokenizer({.marksStart = true}), fingerprint_(sha256(file)), stages_(readStages(file)), cuts_(stages_) {}

    std::string fingerprint() const override { return fingerprint_; }
    const std::optional<Frame>& frame() const { return stages_.frame; }
    std::size_t specialTokens() const override { return stages_.specialTokens; }
    std::size_t pieceEnd(std::string_view text, std::size_t start) const override { return cuts_.next(text, start); }
    bool alwaysCutsAt(std::string_view text, std::size_t offset) const override { return cuts_.cutsAt(text, offset); }

    std::size_t orderedPieceEnd(std::string_view text, std::size_t start) const override {
        std::size_t end = cuts_.next(text, start);
        while (end < text.size() && cuts_.isInsideWord(text, end))
            end = cuts_.next(text, end);
        return end;
    }

    void encodePiece(std::string_view piece, bool first, PieceTokens& tokens, const Work& work) const override {
        if (encodePlainWord(piece, tokens, work))
            return;
        const auto encodeSection = [&](Span section) {
            thread_local TracedText text;
            text.assign(piece, section);
            const bool continued = !first && section.start == 0;

            // Where white space would be stripped, no cut follows it, so a piece's end can pass for a real one.
            normalize(stages_.normalizers, text, {.start = !continued});
            encodeNormalized(text, first, continued, tokens, work);
        };
        splitAtAdded(stages_.rawTokens, piece, encodeSection, [&](AddedTokens::Match match) {
            tokens.push_back(
                {match.id, static_cast<std::uint32_t>(match.span.start), static_cast<std::uint32_t>(match.span.end)});
        });
    }

private:
    /// A short cut past the stages for most pieces of English: ASCII letters, perhaps after a space.
    bool encodePlainWord(std::string_view piece, PieceTokens& tokens, const Work& work) const {
        std::array<char, 32> word{};
        const std::uint32_t start = piece.starts_with(' ') ? 1 : 0;
        const std::size_t size = piece.size() - start;
        if (stages_.plainWords == Stages::PlainWords::Unknown || size == 0 || size > word.size())
            return false;
        const int lowerBit = stages_.plainWords == Stages::PlainWords::Lowered ? 0x20 : 0;
        for (std::size_t i = 0; i < size; ++i) {
            if (!isAsciiLetter(static_cast<unsigned char>(piece[start + i])))
                return false;
            word[i] = static_cast<char>(piece[start + i] | lowerBit);
        }
        std::size_t next = tokens.size();
        stages_.model->encodeWord({word.data(), size}, tokens, work);
        for (; next < tokens.size(); ++next)
            tokens[next] = {tokens[next].id, start + tokens[next].start, start + tokens[next].end};
        return true;
    }

    void encodeNormalized(const TracedText& text, bool first, bool continued, PieceTokens& tokens,
                          const Work& work) const {
        const auto encodePart = [&](Span part) {
            thread_local Words words;
            words.text.clear();
            words.text.copy(text, part);
            words.spans.assign(1, {0, part.size()});
            words.continued = continued && part.start == 0;
            words.firstPiece = first;
            for (const auto& step : stages_.preTokenizers)
                step->apply(words);
            encodeWords(words, tokens, work);
        };
        splitAtAdded(stages_.normalizedTokens, text.bytes(), encodePart, [&](AddedTokens::Match match) {
            const Origin origin = text.origin(match.span);
            tokens.push_back({match.id, origin.start, origin.end});
        });
    }

    void encodeWords(const Words& words, PieceTokens& tokens, const Work& work) const {
        for (const Span word : words.spans) {
            work.throwIfStopped();
            std::size_t next = tokens.size();
            stages_.model->encodeWord(word.of(words.text.bytes()), tokens, work);
            for (; next < tokens.size(); ++next) {
                PieceToken& token = tokens[next];
                const Origin origin = words.text.origin({word.start + token.start, word.start + token.end});
                token = {token.id, origin.start, origin.end};
            }
        }
    }

    std::string fingerprint_;
    Stages stages_;
    CutFinder cuts_;
};

} // namespace

std::optional<Frame> frameOf(const Tokenizer& tokenizer) {
    const auto* fromFile = dynamic_cast<const FileTokenizer*>(&tokenizer);
    return fromFile != nullptr ? fromFile->frame() : std::nullopt;
}

std::shared_ptr<const Tokenizer> parseTokenizer(std::string_view file) {
    return std::make_shared<FileTokenizer>(file);
}

} // namespace chunkscope::hf
