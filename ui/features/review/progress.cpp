#include "ui/features/review/progress.h"

#include "ui/session/corpus.h"
#include "ui/session/open_project.h"
#include "ui/session/session.h"

namespace chunkscope::ui {

namespace {

void addDocument(Tally& tally, const Session& session, const ProjectDocument& document) {
    if (const Corpus::Entry& entry = session.corpus().entry(document.id);
        entry.status == Corpus::Status::Ready && !document.leftOut)
        tally.add(entry.statistics.chunks, entry.review.get());
}

} // namespace

Judgement currentJudgement(const AppliedReview& review, std::size_t chunk, std::optional<std::string_view> author) {
    Judgement gravest = Judgement::None;
    for (const std::size_t index : review.on(chunk))
        if (const Verdict& verdict = review.review.verdicts[index];
            review.verdicts[index].standing == Placement::Standing::Fresh && (!author || verdict.author == author))
            gravest = std::max(gravest, verdict.judgement);
    return gravest;
}

void Tally::add(std::size_t documentChunks, const AppliedReview* review) {
    chunks += documentChunks;
    if (review == nullptr)
        return;
    const std::string author = OpenProject::reviewer();
    for (const auto& [chunk, verdicts] : review->byChunk) {
        const Judgement judgement = currentJudgement(*review, chunk);
        accepted += judgement == Judgement::Accept ? 1 : 0;
        flagged += judgement == Judgement::Flag ? 1 : 0;
        excluded += judgement == Judgement::Exclude ? 1 : 0;
        yours += currentJudgement(*review, chunk, author) != Judgement::None ? 1 : 0;
    }
}

Tally tallyOfProject(const Session& session) {
    Tally tally;
    for (const ProjectDocument& document : session.project().documents())
        addDocument(tally, session, document);
    return tally;
}

std::optional<std::size_t> firstUnjudged(const Result& result, std::size_t from) {
    const std::string author = OpenProject::reviewer();
    for (std::size_t step = 0; step < result.chunks().size(); ++step)
        if (const std::size_t chunk = (from + step) % result.chunks().size();
            !result.review || currentJudgement(*result.review, chunk, author) == Judgement::None)
            return chunk;
    return std::nullopt;
}

const ProjectDocument* nextUnjudgedDocument(const Session& session) {
    const std::vector<ProjectDocument>& documents = session.project().documents();
    const auto shown = static_cast<std::size_t>(session.project().current() - documents.data());
    for (std::size_t step = 1; step < documents.size(); ++step) {
        const ProjectDocument& document = documents[(shown + step) % documents.size()];
        Tally tally;
        addDocument(tally, session, document);
        if (tally.yours < tally.chunks)
            return &document;
    }
    return nullptr;
}

} // namespace chunkscope::ui
