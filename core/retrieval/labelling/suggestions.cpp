#include "core/retrieval/labelling/suggestions.h"

#include "core/models/models.h"
#include "core/retrieval/labelling/labels.h"
#include "core/retrieval/search/search_index.h"
#include "core/retrieval/time_left.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// Two or three sentences: enough to hold an answer, and read at a glance.
constexpr std::size_t passageTokens = 96;
/// A question often names its subject with words that stand a few sentences from the answer.
constexpr std::size_t surroundingTokens = 4 * passageTokens;
constexpr float surroundingWeight = 0.5F;

Collection cutInto(std::size_t tokens, std::vector<Tunable>& documents, const Recipe& recipe, const Work& work) {
    const ChunkOptions options{.size = tokens, .overlap = {}, .maxChunks = recipe.chunk.maxChunks};
    Collection collection;
    for (Tunable& document : documents) {
        Recipe own = document.recipeFor(recipe);
        own.chunk = options;
        collection.push_back({document.docId, document.pipeline.run(own, work)});
    }
    return collection;
}

/// For each passage, the number of the larger chunk in which it starts.
std::vector<std::size_t> surroundingsOf(const ChunkList& passages, const ChunkList& larger) {
    std::vector<std::size_t> numbers;
    for (std::size_t document = 0; document < passages.texts().size(); ++document) {
        const std::vector<Chunk>& around = larger.texts()[document].set->chunks;
        std::size_t at = 0;
        for (const Chunk& passage : passages.texts()[document].set->chunks) {
            while (at + 1 < around.size() && around[at].span.end <= passage.span.start)
                ++at;
            numbers.push_back(larger.numberOf({document, at}));
        }
    }
    return numbers;
}

/// The passage without the headings that open it, unless it has nothing else.
Span withoutHeadings(Span span, const Result& result) {
    const Outline& outline = result.measured->outline;
    for (std::size_t i = outline.sentenceAt(span.start);
         i < outline.sentences().size() && outline.sentences()[i].start < span.end; ++i)
        if (outline.places()[i].kind != BlockKind::Heading)
            return {std::max(span.start, outline.sentences()[i].start), span.end};
    return span;
}

} // namespace

bool needsEvidence(const Question& question) {
    return question.evidence.empty() && !question.unanswerable;
}

std::string describeSuggester(const Recipe& recipe, const Models& models) {
    return std::string(models.hasEmbedder(recipe) ? "hybrid search" : "lexical search") +
           (recipe.retrieval.reranker.empty() ? "" : " and a reranker");
}

std::vector<Question> suggestEvidence(std::vector<Question> questions, std::vector<Tunable> documents, Recipe recipe,
                                      const Models& models, const Scorer& scorer, const Work& work,
                                      const std::function<void(std::size_t, const Question&)>& suggested) {
    std::vector<std::string> queries;
    for (const Question& question : questions)
        if (needsEvidence(question))
            queries.push_back(question.question);
    if (queries.empty() || documents.empty())
        return questions;

    recipe.retrieval.retriever = models.hasEmbedder(recipe) ? Retriever::Hybrid : Retriever::Lexical;
    recipe.retrieval.stemming = recipe.retrieval.stemming == "off" ? "auto" : recipe.retrieval.stemming;
    Retrieval search = retrievalOf(recipe, models, 0, work);
    Retrieval reranking = search;
    reranking.rerankDepth = std::max(reranking.rerankDepth, suggestedPassages);
    search.reranker = nullptr;
    const Retrieval byWords{.stemming = search.stemming};

    const Collection passages = cutInto(passageTokens, documents, recipe, work);
    const auto index = scorer.branch().indexOf(passages, search);
    const auto larger = scorer.branch().indexOf(cutInto(surroundingTokens, documents, recipe, work), byWords);
    const std::vector<std::size_t> surroundings = surroundingsOf(index->chunks(), larger->chunks());
    // The sentence vectors that this leaves also serve the sliders and the sweep.
    index->prepare(queries, search, Accuracy::Estimated, withTimeLeft(work));

    const Work timed = withTimeLeft(work);
    for (std::size_t i = 0, done = 0; i < questions.size(); ++i) {
        Question& question = questions[i];
        if (!needsEvidence(question))
            continue;
        timed.report("Suggesting passages", static_cast<double>(done++) / static_cast<double>(queries.size()));
        Ranking ranking = index->rank(question.question, search, Accuracy::Shortlisted, {work.stop});
        const Relevance around = larger->rank(question.question, byWords, Accuracy::Exact, {work.stop}).lexical;
        for (std::size_t number = 0; number < surroundings.size(); ++number)
            if (ranking.lexical[number] != unranked)
                ranking.lexical[number] += surroundingWeight * std::max(around[surroundings[number]], 0.0F);
        if (search.embeds())
            ranking.hybrid = fused(ranking.lexical, ranking.dense);
        if (reranking.reranker)
            index->rerank(ranking, question.question, reranking, work);

        std::vector<Candidate> candidates;
        for (const RankedChunk& chunk : ranking.best(suggestedPassages)) {
            const auto [document, number] = index->chunks().placeOf(chunk.number);
            const Member& member = passages[document];
            candidates.push_back(
                candidateAt(member, withoutHeadings(member.result.chunks()[number].span, member.result), chunk.score));
        }
        offerCandidates(question, std::move(candidates));
        if (suggested)
            suggested(i, question);
    }
    return questions;
}

} // namespace chunkscope
