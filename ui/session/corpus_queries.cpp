// What the window asks of a `Corpus`. corpus.cpp keeps its entries up to date.

#include "ui/session/corpus.h"

#include "ui/session/open_project.h"
#include "ui/session/session.h"

#include <algorithm>
#include <utility>

namespace chunkscope::ui {

bool Corpus::coversAll() const {
    return all_ && project_.documents().size() > 1;
}

void Corpus::setCoversAll(bool all) {
    if (std::exchange(all_, all) == all)
        return;
    emit changed();
    emit membersChanged();
}

std::string Corpus::docId() const {
    return project_.current() != nullptr ? project_.current()->id : session_.source() ? session_.source()->name : "";
}

std::vector<Corpus::Member> Corpus::members() const {
    std::vector<Member> members;
    const auto addShown = [&](const DocumentOptions& options) {
        if (session_.hasChunks())
            members.push_back({docId(), session_.result(), std::make_shared<Pipeline>(session_.pipeline()), options});
    };
    if (!coversAll()) {
        addShown(project_.current() != nullptr ? project_.current()->options : DocumentOptions());
        return members;
    }
    for (const ProjectDocument& document : project_.documents()) {
        if (document.leftOut)
            continue;
        if (&document == project_.current())
            addShown(document.options);
        else if (const Entry& made = entry(document.id); made.result && !made.outdated && made.status == Status::Ready)
            members.push_back({document.id, *made.result, made.pipeline, document.options});
    }
    return members;
}

Statistics Corpus::statistics() const {
    if (!coversAll())
        return session_.hasChunks() ? session_.result().analysis->statistics : Statistics();
    Statistics sum;
    for (const ProjectDocument& document : project_.documents()) {
        if (document.leftOut)
            continue;
        if (&document == project_.current() && session_.hasChunks())
            sum += session_.result().analysis->statistics;
        else if (const Entry& made = entry(document.id); !made.outdated)
            sum += made.statistics;
    }
    return sum;
}

const Corpus::Entry& Corpus::entry(const std::string& id) const {
    static const Entry none;
    const auto found = slots_.find(id);
    return found == slots_.end() ? none : found->second.entry;
}

std::vector<Problem> Corpus::problemsOf(const std::string& id) const {
    std::vector<Problem> problems = entry(id).problems;
    if (const auto copy = copies_.find(id); copy != copies_.end())
        problems.insert(std::ranges::upper_bound(problems, copy->second.lost, std::greater(), &Problem::lost),
                        copy->second);
    return problems;
}

std::optional<Problem> Corpus::openProblemOf(const ProjectDocument& document) const {
    for (const Problem& problem : problemsOf(document.id))
        if (std::ranges::count(document.acceptedProblems, nameOf(problem.kind)) == 0)
            return problem;
    return std::nullopt;
}

double Corpus::lossOf(const ProjectDocument& document) const {
    const Entry& made = entry(document.id);
    if (document.leftOut || made.status == Status::Waiting)
        return 0;
    const std::optional<Problem> problem = openProblemOf(document);
    if (made.status == Status::Ready)
        return problem ? problem->lost : 0;
    return problem || made.problems.empty() ? 1 : 0;
}

std::size_t Corpus::waiting() const {
    return static_cast<std::size_t>(std::ranges::count_if(
        project_.documents(), [&](const ProjectDocument& document) { return entry(document.id).outdated; }));
}

std::size_t Corpus::leftOut() const {
    return static_cast<std::size_t>(std::ranges::count_if(project_.documents(), [&](const ProjectDocument& document) {
        return !document.leftOut && entry(document.id).status == Status::Ready && !entry(document.id).result;
    }));
}

KnownValues Corpus::knownValues() const {
    std::map<std::string, std::shared_ptr<const Result>> results;
    for (const auto& [id, slot] : slots_)
        if (slot.entry.result && !slot.entry.outdated)
            results[id] = slot.entry.result;
    return [results](const ProjectDocument& document) {
        const auto found = results.find(document.id);
        return found == results.end() ? std::nullopt : std::optional(MaskedValues(*found->second));
    };
}

} // namespace chunkscope::ui
