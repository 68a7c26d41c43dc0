#include "core/base/utf8.h"
#include "core/models/caching_embedder.h"
#include "core/models/local/local_model.h"
#include "core/models/local/tasks.h"
#include "core/text/letters.h"

#include <algorithm>
#include <cmath>

namespace chunkscope {

namespace {

/// The model reads so many tokens at once. Such models are trained on sentences, and longer inputs cost more.
constexpr std::size_t windowTokens = 126;
/// Where a window has to end within a sentence, so many tokens on either side are read again, as context only.
constexpr std::size_t contextTokens = 12;
/// From here on, the model itself would call a word a name.
constexpr float likely = 0.5F;

/// Labels are such as B-PER, I-PERSON and FIRST_NAME.
bool isPersonLabel(std::string_view label) {
    std::string kind = asciiLower(label.substr(label.size() > 2 && label[1] == '-' ? 2 : 0));
    std::erase(kind, '_');
    for (const char* name :
         {"per", "pers", "person", "name", "firstname", "middlename", "lastname", "givenname", "surname", "patient"})
        if (kind == name)
            return true;
    return false;
}

/// For each token of a text, the probability that it belongs to a name. It is kept as a vector, so that passages share
/// the cache and the progress of embeddings: a text that has changed a little costs a little.
class TokenScorer final : public CachingEmbedder {
public:
    TokenScorer(std::shared_ptr<const LocalModel> model, bool cacheOnDisk)
        : CachingEmbedder({.cacheName = "names " + model->hash() + ' ' + model->arithmetic(),
                           .cacheOnDisk = cacheOnDisk,
                           .hasOneSize = false,
                           .activity = "Finding names"}),
          model_(std::move(model)), classifier_(*model_, "classifier", model_->config().labels.size()) {
        for (const std::string& label : model_->config().labels)
            isPerson_.push_back(isPersonLabel(label));
    }

private:
    void compute(const std::vector<std::string_view>& texts, const Deliver& deliver, const Work& work) const override {
        std::vector<encoder::Input> inputs;
        inputs.reserve(texts.size());
        for (const std::string_view text : texts)
            inputs.push_back(model_->input(model_->tokenizer().encode(text), model_->config().maxTokens()));
        const std::size_t width = model_->config().width;
        model_->run(
            inputs,
            [&](std::size_t index, std::span<const float> states) {
                std::vector<float> probabilities;
                for (std::size_t start = 0; start < states.size(); start += width)
                    probabilities.push_back(probabilityOf(states.subspan(start, width)));
                deliver(index, std::move(probabilities));
            },
            work);
    }

    float probabilityOf(std::span<const float> state) const {
        const std::vector<float> logits = classifier_.apply(state);
        const float largest = *std::max_element(logits.begin(), logits.end());
        float person = 0;
        float all = 0;
        for (std::size_t label = 0; label < logits.size(); ++label) {
            const float weight = std::exp(logits[label] - largest);
            all += weight;
            person += isPerson_[label] ? weight : 0;
        }
        if (!std::isfinite(all))
            throw encoder::damagedWeights("they give results that are not numbers");
        return person / all;
    }

