#include "ui/features/models/models.h"

#include "core/models/models.h"
#include "ui/session/corpus.h"
#include "ui/session/open_project.h"
#include "ui/session/session.h"
#include "ui/shell/model_download.h"
#include "ui/shell/shell.h"

#include <QTimer>

namespace chunkscope::ui {

namespace {

std::vector<std::string> modelsIn(const Recipe& recipe) {
    return {recipe.embedder.model, recipe.retrieval.reranker,
            recipe.clean.rules.has(Rule::Pii) ? recipe.clean.nameModel : ""};
}

/// Asks when the recipe comes to name other models, and again only if nothing can be shown without them.
class MissingModels : public QObject {
public:
    explicit MissingModels(Shell& shell)
        : QObject(&shell), session_(shell.session()), download_(new ModelDownload(shell)) {
        // The question comes a moment later, so that it takes the place of the notices that the same change causes.
        timer_.setSingleShot(true);
        connect(&timer_, &QTimer::timeout, this, &MissingModels::offer);
        shell.addBusyCheck([this] { return timer_.isActive(); });

        const auto offerSoon = [this] { timer_.start(0); };
        connect(&session_, &Session::downloadNeeded, this, offerSoon);
        connect(&session_.project(), &OpenProject::replaced, this, offerSoon);
        connect(&session_, &Session::failureChanged, this, [this, offerSoon] {
            if (session_.failure() && session_.failure()->code() == ErrorCode::Option)
                offerSoon();
        });
        connect(&session_, &Session::recipeChanged, this, [this, offerSoon] {
            if (modelsIn(session_.recipe()) != offered_)
                offerSoon();
        });
    }

private:
    void offer() {
        const std::vector<std::string> models = modelsIn(session_.recipe());
        if (std::exchange(offered_, models) == models && download_->busy())
            return;
        download_->cancel();
        if (std::ranges::any_of(
                models, [](const std::string& model) { return !model.empty() && Models::needsDownload(model); }))
            download_->require(models, ModelDownload::AskHub::No, [this] { goOn(); });
    }

    void goOn() {
        // The model's own tokenizer is part of what the user agreed to.
        if (!session_.recipe().embedder.model.empty())
            session_.allowDownloads({.embedder = session_.recipe().embedder});
        if (const auto opening = session_.failedOpening())
            session_.open(*opening);
        else
            session_.run();
        session_.corpus().checkFiles();
    }

    Session& session_;
    ModelDownload* download_;
    QTimer timer_;
    std::vector<std::string> offered_;
};

} // namespace

void installMissingModels(Shell& shell) {
    new MissingModels(shell);
}

} // namespace chunkscope::ui
