#include "core/retrieval/labelling/drafting.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/retrieval/labelling/labels.h"
#include "core/retrieval/labelling/sampling.h"
#include "core/retrieval/questions/json_lines_input.h"
#include "core/retrieval/questions/passage_finder.h"
#include "core/retrieval/time_left.h"
#include "core/retrieval/words/terms.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <set>

namespace chunkscope {

namespace {

constexpr std::size_t requestsPerQuestion = 3;
/// A name or a term can have five words. A longer run is the passage's own phrasing, which any search would find.
constexpr std::size_t copiedRun = 6;
constexpr std::size_t fewestQuestionWords = 3;
/// A quote is widened to whole sentences, as a person would pin it, unless that makes it longer than this.
constexpr std::size_t mostEvidenceBytes = 600;

constexpr const char* draftingInstructions =
    "You write test questions for a search engine. For the passage that you are given, write one question that it "
    "answers, as a person would ask who has never seen it. Use the passage's language, but your own words. Name the "
    "subject, and never mention the text, the passage or the document. Then copy, word for word, the one sentence or "
    "table row of the passage that answers it. Reply with JSON only: {\"question\": \"...\", \"quote\": \"...\"}";
constexpr const char* examplePassage =
    "Section: Parking\n\nPassage:\nThe garage is open around the clock. Vehicles taller than 2.1 metres cannot be "
    "admitted. Tickets are paid at the machines beside the lifts.";
constexpr const char* exampleReply = R"({"question": "Will a high van fit into the garage?", )"
                                     R"("quote": "Vehicles taller than 2.1 metres cannot be admitted."})";
constexpr const char* draftSchema = R"({"type": "object", "properties": {"question": {"type": "string"}, )"
                                    R"("quote": {"type": "string"}}, "required": ["question", "quote"], )"
                                    R"("additionalProperties": false})";

ChatRequest requestFor(const Result& result, const SampledPassage& passage) {
    std::string text;
    if (const std::vector<std::string> section = result.measured->outline.sectionOf(passage.span); !section.empty())
        text = "Section: " + joined(section, " > ") + "\n\n";
    text += "Passage:\n";
    if (!passage.tableHeader.empty())
        text.append(passage.tableHeader.of(result.text())).append("\n");
    text += passage.span.of(result.text());
    return {{{"system", draftingInstructions}, {"user", examplePassage}, {"assistant", exampleReply}, {"user", text}},
            draftSchema};
}

/// The question and the quote. Both are empty if the reply is not what was asked for.
std::pair<std::string, std::string> parseDraft(const std::string& reply) {
    const std::size_t open = reply.find('{');
    const std::size_t close = reply.rfind('}');
    if (open == std::string::npos || close == std::string::npos || close < open)
        return {};
    try {
        const JsonObject object = parseJsonObject(std::string_view(reply).substr(open, close + 1 - open));
        const JsonObject question = object.value("question", JsonObject());
        const JsonObject quote = object.value("quote", object.value("answer", JsonObject()));
        if (!question.is_string() || !quote.is_string())
            return {};
        return {collapsed(question.get<std::string>()), std::string(trimmed(quote.get_ref<const std::string&>()))};
    } catch (const Error&) {
        return {};
    }
}

bool copiesWording(const std::vector<std::string>& question, const std::vector<std::string>& passage) {
    const auto run = static_cast<std::ptrdiff_t>(std::min(copiedRun, question.size()));
    for (auto from = question.begin(); question.end() - from >= run; ++from)
        if (std::search(passage.begin(), passage.end(), from, from + run) != passage.end())
            return true;
    return false;
}

/// Whether it speaks of what the model was shown. It knows English, which is what models fall back to for this.
bool refersToText(const std::vector<std::string>& words) {
    constexpr std::array<std::string_view, 8> pointers{"the",      "this",  "these",     "given",
                                                       "provided", "above", "following", "said"};
    constexpr std::array<std::string_view, 7> sources{"text",      "passage", "excerpt", "document",
                                                      "paragraph", "snippet", "extract"};
    // These are also ordinary subjects: "the table of fees", "in the context of a merger".
    constexpr std::array<std::string_view, 7> parts{"table", "section", "context", "article",
                                                    "study", "paper",   "sentence"};
    const auto isIn = [](const auto& list, std::string_view word) {
        return std::find(list.begin(), list.end(), word) != list.end();
    };
    for (std::size_t i = 1; i < words.size(); ++i) {
        const bool standsAlone = words[i - 1] != "the" || i + 1 == words.size() ||
                                 (i >= 2 && (words[i - 2] == "to" || words[i - 2] == "in") && words[i + 1] != "of");
        if (isIn(pointers, words[i - 1]) && (isIn(sources, words[i]) || (isIn(parts, words[i]) && standsAlone)))
            return true;
        if (words[i] == "above" &&
            (words[i - 1] == "mentioned" || words[i - 1] == "described" || words[i - 1] == "shown"))
            return true;
    }
    return false;
}

std::optional<Span> evidenceFor(std::string_view quote, const Result& result, Span passage) {
    PassageFinder finder(passage.of(result.text()));
    std::optional<Span> found = finder.exact(quote, 0);
    found = found ? found : finder.loose(quote, 0);
    if (!found || skeletonOf(quote).empty())
        return std::nullopt;
    const Span span{passage.start + found->start, passage.start + found->end};
    const Outline& outline = result.measured->outline;
    const Span sentences{outline.sentences()[outline.sentenceAt(span.start)].start,
                         outline.sentences()[outline.sentenceAt(span.end - 1)].end};
    return sentences.size() <= mostEvidenceBytes && sentences.contains(span) ? sentences : span;
}

std::vector<SampledPassage> unusedPassages(const Collection& collection, std::size_t count,
                                           const std::vector<Question>& existing, const Work& work) {
    std::vector<EvidencePlace> used;
    for (const std::vector<EvidencePlace>& places : locateEvidence(existing, sourcesOf(collection), work))
        used.insert(used.end(), places.begin(), places.end());
    std::vector<SampledPassage> passages = samplePassages(collection, count + used.size());
    std::erase_if(passages, [&](const SampledPassage& passage) {
        return std::any_of(used.begin(), used.end(), [&](const EvidencePlace& place) {
            return place.document == passage.document && place.span.intersects(passage.span);
        });
    });
    passages.resize(std::min(passages.size(), count));
    return passages;
}

} // namespace

Drafts draftQuestions(const Collection& collection, std::size_t count, const Chat& chat,
                      const std::vector<Question>& existing, const Work& work,
                      const std::function<void(const Question&)>& drafted) {
    Drafts drafts;
    std::set<std::string> asked;
    for (const Question& question : existing)
        asked.insert(skeletonOf(question.question));
    const Work timed = withTimeLeft(work);
    const std::size_t requests = std::min<std::size_t>(count, UINT32_MAX) * requestsPerQuestion;
    const std::vector<SampledPassage> passages = unusedPassages(collection, requests, existing, work);
    for (std::size_t i = 0; i < passages.size() && drafts.questions.size() < count; ++i) {
        timed.report("Drafting questions",
                     std::max(static_cast<double>(drafts.questions.size()) / static_cast<double>(count),
                              static_cast<double>(i) / static_cast<double>(passages.size())));
        const Member& member = collection[passages[i].document];
        const auto [wording, quote] = parseDraft(chat.answer(requestFor(member.result, passages[i]), {work.stop}));
        const std::vector<std::string> words = termsOf(wording);
        const std::optional<Span> evidence = evidenceFor(quote, member.result, passages[i].span);
        if (words.size() < fewestQuestionWords) {
            ++drafts.dropped.malformed;
        } else if (!evidence) {
            ++drafts.dropped.notQuoted;
        } else if (refersToText(words)) {
            ++drafts.dropped.refersToText;
        } else if (copiesWording(words, termsOf(passages[i].span.of(member.result.text())))) {
            ++drafts.dropped.copiesWording;
        } else if (!asked.insert(skeletonOf(wording)).second) {
            ++drafts.dropped.repeated;
        } else {
            Question& question =
                drafts.questions.emplace_back(Question{.question = wording, .origin = Origin::Drafted});
            offerCandidates(question, {candidateAt(member, *evidence)});
            if (drafted)
                drafted(question);
        }
    }
    return drafts;
}

std::string summarize(const Drafts& drafts) {
    const Drafts::Dropped& dropped = drafts.dropped;
    const std::pair<std::size_t, const char*> kinds[]{
        {dropped.notQuoted, " whose answer is not a quote of the passage"},
        {dropped.copiesWording, " that copied the passage's wording"},
        {dropped.refersToText, " that spoke of “the text”"},
        {dropped.repeated, " that repeated another question"},
        {dropped.malformed, " that came in another form than was asked for"}};
    std::vector<std::string> reasons;
    std::size_t total = 0;
    for (const auto& [count, reason] : kinds) {
        total += count;
        if (count > 0)
            reasons.push_back(grouped(count) + reason);
    }
    const std::string kept = "Drafted " + counted(drafts.questions.size(), "question") + ".";
    if (total == 0)
        return drafts.questions.empty() ? kept + " No passage is left that is long enough to ask about." : kept;
    return kept + " Dropped " + counted(total, "draft") + ": " + joined(reasons, ", ") + ".";
}

} // namespace chunkscope
