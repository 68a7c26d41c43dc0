#include "ui/session/tuning.h"

#include "ui/session/corpus.h"
#include "ui/session/endpoint.h"
#include "ui/session/open_project.h"
#include "ui/session/question_list.h"
#include "ui/session/session.h"

namespace chunkscope::ui {

RankingJob::RankingJob(Tuning& tuning) : tuning_(tuning) {
    for (Job* job : {&lexical_, &dense_})
        connect(job, &Job::failed, &tuning, [&tuning](const Error& error) {
            if (!tuning.session().endpoint().takeFailure(error))
                emit tuning.failed(error);
        });
}

void RankingJob::run(const Retrieval& retrieval, const Task& task) {
    dense_.cancel();
    lexical_.queue([this, retrieval, task](const Work& work) -> Job::Finish {
        Retrieval lexical = retrieval;
        lexical.embedder = nullptr;
        return [this, retrieval, task, finish = task(lexical, work)] {
            finish();
            if (retrieval.embedder && !lexical_.busy() && tuning_.session().result().inspection)
                dense_.start([retrieval, task](const Work& later) { return task(retrieval, later); });
        };
    });
}

void RankingJob::cancel() {
    lexical_.cancel();
    dense_.cancel();
}

Tuning::Tuning(Session& session) : session_(session) {
    connect(&session.corpus(), &Corpus::membersChanged, this, &Tuning::announce);
    connect(&session, &Session::resultChanged, this, &Tuning::announce);
    connect(&session.endpoint(), &Endpoint::changed, this, &Tuning::announce);
    connect(&session.questions(), &QuestionList::changed, this, &Tuning::announce);
    connect(this, &Tuning::inputsChanged, this, &Tuning::score);
}

Collection Tuning::collection() const {
    Collection collection;
    for (Corpus::Member& member : session_.corpus().members())
        collection.push_back({std::move(member.docId), std::move(member.result)});
    return collection;
}

bool Tuning::gathering() const {
    const Corpus& corpus = session_.corpus();
    return corpus.coversAll() && corpus.waiting() > 0;
}

std::vector<Tunable> Tuning::tunables() const {
    std::vector<Tunable> tunables;
    for (const Corpus::Member& member : session_.corpus().members())
        tunables.push_back({member.docId, *member.pipeline, member.result.recipe.read});
    return tunables;
}

std::size_t Tuning::openIn(const Collection& collection) const {
    return std::find_if(collection.begin(), collection.end(),
                        [&](const Member& member) { return member.result.source == session_.source(); }) -
           collection.begin();
}

void Tuning::visit(const Member& member, Span span) {
    if (member.result.cleaned == session_.result().cleaned)
        session_.reveal(span);
    else
        session_.project().show(member.docId, span);
}

std::shared_ptr<const Embedder> Tuning::embedder() const {
    return session_.endpoint().embedder();
}

Retrieval Tuning::retrieval() const {
    const Recipe& recipe = session_.recipe();
    const Retriever retriever = recipe.retrieval.retriever;
    return {retriever, retriever == Retriever::Lexical ? nullptr : embedder(), recipe.budget.topK,
            atTopK_ ? 0 : budget_};
}

void Tuning::setBudget(std::size_t tokens) {
    budget_ = tokens;
    announce();
}

void Tuning::setAtTopK(bool atTopK) {
    atTopK_ = atTopK;
    announce();
}

void Tuning::announce() {
    if (!gathering())
        emit inputsChanged();
}

void Tuning::score() {
    const std::vector<Question>& questions = session_.questions().all();
    if (questions.empty()) {
        scoring_.cancel();
        if (!std::exchange(scored_, {}).questions.empty())
            emit scoresChanged();
        return;
    }
    scoring_.run(retrieval(),
                 [this, from = scorer, documents = collection(), questions](const Retrieval& retrieval,
                                                                            const Work& work) -> Job::Finish {
                     Scorer own = from;
                     Scored scored{documents, questions, own.evaluate(documents, questions, retrieval, work)};
                     return [this, own, scored] {
                         scorer = own;
                         scored_ = scored;
                         emit scoresChanged();
                     };
                 });
}

} // namespace chunkscope::ui
