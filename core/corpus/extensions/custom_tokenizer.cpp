#include "core/base/utf8.h"
#include "core/corpus/extensions/registration.h"
#include "core/measure/added_tokenizers.h"

#include <algorithm>

namespace chunkscope {

namespace {

std::vector<std::size_t> checkedStarts(const CustomTokenizer& tokenizer, std::string_view text) {
    if (text.empty())
        return {};
    std::vector<std::size_t> starts = tokenizer.tokenStarts(text);
    if (!std::ranges::is_sorted(starts) || (!starts.empty() && starts.back() >= text.size()))
        throw Error(ErrorCode::Tokenizer, "The tokenizer \"" + tokenizer.name + "\" gave wrong offsets.",
                    "Give the byte at which each token starts, in order.");
    return starts;
}

/// Nothing is known of where a user's tokenizer joins text, so an exact length takes a call of its function.
class CustomRuler final : public Ruler {
public:
    CustomRuler(const CustomTokenizer& tokenizer, std::string_view text)
        : tokenizer_(tokenizer), text_(text), starts_(checkedStarts(tokenizer, text)) {}

    std::size_t length(Span span) const override {
        return span.empty() ? 0 : checkedStarts(tokenizer_, span.of(text_)).size();
    }

    std::size_t lengthAfter(std::string_view context, Span span) const override {
        return checkedStarts(tokenizer_, std::string(context).append(span.of(text_))).size();
    }

    std::size_t overhead() const override { return tokenizer_.specialTokens; }

    std::size_t position(std::size_t offset) const override {
        return std::ranges::lower_bound(starts_, offset) - starts_.begin();
    }

    std::size_t offsetAt(std::size_t position) const override {
        return position < starts_.size() ? codePointStart(text_, starts_[position]) : text_.size();
    }

private:
    const CustomTokenizer& tokenizer_;
    std::string_view text_;
    std::vector<std::size_t> starts_;
};

class WrappedTokenizer final : public Tokenizer {
public:
    explicit WrappedTokenizer(CustomTokenizer own) : own_(std::move(own)) {}

    std::string fingerprint() const override { return "custom:" + own_.name; }
    bool isEstimate() const override { return false; }
    std::size_t specialTokens() const override { return own_.specialTokens; }
    std::size_t count(std::string_view text) const override { return checkedStarts(own_, text).size(); }

    std::vector<Token> encode(std::string_view /*text*/) const override {
        throw Error(ErrorCode::Tokenizer, "The tokenizer \"" + own_.name + "\" has offsets, but no ids.",
                    "Choose a built-in one, such as cl100k_base.");
    }

    std::unique_ptr<Ruler> index(std::string_view text, const Work& work) const override {
        work.throwIfStopped();
        return std::make_unique<CustomRuler>(own_, text);
    }

private:
    CustomTokenizer own_;
};

} // namespace

void addTokenizer(CustomTokenizer tokenizer) {
    requireNameAndFunction("tokenizer", tokenizer.name, tokenizer.tokenStarts != nullptr);
    const std::string name = tokenizer.name;
    if (!registerTokenizer(name, std::make_shared<const WrappedTokenizer>(std::move(tokenizer))))
        throw nameTaken("tokenizer", name);
}

} // namespace chunkscope
