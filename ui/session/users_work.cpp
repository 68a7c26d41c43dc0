#include "ui/session/users_work.h"

#include "ui/session/open_project.h"
#include "ui/session/session.h"
#include "ui/session/tuning.h"

namespace chunkscope::ui {

namespace {

/// The earliest time there is, for a text without a file and for a file that is gone.
std::filesystem::file_time_type lastWritten(const Result& result) {
    std::error_code ignored;
    return std::filesystem::last_write_time(result.source ? result.source->path : "", ignored);
}

} // namespace

UsersWork::UsersWork(Session& session)
    : session_(session), recipe_(session.recipe()), sizesAreForSample_(session.forRealDocuments(recipe_) != recipe_),
      budget_(session.tuning().budget()), atTopK_(session.tuning().atTopK()), query_(session.tuning().query()),
      result_(session.result()), written_(lastWritten(result_)), selected_(session.selected()),
      place_(session.place()) {
    if (session.hasText() && session.project().current() != nullptr)
        pipeline_ = session.pipeline();
    session.project().setAside();
}

void UsersWork::putBack() {
    // The project saves these two, so they are set while the change cannot count as unsaved work on it.
    session_.tuning().setBudget(budget_);
    session_.tuning().setAtTopK(atTopK_);
    session_.tuning().setQuery(query_);
    session_.project().putBack();
    session_.setSizesAreForSample(sizesAreForSample_);
    if (!pipeline_)
        return;
    session_.showAgain(result_, *pipeline_, recipe_.read);
    if (selected_)
        session_.select(*selected_, Session::Reveal::No);
    session_.setPlace(place_);
    if (const auto written = lastWritten(result_); written != written_ && written != decltype(written_)::min())
        session_.reload();
}

} // namespace chunkscope::ui
