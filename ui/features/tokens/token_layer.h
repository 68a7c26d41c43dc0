#pragma once

#include "core/measure/tokenizer.h"
#include "ui/session/base/job.h"
#include "ui/widgets/text/text_layer.h"

#include <span>

namespace chunkscope {
struct Document;
}

namespace chunkscope::ui {

/// A text with an exact tokenizer and its rulers. Each pointer keeps alive what it needs.
struct CountedText {
    std::shared_ptr<const Document> document;
    std::shared_ptr<const Tokenizer> tokenizer;
    std::string tokenizerName;
    std::shared_ptr<const Ruler> tokens;
    std::shared_ptr<const Ruler> words;
    std::shared_ptr<const Ruler> chars;
};

/// The span widened to whole characters, since a token may hold only some of a character's bytes.
Span wholeCharacters(std::string_view text, Span span);

/// Colours each token, and marks white space and invisible characters. It encodes only the text near what is in sight.
class TokenLayer : public TextLayer {
public:
    explicit TokenLayer(TextView& view);

    /// Without a tokenizer, or for another document than the view's, no tokens are shown.
    void setText(CountedText text);
    void setMarksShown(bool shown);
    /// A line for each token that holds a part of the character in sight at the offset, and its name if it has no ink.
    QString describe(std::size_t offset) const;
    /// Those that meet the span, as far as the text near what is in sight has been encoded.
    std::span<const Token> tokensOver(Span span) const;
    /// The place of one of those among all of the text's tokens.
    std::size_t numberOf(const Token& token) const { return firstNumber_ + (&token - tokens_.data()); }

    /// Called when `tokensOver` has other answers.
    std::function<void()> changed;

    void paintUnder(QPainter& painter, const TextView& view) override;
    void paintOver(QPainter& painter, const TextView& view) override;
    QString hoverText(const TextHit& hit, const TextView& view) override;

private:
    void encodeInSight();
    void take(Span stretch, std::vector<Token> tokens);

    TextView& view_;
    CountedText text_;
    bool marksShown_ = true;
    /// The tokens of `stretch_`, and the place of their first among all of the text's.
    Span stretch_;
    std::vector<Token> tokens_;
    std::size_t firstNumber_ = 0;
    Job encoding_;
};

} // namespace chunkscope::ui
