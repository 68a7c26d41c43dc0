#include "ui/session/tuning.h"

#include "ui/session/base/post.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/corpus.h"
#include "ui/session/endpoint.h"
#include "ui/session/open_project.h"
#include "ui/session/question_list.h"
#include "ui/session/session.h"

namespace chunkscope::ui {

RankingJob::RankingJob(Session& session) : session_(session) {
    for (Job* job : {&quick_, &exact_})
        connect(job, &Job::failed, this, [this](const Error& error) {
            failed(error);
            session_.endpoint().takeFailure(error);
        });
}

void RankingJob::run(const Task& task) {
    exact_.cancel();
    quick_.queue([this, task](const Work& work) -> Job::Finish {
        return [this, task, outcome = task(Pass::Quick, work)] {
            outcome.finish();
            if (!outcome.complete && !quick_.busy() && session_.result().inspection)
                exact_.start([task](const Work& later) { return task(Pass::Exact, later).finish; });
        };
    });
}

void RankingJob::cancel() {
    quick_.cancel();
    exact_.cancel();
}

Evaluation evaluateWithoutSearch(const Scorer& scorer, const Collection& collection, std::vector<Question> questions,
                                 const Work& work) {
    for (Question& question : questions)
        question.question.clear();
    // A branch, so that the scorer keeps the index and the places that it has for the real questions.
    return scorer.branch().evaluate(collection, questions, {}, work);
}

Tuning::Tuning(Session& session) : session_(session), scoring_(session) {
    scoring_.failed = [this](const Error& error) {
        // An estimate must not stay in the place of the figure that could not be had.
        for (QuestionScore& score : scored_.evaluation.questions)
            score = {.passages = score.passages,
                     .whole = score.whole,
                     .precisionOmega = score.precisionOmega,
                     .isWhole = score.isWhole};
        scored_.evaluation.scores = meanOf(scored_.evaluation.questions);
        scored_.diagnoses.clear();
        scored_.missing = messageText(error.what());
        emit scoresChanged();
    };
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
    for (const Corpus::Member& member : session_.corpus().members()) {
        Tunable& tunable = tunables.emplace_back(Tunable{member.docId, *member.pipeline, member.result.recipe.read});
        tunable.withOwnSettings = [document = ProjectDocument{.id = member.docId, .options = member.options}](
                                      const Recipe& shared) { return recipeFor(shared, document); };
    }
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

SearchSettings Tuning::retrieval() const {
    return {session_.recipe(), session_.models(), atTopK_ ? 0 : budget_};
}

void Tuning::setBudget(std::size_t tokens) {
    budget_ = tokens;
    announce();
}

void Tuning::setAtTopK(bool atTopK) {
    atTopK_ = atTopK;
    announce();
}

void Tuning::setQuery(const QString& query) {
    if (std::exchange(query_, query) != query)
        emit queryChanged();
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
    const bool atRest = session_.result().inspection != nullptr;
    scoring_.run([this, scorer = scorer_, search = retrieval(), documents = collection(), questions,
                  atRest](RankingJob::Pass pass, const Work& work) -> RankingJob::Outcome {
        const auto scoredAs = [&](const Evaluation& evaluation, bool diagnosed) {
            return Scored{documents, questions, evaluation,
                          diagnosed ? diagnose(scorer, documents, questions, evaluation, work)
                                    : std::vector<Diagnosis>()};
        };
        const auto publishing = [this](const Scored& scored) { return [this, scored] { publish(scored); }; };
        const auto withoutScores = [&](const QString& why) {
            return publishing(
                {documents, questions, evaluateWithoutSearch(scorer, documents, questions, work), {}, why});
        };
        Retrieval retrieval;
        try {
            retrieval = search.load(work);
        } catch (const Error& error) {
            return {withoutScores(messageText(error.what()))};
        }
        if (pass == RankingJob::Pass::Quick) {
            const std::optional<Evaluation> known = scorer.estimate(documents, questions, retrieval, work);
            if (!known)
                return {withoutScores(Tr::tr("The scores follow once the model has read the text.")), false};
            return {publishing(scoredAs(*known, atRest && !known->isEstimate())), !known->isEstimate()};
        }
        const auto improved = [&](const Evaluation& estimate) {
            post(*this, [stop = work.stop, show = publishing(scoredAs(estimate, false))] {
                if (!stop.stop_requested())
                    show();
            });
        };
        return {publishing(scoredAs(scorer.refine(documents, questions, retrieval, improved, work), true))};
    });
}

void Tuning::publish(Scored scored) {
    scored_ = std::move(scored);
    emit scoresChanged();
}

} // namespace chunkscope::ui
