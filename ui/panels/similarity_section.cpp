#include "ui/panels/similarity_section.h"

#include "core/analyze/similarity.h"
#include "ui/panels/chunk_table.h"
#include "ui/panels/controls.h"
#include "ui/panels/section.h"
#include "ui/state/endpoint.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/window/workbench.h"

#include <QLabel>

namespace chunkscope::ui {

namespace {

using Cosine = std::optional<double>;

QString cosineText(Cosine cosine) {
    return cosine ? QString::number(*cosine, 'f', 2) : "–";
}

class SimilaritySection : public QObject {
public:
    explicit SimilaritySection(Workbench& bench)
        : QObject(&bench.window()), bench_(bench), state_(bench.state()), endpoint_(endpointOf(state_)),
          section_(bench.addSection(Workbench::Side::Right, "Similarity", 450)) {
        const QString scale = " A cosine of embeddings: 1 is the same meaning.";
        before_ = section_.addFigure("To the chunk before", "High values may mean a cut within a subject." + scale);
        after_ = section_.addFigure("To the chunk after", "High values may mean a cut within a subject." + scale);
        document_ = section_.addFigure("To the document", "Low values mark a chunk off the main subject." + scale);
        note_ = section_.add(makeNote());
        note_->setObjectName("similarity-note");
        section_.hide();
        addColumn("To next", "Its similarity to the next chunk." + scale,
                  [](const Similarities& all, std::size_t chunk) -> Cosine { return all.after(chunk); });
        addColumn("To whole", "Its similarity to the whole document." + scale,
                  [](const Similarities& all, std::size_t chunk) -> Cosine { return all.toDocument[chunk]; });

        connect(&state_, &State::resultChanged, this, &SimilaritySection::follow);
        connect(&endpoint_, &Endpoint::changed, this, &SimilaritySection::follow);
        connect(&state_, &State::recipeChanged, this, &SimilaritySection::follow);
        connect(&state_, &State::selectionChanged, this, &SimilaritySection::show);
        connect(&embedding_, &Job::failed, note_, [this](const Error& error) { note_->setText(qs(error.what())); });
        bench.showProgressOf(embedding_, "Embedding", [this] { endpoint_.withdraw(); });
    }

private:
    /// What the parts depend on.
    struct Request {
        std::shared_ptr<const Embedder> embedder;
        std::shared_ptr<const MeasuredText> text;
        std::size_t inputLimit = 0;

        bool operator==(const Request&) const = default;
    };

    struct Compared {
        std::shared_ptr<const ChunkSet> set;
        std::shared_ptr<const Similarities> all;

        const Similarities* of(const Result& result) const { return set == result.set ? all.get() : nullptr; }
    };

    void addColumn(const QString& title, const QString& tip, Cosine (*value)(const Similarities&, std::size_t)) {
        const auto find = [value](const Compared& compared, const Result& result, std::size_t chunk) {
            return compared.of(result) ? value(*compared.all, chunk) : std::nullopt;
        };
        bench_.addChunkColumn(
            {.title = title,
             .tip = tip,
             .width = 72,
             .cell = [this, find](const Result& result,
                                  std::size_t chunk) { return Cell{cosineText(find(compared_, result, chunk))}; },
             .sortKey =
                 [this, find] {
                     return [find, compared = compared_](const Result& result, std::size_t chunk) {
                         return find(compared, result, chunk).value_or(1);
                     };
                 },
             .shown = [this](const Result&) { return endpoint_.embedder() != nullptr; }});
    }

    void follow() {
        const Result& result = state_.result();
        const Request wanted{endpoint_.embedder(), result.measured, result.recipe.embedder.inputLimit};
        // A text that is about to be replaced is not sent. `topic` embeds the same parts, and leaves them in the cache.
        const bool topicGoesFirst = state_.recipe().chunk.strategy == Strategy::Topic && state_.chunkingJob().busy();
        const bool outdated = result.recipe.clean != state_.recipe().clean;
        if (!wanted.embedder || !state_.hasChunks() || outdated || (topicGoesFirst && !(parts_ && wanted == request_)))
            embed({});
        else if (wanted != request_)
            embed(wanted);
        else
            compare();
        show();
    }

    void embed(const Request& request) {
        request_ = request;
        parts_ = nullptr;
        compared_ = {};
        comparing_.cancel();
        note_->setText("Embedding…");
        if (!request.embedder)
            return embedding_.cancel();
        embedding_.start([this, request](const Work& work) {
            auto parts = std::make_shared<const EmbeddedParts>(
                embedParts(*request.text, request.inputLimit, *request.embedder, work));
            return [this, parts] {
                parts_ = parts;
                compare();
            };
        });
    }

    void compare() {
        if (!parts_ || compared_.of(state_.result()))
            return;
        comparing_.queue([this, parts = parts_, set = state_.result().set](const Work& work) {
            return [this, set, all = std::make_shared<const Similarities>(similaritiesOf(*parts, set->chunks, work))] {
                compared_ = {set, all};
                note_->setText("Means of all chunks: " + cosineText(all->meanToNeighbours()) + " to the next, " +
                               cosineText(all->meanToDocument()) + " to the document.");
                bench_.part(Workbench::Part::Tables).update();
                show();
            };
        });
    }

    void show() {
        const std::optional<std::size_t> chunk = state_.selected();
        section_.setVisible(chunk && endpoint_.embedder());
        const Similarities* all = chunk ? compared_.of(state_.result()) : nullptr;
        before_->setText(all ? cosineText(all->before(*chunk)) : "");
        after_->setText(all ? cosineText(all->after(*chunk)) : "");
        document_->setText(all ? cosineText(all->toDocument[*chunk]) : "");
    }

    Workbench& bench_;
    State& state_;
    Endpoint& endpoint_;
    Section& section_;
    QLabel* before_;
    QLabel* after_;
    QLabel* document_;
    QLabel* note_;
    Request request_;
    std::shared_ptr<const EmbeddedParts> parts_;
    Compared compared_;
    Job embedding_;
    Job comparing_;
};

} // namespace

void installSimilaritySection(Workbench& bench) {
    new SimilaritySection(bench);
}

} // namespace chunkscope::ui
