#include "ui/features/models/models.h"

#include "core/analyze/similarity.h"
#include "core/chunk/strategy.h"
#include "core/models/models.h"
#include "core/models/parts.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/endpoint.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/chunks/chunk_table.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/section.h"

#include <QLabel>

namespace chunkscope::ui {

namespace {

using Cosine = std::optional<double>;

QString cosineText(Cosine cosine) {
    return cosine ? QString::number(*cosine, 'f', 2) : "–";
}

class SimilaritySection : public QObject {
public:
    explicit SimilaritySection(Shell& shell)
        : QObject(&shell), shell_(shell), session_(shell.session()), endpoint_(session_.endpoint()),
          section_(shell.panels().addSection(Side::Right, 170, "Similarity", Tr::tr("Similarity"), {chunksView})) {
        const auto withScale = [](const QString& tip) {
            return Tr::tr("%1 A cosine of embeddings: 1 is the same meaning.").arg(tip);
        };
        before_ = section_.addFigure(Tr::tr("To the chunk before"),
                                     withScale(Tr::tr("High values may mean a cut within a subject.")));
        after_ = section_.addFigure(Tr::tr("To the chunk after"),
                                    withScale(Tr::tr("High values may mean a cut within a subject.")));
        document_ = section_.addFigure(Tr::tr("To the document"),
                                       withScale(Tr::tr("Low values mark a chunk off the main subject.")));
        note_ = section_.add(makeNote());
        note_->setObjectName("similarity-note");
        section_.hide();
        addColumn(Tr::tr("To next"), withScale(Tr::tr("Its similarity to the next chunk.")),
                  [](const Similarities& all, std::size_t chunk) -> Cosine { return all.after(chunk); });
        addColumn(Tr::tr("To whole"), withScale(Tr::tr("Its similarity to the whole document.")),
                  [](const Similarities& all, std::size_t chunk) -> Cosine { return all.toDocument[chunk]; });

        connect(&session_, &Session::resultChanged, this, &SimilaritySection::follow);
        connect(&endpoint_, &Endpoint::changed, this, &SimilaritySection::follow);
        connect(&session_, &Session::recipeChanged, this, &SimilaritySection::follow);
        connect(&session_, &Session::selectionChanged, this, &SimilaritySection::show);
        connect(&embedding_, &Job::failed, note_, [this](const Error& error) {
            request_ = {};
            if (!endpoint_.takeFailure(error))
                note_->setText(messageText(error.what()));
        });
        shell.showProgressOf(embedding_, Tr::tr("Embedding"), [this] {
            note_->setText(Tr::tr("Stopped before the text was embedded."));
            endpoint_.withdraw();
        });
    }

private:
    /// What the parts depend on.
    struct Request {
        std::shared_ptr<const MeasuredText> text;
        std::shared_ptr<const Embedder> endpoint;
        std::string model;
        std::size_t inputLimit = 0;

        bool operator==(const Request&) const = default;
    };

    struct Compared {
        std::shared_ptr<const ChunkSet> set;
        std::shared_ptr<const Similarities> all;

        const Similarities* of(const Result& result) const { return set == result.set ? all.get() : nullptr; }
    };

    bool hasEmbedder() const { return session_.models()->hasEmbedder(session_.recipe()); }

    void addColumn(const QString& title, const QString& tip, Cosine (*value)(const Similarities&, std::size_t)) {
        const auto find = [value](const Compared& compared, const Result& result, std::size_t chunk) {
            return compared.of(result) ? value(*compared.all, chunk) : std::nullopt;
        };
        shell_.chunkTable().addColumn(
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
             .shown = [this](const Result&) { return hasEmbedder(); }});
    }

    void follow() {
        const Result& result = session_.result();
        const Request wanted{result.measured, endpoint_.embedder(), result.recipe.embedder.model,
                             result.recipe.embedder.inputLimit};
        // A text that is about to be replaced is not sent. `topic` embeds the same parts, and leaves them in the cache.
        const bool topicGoesFirst =
            descriptorOf(session_.recipe().chunk.strategy).comparesMeaning && session_.chunkingJob().busy();
        const bool outdated =
            result.recipe.clean != session_.recipe().clean || wanted.model != session_.recipe().embedder.model;
        if (!hasEmbedder() || !session_.hasChunks() || outdated || (topicGoesFirst && !(parts_ && wanted == request_)))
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
        note_->setText(Tr::tr("Embedding…"));
        if (!request.text)
            return embedding_.cancel();
        embedding_.start(
            [this, text = request.text, recipe = session_.recipe(), models = session_.models()](const Work& work) {
                const auto embedder = models->embedder(recipe, work);
                if (!embedder)
                    throw Cancelled();
                auto parts = std::make_shared<const EmbeddedParts>(
                    embedParts(text->document.text, text->outline.sentences(), text->tokens, recipe.embedder.inputLimit,
                               recipe.embedder.passagePrefix, *embedder, work));
                return [this, parts] {
                    parts_ = parts;
                    compare();
                };
            });
    }

    void compare() {
        if (!parts_ || compared_.of(session_.result()))
            return;
        comparing_.queue([this, parts = parts_, set = session_.result().set](const Work& work) {
            return [this, set, all = std::make_shared<const Similarities>(similaritiesOf(*parts, set->chunks, work))] {
                compared_ = {set, all};
                note_->setText(Tr::tr("Means of all chunks: %1 to the next, %2 to the document.")
                                   .arg(cosineText(all->meanToNeighbours()), cosineText(all->meanToDocument())));
                shell_.part(Part::Tables).update();
                show();
            };
        });
    }

    void show() {
        const std::optional<std::size_t> chunk = session_.selected();
        section_.setVisible(chunk && hasEmbedder());
        const Similarities* all = chunk ? compared_.of(session_.result()) : nullptr;
        before_->setText(all ? cosineText(all->before(*chunk)) : "");
        after_->setText(all ? cosineText(all->after(*chunk)) : "");
        document_->setText(all ? cosineText(all->toDocument[*chunk]) : "");
    }

    Shell& shell_;
    Session& session_;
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

void installSimilaritySection(Shell& shell) {
    new SimilaritySection(shell);
}

} // namespace chunkscope::ui
