#include "core/measure/estimates.h"

#include "core/base/error.h"
#include "core/base/utf8.h"

#include <algorithm>

namespace chunkscope {
namespace {

/// So many `tokens` for so many `units`.
struct Formula {
    std::string_view name;
    std::size_t tokens;
    std::size_t units;
    std::size_t (*countUnits)(std::string_view);
    std::unique_ptr<Ruler> (*unitRuler)(std::string_view);

    std::size_t of(std::size_t count) const { return count * tokens / units; }
};

constexpr Formula byWords{"estimate-words", 13, 10, countWords, wordRuler};
constexpr Formula byChars{"estimate-chars", 1, 4, countCodePoints, charRuler};

class EstimateRuler final : public Ruler {
public:
    EstimateRuler(const Formula& formula, std::string_view text)
        : formula_(formula), units_(formula.unitRuler(text)), total_(position(text.size())) {}

    std::size_t length(Span span) const override { return formula_.of(units_->length(span)); }

    std::size_t lengthAfter(std::string_view context, Span span) const override {
        return formula_.of(units_->lengthAfter(context, span));
    }

    // Rounded up, because it counts the tokens that have started.
    std::size_t position(std::size_t offset) const override {
        return (units_->position(offset) * formula_.tokens + formula_.units - 1) / formula_.units;
    }

    std::size_t offsetAt(std::size_t position) const override {
        return units_->offsetAt(std::min(position, total_) * formula_.units / formula_.tokens);
    }

private:
    const Formula& formula_;
    std::unique_ptr<Ruler> units_;
    std::size_t total_;
};

class Estimate final : public Tokenizer {
public:
    explicit Estimate(const Formula& formula) : formula_(formula) {}

    std::string fingerprint() const override { return std::string(formula_.name); }
    bool isEstimate() const override { return true; }
    std::size_t specialTokens() const override { return 0; }
    std::size_t count(std::string_view text) const override { return formula_.of(formula_.countUnits(text)); }

    std::vector<Token> encode(std::string_view /*text*/) const override {
        throw Error(ErrorCode::Tokenizer, fingerprint() + " is an estimate, which has a count but no tokens.",
                    "Choose an exact tokenizer, such as cl100k_base.");
    }

    std::unique_ptr<Ruler> index(std::string_view text, const Work& work) const override {
        work.throwIfStopped();
        return std::make_unique<EstimateRuler>(formula_, text);
    }

private:
    const Formula& formula_;
};

} // namespace

std::shared_ptr<const Tokenizer> estimateNamed(std::string_view name) {
    for (const Formula* formula : {&byWords, &byChars})
        if (formula->name == name)
            return std::make_shared<Estimate>(*formula);
    return nullptr;
}

std::size_t estimateByWords(std::size_t words) {
    return byWords.of(words);
}

std::size_t estimateByChars(std::size_t codePoints) {
    return byChars.of(codePoints);
}

} // namespace chunkscope
