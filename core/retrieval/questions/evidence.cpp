#include "core/retrieval/questions/evidence.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/measure/ruler.h"
#include "core/retrieval/questions/passage_finder.h"
#include "core/retrieval/words/terms.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// Separates a quote that other cleaning rules changed from one of another text.
constexpr double leastWordsKept = 0.8;

using Search = std::optional<Span> (PassageFinder::*)(std::string_view, std::size_t);

/// Whether the word at the offset is a mask such as [EMAIL] or [PERSON_2].
bool isMask(std::string_view quote, std::size_t at) {
    const std::size_t open = quote.rfind('[', at);
    if (open == std::string_view::npos)
        return false;
    const std::size_t close = quote.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_", open + 1);
    return close != std::string_view::npos && close > at && quote[close] == ']' && quote[open + 1] >= 'A';
}

/// Whether cleaning could have made the quote of the text: nearly all of its words are there, in order.
bool couldBeCleanedFrom(std::string_view quote, std::string_view text) {
    const std::string skeleton = skeletonOf(text);
    std::size_t words = 0;
    std::size_t masks = 0;
    std::size_t kept = 0;
    std::size_t at = 0;
    forEachTerm(quote, [&](const std::string& term, std::size_t start) {
        if (isMask(quote, start)) {
            ++masks;
            return;
        }
        ++words;
        if (const std::size_t found = skeleton.find(term, at); found != std::string::npos) {
            ++kept;
            at = found + term.size();
        }
    });
    return words + masks > 0 && static_cast<double>(kept) >= leastWordsKept * static_cast<double>(words);
}

class Locator {
public:
    Locator(const EvidenceSource& source, std::size_t number)
        : source_(source), number_(number), extracted_(source.extracted.text), cleaned_(source.cleaned.document.text) {}

    /// The passage at the span, if `agrees` accepts the extracted or the cleaned text there.
    template <class Agrees>
    std::optional<EvidencePlace> at(CharRange range, const Agrees& agrees) {
        const Span span = trimmed(source_.extracted.text, inBytes(range));
        if (span.empty())
            return std::nullopt;
        const EvidencePlace passage = fromSource(span);
        if (agrees(span.of(source_.extracted.text)) || agrees(passage.span.of(source_.cleaned.document.text)))
            return passage;
        return std::nullopt;
    }

    std::optional<EvidencePlace> search(std::string_view quote, Search how, std::optional<CharRange> hint) {
        const Span near = hint ? inBytes(*hint) : Span();
        for (PassageFinder* finder : {&cleaned_, &extracted_}) {
            const auto next = [&](Span after) { return (finder->*how)(quote, after.end); };
            std::optional<Span> best = next({});
            if (!best)
                continue;
            const std::size_t aim = finder == &cleaned_ ? source_.cleaned.map.fromSource(near).start : near.start;
            const auto distance = [&](Span span) { return std::max(span.start, aim) - std::min(span.start, aim); };
            std::optional<Span> other = next(*best);
            for (; other && distance(*other) < distance(*best); other = next(*best))
                best = other;
            EvidencePlace passage =
                finder == &cleaned_ ? EvidencePlace{EvidencePlace::State::Found, number_, *best} : fromSource(*best);
            if (other && !hint && passage.state == EvidencePlace::State::Found)
                passage.state = EvidencePlace::State::Ambiguous;
            return passage;
        }
        return std::nullopt;
    }

private:
    Span inBytes(CharRange range) {
        if (!characters_)
            characters_ = charRuler(source_.extracted.text);
        return {characters_->offsetAt(range.start), characters_->offsetAt(range.end)};
    }

    EvidencePlace fromSource(Span span) const {
        const Span cleaned = trimmed(source_.cleaned.document.text, source_.cleaned.map.fromSource(span));
        if (cleaned.empty())
            return {EvidencePlace::State::Removed, number_, {}, countCodePoints(span.of(source_.extracted.text)), span};
        return {EvidencePlace::State::Found, number_, cleaned};
    }

    const EvidenceSource& source_;
    std::size_t number_;
    PassageFinder extracted_;
    PassageFinder cleaned_;
    std::unique_ptr<Ruler> characters_;
};