    std::shared_ptr<const LocalModel> model_;
    Head classifier_;
    std::vector<bool> isPerson_;
};

/// A stretch that the model reads, and the part of it for whose words that reading counts.
struct Window {
    Span read;
    Span judged;
};

bool continuesWord(std::string_view text, std::size_t at) {
    const auto joins = [](char32_t c) { return isAlphanumeric(c) && !isUnspaced(c); };
    return at > 0 && at < text.size() && joins(decodeBefore(text, at).point) && joins(decodeAt(text, at).point);
}

/// A token's bytes in whole code points, without the space that some tokenizers count as its start.
Span spanOfToken(std::string_view text, Span token) {
    Span span{codePointStart(text, token.start), token.end};
    while (span.end < text.size() && isContinuation(text[span.end]))
        ++span.end;
    return trimmed(text, span);
}

/// Divides a paragraph after whole sentences where it can, else after lines, else between words.
void addWindows(std::string_view text, Span paragraph, const LocalModel& model, std::vector<Window>& windows) {
    const std::vector<Token> tokens = model.tokenizer().encode(paragraph.of(text));
    const auto startOf = [&](std::size_t token) {
        return token == 0               ? paragraph.start
               : token >= tokens.size() ? paragraph.end
                                        : codePointStart(text, paragraph.start + tokens[token].span.start);
    };
    enum Cut { InWord, BetweenWords, AfterLine, AfterSentence };
    const auto cutBefore = [&](std::size_t token) {
        const std::size_t at = startOf(token);
        const std::size_t end = trimmed(text, {paragraph.start, at}).end;
        if (continuesWord(text, at) || end <= paragraph.start)
            return InWord;
        const bool atSpace = end < at || isSpace(decodeAt(text, at).point);
        // The full stop after an initial or a title is no sentence's end, and parts a name.
        const char32_t last = decodeBefore(text, end).point;
        const bool mayBeTitle = last == '.' && token >= 2 && tokens[token - 2].span.size() <= 4;
        if ((atSpace && isOneOf(last, U".!?") && !mayBeTitle) || isOneOf(last, U"。！？"))
            return AfterSentence;
        return Span{end, at}.of(text).find('\n') != std::string_view::npos ? AfterLine : BetweenWords;
    };
    // A window is tokenized again by itself, which can give a few tokens more.
    const std::size_t room = std::min(windowTokens, model.config().maxTokens() * 3 / 4);
    const std::size_t context = std::min(contextTokens, room / 8);
    const std::size_t most = room - 2 * context;
    bool startsSentence = true;
    for (std::size_t first = 0; first < tokens.size();) {
        std::size_t end = tokens.size();
        Cut cut = AfterSentence;
        if (end - first > room - context) {
            end = first + most;
            cut = cutBefore(end);
            for (std::size_t token = end - 1; token > first + most / 3 && cut != AfterSentence; --token)
                if (const Cut here = cutBefore(token); here > cut) {
                    cut = here;
                    end = token;
                }
        }
        const Span read{startOf(startsSentence ? first : first - std::min(first, context)),
                        startOf(cut == AfterSentence ? end : end + context)};
        windows.push_back({trimmed(text, read), {startOf(first), startOf(end)}});
        startsSentence = cut == AfterSentence;
        first = end;
    }
}

/// Adds a word to the last name if only spaces part them and the model is about as sure of both.
void addWord(std::string_view text, FoundName word, std::vector<FoundName>& names) {
    if (!names.empty()) {
        FoundName& last = names.back();
        if (word.span.start < last.span.end)
            return;
        const std::string_view gap = Span{last.span.end, word.span.start}.of(text);
        const bool isJoined =
            gap.find_first_not_of(' ') == std::string_view::npos || gap == "-" || gap == "'" || gap == "’";
        if (isJoined && (last.confidence >= likely) == (word.confidence >= likely)) {
            last = {{last.span.start, word.span.end}, std::max(last.confidence, word.confidence)};
            return;
        }
    }
    names.push_back(word);
}

class LocalNameFinder final : public NameFinder {
public:
    LocalNameFinder(std::shared_ptr<const LocalModel> model, bool cacheOnDisk)
        : model_(std::move(model)), scorer_(model_, cacheOnDisk) {}

    std::vector<FoundName> find(std::string_view text, const Work& work) const override {
        std::vector<Window> windows;
        for (std::size_t start = 0; start < text.size();) {
            work.throwIfStopped();
            const std::size_t end = std::min(text.find("\n\n", start), text.size());
            addWindows(text, trimmed(text, {start, end}), *model_, windows);
            start = end + 2;
        }
        std::vector<std::string> texts;
        texts.reserve(windows.size());
        for (const Window& window : windows)
            texts.emplace_back(window.read.of(text));
        const std::vector<Embedding> probabilities = scorer_.embedUnscaled(texts, work);
        std::vector<FoundName> names;
        for (std::size_t i = 0; i < windows.size(); ++i)
            addNames(text, windows[i], probabilities[i], names);
        return names;
    }

    std::string identity() const override { return model_->hash(); }

private:
    /// Such models are trained on the first token of each word, so that one decides.
    void addNames(std::string_view text, const Window& window, const std::vector<float>& probabilities,
                  std::vector<FoundName>& names) const {
        const std::vector<Token> tokens = model_->tokenizer().encode(window.read.of(text));
        // The first and the last probability are those of the special tokens.
        for (std::size_t i = 0; i < tokens.size() && i + 2 < probabilities.size(); ++i) {
            if (probabilities[i + 1] < leastConfidence)
                continue;
            Span word =
                spanOfToken(text, {window.read.start + tokens[i].span.start, window.read.start + tokens[i].span.end});
            if (word.empty() || !window.judged.contains(word.start) || continuesWord(text, word.start) ||
                !isLetter(decodeAt(text, word.start).point))
                continue;
            while (continuesWord(text, word.end))
                word.end += decodeAt(text, word.end).size;
            addWord(text, {word, probabilities[i + 1]}, names);
        }
    }

    std::shared_ptr<const LocalModel> model_;
    TokenScorer scorer_;
};

} // namespace

std::shared_ptr<const NameFinder> localNameFinder(std::shared_ptr<const LocalModel> model, bool cacheOnDisk) {
    const std::vector<std::string>& labels = model->config().labels;
    if (!model->tensors().has("classifier.weight") || std::none_of(labels.begin(), labels.end(), isPersonLabel))
        throw Error(ErrorCode::Option, "This model has no label for people's names, such as B-PER.",
                    "Choose a model for named entities, such as bert-base-NER.");
    return std::make_shared<LocalNameFinder>(std::move(model), cacheOnDisk);
}

} // namespace chunkscope
