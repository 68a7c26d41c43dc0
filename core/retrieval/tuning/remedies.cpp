#include "core/retrieval/tuning/remedies.h"

#include "core/base/wording.h"
#include "core/models/models.h"
#include "core/retrieval/work_share.h"

#include <algorithm>
#include <set>

namespace chunkscope {

namespace {

/// Collects the changes to try.
class Changes {
public:
    Changes(const Recipe& recipe, std::size_t budget) : recipe_(recipe), budget_(budget) {}

    /// A change that changes nothing, or makes a recipe that is not valid, is left out.
    void add(std::string label, const std::function<void(Remedy&)>& change) {
        Remedy remedy{std::move(label), recipe_, budget_};
        change(remedy);
        const ChunkOptions& chunk = remedy.recipe.chunk;
        const bool isValid = chunk.size > 0 && chunk.overlap.of(chunk.size) < chunk.size &&
                             (chunk.parentSize == 0 || chunk.parentSize > chunk.size);
        if (isValid && (remedy.recipe != recipe_ || remedy.budget != budget_))
            all.push_back(std::move(remedy));
    }

    std::vector<Remedy> all;

private:
    const Recipe& recipe_;
    std::size_t budget_;
};

void addSearchChanges(Changes& changes, const Recipe& recipe, const Models& models) {
    const RetrievalOptions& now = recipe.retrieval;
    changes.add(now.neighbours == 0 ? "Return neighbours too" : "Return no neighbours",
                [&](Remedy& remedy) { remedy.recipe.retrieval.neighbours = now.neighbours == 0 ? 1 : 0; });
    if (now.retriever != Retriever::Dense && now.stemming == "off")
        changes.add("Match words by their stems", [](Remedy& remedy) { remedy.recipe.retrieval.stemming = "auto"; });
    const auto searchBy = [&](const char* label, Retriever retriever) {
        changes.add(label, [&](Remedy& remedy) { remedy.recipe.retrieval.retriever = retriever; });
    };
    if (models.hasEmbedder(recipe)) {
        searchBy("Search by words and meaning (hybrid)", Retriever::Hybrid);
        searchBy("Search by meaning (dense)", Retriever::Dense);
    }
    searchBy("Search by words (lexical)", Retriever::Lexical);
    if (now.reranker.empty())
        return;
    changes.add("Rerank the first " + grouped(2 * now.rerankDepth) + " hits",
                [](Remedy& remedy) { remedy.recipe.retrieval.rerankDepth *= 2; });
    changes.add("No reranker", [](Remedy& remedy) { remedy.recipe.retrieval.reranker.clear(); });
}

void addChunkChanges(Changes& changes, const ChunkOptions& now) {
    for (const std::size_t size : {now.size / 2, now.size * 2, now.size / 4})
        changes.add("A size of " + grouped(size), [&](Remedy& remedy) { remedy.recipe.chunk.size = size; });
    constexpr Amount moreOverlap{25, true};
    if (now.overlap.of(now.size) < moreOverlap.of(now.size))
        changes.add("An overlap of 25%", [&](Remedy& remedy) { remedy.recipe.chunk.overlap = moreOverlap; });
    changes.add("The structure strategy", [](Remedy& remedy) { remedy.recipe.chunk.strategy = Strategy::Structure; });
    if (now.parentSize > 0)
        return changes.add("No parents", [](Remedy& remedy) { remedy.recipe.chunk.parentSize = 0; });
    changes.add("Search chunks of " + grouped(now.size / 4) + ", and return parents of " + grouped(now.size),
                [&](Remedy& remedy) {
                    remedy.recipe.chunk.size = now.size / 4;
                    remedy.recipe.chunk.parentSize = now.size;
                });
}

/// The rules whose edits touch a passage that cleaning removed.
std::set<Rule> rulesThatRemove(const Collection& collection, const std::vector<EvidencePlace>& evidence) {
    std::set<Rule> rules;
    for (const EvidencePlace& passage : evidence)
        if (passage.state == EvidencePlace::State::Removed)
            for (const AppliedEdit edit : collection[passage.document].result.cleaned->edits)
                if (edit.source.intersects(passage.source))
                    rules.insert(edit.rule);
    // Personal data is not unmasked to win a question.
    rules.erase(Rule::Pii);
    return rules;
}

void addCleaningChanges(Changes& changes, const std::set<Rule>& rules) {
    for (const Rule rule : rules)
        changes.add("Turn off the cleaning rule “" + std::string(describe(rule).label) + "”", [&](Remedy& remedy) {
            CleanOptions& clean = remedy.recipe.clean;
            if (rule == Rule::Replace)
                clean.replacements.clear();
            else
                clean.rules = clean.rules.with(rule, false);
        });
}

} // namespace

std::vector<Remedy> findRemedies(std::vector<Tunable> documents, const Recipe& recipe, const Models& models,
                                 std::size_t budget, const Question& question, const Scorer& scorer, const Work& work) {
    const Scorer own = scorer.branch();
    const Collection asItIs = runAll(documents, recipe, work);
    Changes changes(recipe, budget);
    addSearchChanges(changes, recipe, models);
    addChunkChanges(changes, recipe.chunk);
    addCleaningChanges(changes, rulesThatRemove(asItIs, own.evidenceOf(asItIs, {question}, work)->front()));
    changes.add(budget > 0 ? "Retrieve " + counted(2 * budget, "token")
                           : "Retrieve " + counted(2 * recipe.budget.topK, "chunk"),
                [&](Remedy& remedy) { (budget > 0 ? remedy.budget : remedy.recipe.budget.topK) *= 2; });

    std::vector<Remedy> found;
    for (std::size_t i = 0; i < changes.all.size(); ++i) {
        Remedy& remedy = changes.all[i];
        const Work step = shareOfItem(work, "Trying changes", i, changes.all.size());
        step.report({}, 0);
        std::vector<Tunable> copies = documents;
        const Collection collection = runAll(copies, remedy.recipe, {work.stop});
        if (remedy.recipe.chunk != recipe.chunk && statisticsOf(collection).truncatedTokens > 0)
            continue;
        const Retrieval retrieval = retrievalOf(remedy.recipe, models, remedy.budget, step);
        const bool isAtHand = own.readyAccuracy(collection, question.question, retrieval) == Accuracy::Exact;
        const QuestionScore score =
            own.evaluate(collection, {question}, retrieval, step, isAtHand ? Accuracy::Exact : Accuracy::Shortlisted)
                .questions.front();
        remedy.rank = score.rank.value_or(0);
        if (score.isFound())
            found.push_back(std::move(remedy));
    }
    return found;
}

} // namespace chunkscope