/// Each way of finding is tried in all the documents before a less certain one is tried in any.
EvidencePlace locate(std::string_view quote, std::optional<CharRange> range, const std::vector<Locator*>& documents) {
    const std::string skeleton = skeletonOf(quote);
    const auto same = [&](std::string_view text) {
        return text == quote || (!skeleton.empty() && skeletonOf(text) == skeleton);
    };
    const auto similar = [&](std::string_view text) { return couldBeCleanedFrom(quote, text); };
    const std::function<std::optional<EvidencePlace>(Locator&)> ways[]{
        [&](Locator& in) { return range ? in.at(*range, [&](auto text) { return text == quote; }) : std::nullopt; },
        [&](Locator& in) { return range ? in.at(*range, same) : std::nullopt; },
        [&](Locator& in) { return in.search(quote, &PassageFinder::exact, range); },
        [&](Locator& in) { return in.search(quote, &PassageFinder::loose, range); },
        [&](Locator& in) { return range && documents.size() == 1 ? in.at(*range, similar) : std::nullopt; },
    };
    for (const auto& way : ways)
        for (auto document = documents.begin(); document != documents.end(); ++document)
            if (auto passage = way(**document)) {
                if (!range && passage->state == EvidencePlace::State::Found &&
                    std::any_of(document + 1, documents.end(), [&](Locator* other) { return way(*other).has_value(); }))
                    passage->state = EvidencePlace::State::Ambiguous;
                return *passage;
            }
    return {documents.empty() ? EvidencePlace::State::Elsewhere : EvidencePlace::State::Missing};
}

/// "a/b.pdf" in a folder is "b.pdf" when it is opened by itself.
bool endsPath(std::string_view path, std::string_view end) {
    return path.size() > end.size() && path.ends_with(end) && path[path.size() - end.size() - 1] == '/';
}

/// Those of the documents that a `doc_id` may mean.
std::vector<Locator*> locatorsFor(std::string_view docId, const std::vector<EvidenceSource>& documents,
                                  std::vector<Locator>& locators) {
    std::vector<Locator*> named;
    std::vector<Locator*> alike;
    for (std::size_t i = 0; i < documents.size(); ++i) {
        if (docId.empty() || docId == documents[i].docId)
            named.push_back(&locators[i]);
        else if (endsPath(docId, documents[i].docId) || endsPath(documents[i].docId, docId))
            alike.push_back(&locators[i]);
    }
    return named.empty() ? alike : named;
}

} // namespace

Evidence locateEvidence(const std::vector<Question>& questions, const std::vector<EvidenceSource>& documents,
                        const Work& work) {
    std::vector<Locator> locators;
    locators.reserve(documents.size());
    for (const EvidenceSource& document : documents)
        locators.emplace_back(document, locators.size());

    Evidence evidence;
    for (const Question& question : questions) {
        work.report("Finding evidence", static_cast<double>(evidence.size()) / static_cast<double>(questions.size()));
        std::vector<EvidencePlace>& places = evidence.emplace_back();
        const std::vector<Answer> answers = question.answers();
        for (std::size_t number = 0; number < answers.size(); ++number) {
            const Answer& answer = answers[number];
            const std::vector<Locator*> named = locatorsFor(answer.docId, documents, locators);
            for (std::size_t i = 0; i < answer.evidence.size(); ++i) {
                const auto range = i < answer.spans.size() ? std::optional(answer.spans[i]) : std::nullopt;
                places.emplace_back(locate(trimmed(answer.evidence[i]), range, named)).answer = number;
            }
        }
    }
    return evidence;
}

CharRange sourceRangeOf(const EvidenceSource& document, Span span) {
    const std::string_view extracted = document.extracted.text;
    const Span source = document.cleaned.map.toSource(span);
    const std::size_t start = countCodePoints(extracted.substr(0, source.start));
    return {start, start + countCodePoints(source.of(extracted))};
}

Question pinnedPassage(const EvidenceSource& document, Span span) {
    span = trimmed(document.cleaned.document.text, span);
    return {.evidence = {std::string(span.of(document.cleaned.document.text))},
            .spans = {sourceRangeOf(document, span)},
            .docId = std::string(document.docId),
            .origin = Origin::Written};
}

std::string explain(const EvidencePlace& passage, const Question& question, std::size_t index) {
    constexpr std::size_t quoted = 48;
    const std::vector<Answer> answers = question.answers();
    for (std::size_t earlier = 0; earlier < passage.answer; ++earlier)
        index -= answers[earlier].evidence.size();
    const Answer& answer = answers[passage.answer];
    const std::string subject = "The evidence \"" + excerpt(answer.evidence[index], quoted) + "\" ";
    switch (passage.state) {
    case EvidencePlace::State::Found:
        break;
    case EvidencePlace::State::Ambiguous:
        return subject + "occurs more than once, and the first is scored. Quote more of it, or give its span.";
    case EvidencePlace::State::Removed:
        return subject + "is removed by cleaning, and counts as missed. Turn off the rule that removes it.";
    case EvidencePlace::State::Missing:
        return subject + "was not found, and is in no score. Quote it as the document has it.";
    case EvidencePlace::State::Elsewhere:
        return subject + "belongs to \"" + answer.docId +
               "\", which is not among the documents, and is in no score. Add that document, or correct the doc_id.";
    }
    return {};
}

} // namespace chunkscope
