#include "ui/features/tune/tune.h"

#include "core/base/wording.h"
#include "core/retrieval/tuning/recommendation.h"
#include "ui/features/tune/heat_map.h"
#include "ui/session/base/post.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/endpoint.h"
#include "ui/session/question_list.h"
#include "ui/session/session.h"
#include "ui/session/tuning.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/section.h"
#include "ui/widgets/theme.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

/// In the order of the box that chooses one.
enum class Measure { Recall, Whole, Findings, Cost };

/// Short enough for a cell: "999", "1.2k", "12k", "1.2M".
QString tiny(double value) {
    const bool millions = value >= 999'500;
    const double shown = value / (millions ? 1e6 : 1e3);
    return value < 1000 ? QString::number(value)
                        : QString::number(shown, 'f', shown < 9.95 ? 1 : 0) + (millions ? 'M' : 'k');
}

HeatMap::Tile tileOf(const Trial& trial, Measure measure, double price) {
    const Scores& scores = trial.evaluation.scores;
    const std::size_t findings = findingCount(trial.statistics);
    const std::size_t tokens = trial.statistics.chunkTokens;
    QStringList lines{qs(describe(trial.options))};
    if (scores.asked > 0)
        lines << Tr::tr("Recall: %1").arg(qs(percent(scores.recall)));
    if (scores.passages > 0)
        lines << Tr::tr("Whole passages: %1").arg(qs(percent(scores.intact)));
    const QString totals = Tr::tr("%1, %Ln finding(s), %2 to embed", nullptr, findings)
                               .arg(chunksText(trial.statistics.chunks), tokensText(tokens));
    lines << (price > 0 ? Tr::tr("%1, which cost %2").arg(totals, QString::number(costOf(tokens, price), 'f', 4))
                        : totals);
    HeatMap::Tile tile{.options = trial.options, .tip = lines.join('\n')};

    if (measure == Measure::Findings || measure == Measure::Cost) {
        tile.merit = -static_cast<double>(measure == Measure::Cost ? tokens : findings);
        tile.text = tiny(-tile.merit);
    } else {
        const bool recall = measure == Measure::Recall;
        tile.merit = recall ? scores.recall : scores.intact;
        tile.text = (recall ? scores.asked : scores.passages) > 0 ? QString::number(qRound(100 * tile.merit)) : "–";
    }
    return tile;
}

/// All that a sweep's figures depend on.
struct Inputs {
    /// Ids and lengths. Going to another of the documents reads it anew, and changes nothing.
    std::vector<std::pair<std::string, std::size_t>> documents;
    Recipe recipe;
    std::vector<Question> questions;
    std::size_t budget = 0;

    friend bool operator==(const Inputs&, const Inputs&) = default;
};

class SweepSection : public QObject {
public:
    explicit SweepSection(Shell& shell)
        : QObject(&shell), shell_(shell), session_(shell.session()), tuning_(session_.tuning()),
          section_(shell.panels().addSection(Side::Right, 350, "Sweep", Tr::tr("Sweep"), everyView)) {
        const QString tip = Tr::tr("Tries strategies, sizes and overlaps in the background.");
        measure_->setObjectName("sweep-measure");
        for (const QString& name :
             {Tr::tr("Recall"), Tr::tr("Whole passages"), Tr::tr("Findings"), Tr::tr("Tokens to embed")})
            measure_->addItem(name, name);
        measure_->setMinimumWidth(dp(124));
        describeControl(*measure_, Tr::tr("Figure in the cells"),
                        Tr::tr("What the cells show. A stronger colour is better."));
        QPushButton* custom =
            makeButton(Tr::tr("Grid…"), Tr::tr("Shows or hides the lists that the sweep tries."), [this] {
                for (QLineEdit* list : lists_)
                    list->parentWidget()->setVisible(list->parentWidget()->isHidden());
            });
        start_ = makeButton(Tr::tr("Sweep"), tip, [this] { start(); });
        for (QPushButton* button : {start_, custom})
            button->setMinimumWidth(dp(60));
        section_.addSideBySide({start_, custom, measure_});
        addList(0, Tr::tr("Strategies"), Tr::tr("Such as structure,recursive. Empty: all."));
        addList(1, Tr::tr("Sizes"), Tr::tr("Such as 100,200,400, in the recipe's unit. Empty: six usual ones."));
        addList(2, Tr::tr("Overlaps"), Tr::tr("Such as 0,32,15%. Empty: 0%, 10% and 20%."));
        section_.add(map_);
        section_.add(note_)->setObjectName("sweep-note");
        section_.add(advice_)->setObjectName("recommendation");
        advice_->setForegroundRole(QPalette::WindowText);
        apply_ = section_.add(makeButton(Tr::tr("Apply Recommended"),
                                         Tr::tr("Takes the recommended strategy, size and overlap."),
                                         [this] { apply(sweep_.trials[recommendation_->chosen].options); }));
        map_->picked = [this](const ChunkOptions& options) { apply(options); };

        shell.menus().add(Menu::Recipe, 400, Tr::tr("S&weep"), tip, QKeySequence("Ctrl+Shift+W"), [this] { start(); });
        shell.showProgressOf(job_, Tr::tr("Trying recipes"), [this] { unfinished_ = false; });
        connect(measure_, &QComboBox::currentIndexChanged, this, &SweepSection::showTiles);
        connect(&session_, &Session::recipeChanged, this, &SweepSection::showNotes);
        connect(&tuning_, &Tuning::inputsChanged, this, [this] { awaitsDocuments_ ? start() : showNotes(); });
        connect(&job_, &Job::busyChanged, this, &SweepSection::showNotes);
        shell.showFailuresOf(job_);
        connect(&job_, &Job::failed, &session_.endpoint(), &Endpoint::takeFailure);
        connect(&session_.endpoint(), &Endpoint::failed, this, [this] {
            if (unfinished_)
                start();
        });
        // Until there are questions to sweep by, the selected chunk below has more need of the room.
        section_.setFolded(true);
        connect(&session_.questions(), &QuestionList::changed, this, [this, had = false]() mutable {
            if (const bool has = !session_.questions().all().empty(); !std::exchange(had, has) && has)
                section_.setFolded(false);
        });
        showNotes();
    }

private:
    void addList(std::size_t index, const QString& name, const QString& tip) {
        QLineEdit* list = lists_[index] = new QLineEdit;
        list->setObjectName("sweep-" + name.toLower());
        list->setPlaceholderText(Tr::tr("the usual ones"));
        list->setMinimumWidth(dp(180));
        describeControl(*list, Tr::tr("%1 to try").arg(name), tip);
        section_.addRow(name, list);
        list->parentWidget()->hide();
        connect(list, &QLineEdit::returnPressed, this, &SweepSection::start);
    }

    Inputs inputs() const {
        Inputs now{{}, session_.recipe(), session_.questions().all(), tuning_.budget()};
        for (const Member& member : tuning_.collection())
            now.documents.emplace_back(member.docId, member.result.text().size());
        now.recipe.read = {};
        now.recipe.budget = {};
        now.recipe.chunk.strategy = {};
        now.recipe.chunk.size = 0;
        now.recipe.chunk.overlap = {};
        return now;
    }

    /// The endpoint gets each recipe's chunks only where the retriever needs them.
    Retrieval retrieval() const {
        return {.retriever = session_.recipe().retrieval.retriever,
                .embedder = tuning_.embedder(),
                .budget = tuning_.budget()};
    }

    void start() {
        awaitsDocuments_ = tuning_.gathering();
        if (awaitsDocuments_)
            return shell_.say(Tr::tr("The sweep starts once every document has been read."));
        const auto list = [this](std::size_t index) { return lists_[index]->text().toStdString(); };
        const Recipe recipe = session_.result().recipe;
        if (!session_.hasChunks() ||
            !shell_.attempt(topicOf(job_), [&] { grid_ = withLists(usualGrid(recipe), list(0), list(1), list(2)); }))
            return;
        swept_ = inputs();
        sweep_ = {};
        unfinished_ = true;
        recommendation_.reset();
        section_.setFolded(false);
        const Scores& scores = tuning_.scored().evaluation.scores;
        if (const Measure best = scores.asked > 0      ? Measure::Recall
                                 : scores.passages > 0 ? Measure::Whole
                                                       : Measure::Findings;
            std::exchange(bestMeasure_, best) != best)
            measure_->setCurrentIndex(static_cast<int>(best));
        job_.start([this, documents = tuning_.tunables(), recipe, grid = grid_, questions = swept_.questions,
                    how = retrieval()](const Work& work) -> Job::Finish {
            const auto measured = [this, stop = work.stop](const Trial& trial) {
                post(*this, [this, stop, trial] {
                    if (stop.stop_requested())
                        return;
                    sweep_.trials.push_back(trial);
                    showTiles();
                });
            };
            const Sweep done = sweep(documents, recipe, grid, questions, how, work, measured);
            return [this, done, recommendation = recommend(done, questions)] {
                sweep_ = done;
                unfinished_ = false;
                recommendation_ = recommendation;
                section_.bringIntoSight();
                showTiles();
                showNotes();
            };
        });
        showTiles();
        showNotes();
    }

    void apply(const ChunkOptions& options) {
        session_.change(Tr::tr("recipe from the sweep"), [&](Recipe& recipe) { recipe.chunk = options; });
    }

    void showTiles() {
        std::vector<HeatMap::Tile> tiles;
        tiles.reserve(sweep_.trials.size());
        for (const Trial& trial : sweep_.trials)
            tiles.push_back(
                tileOf(trial, static_cast<Measure>(measure_->currentIndex()), swept_.recipe.embedder.price));
        if (recommendation_) {
            for (const std::size_t trial : recommendation_->tied) {
                tiles[trial].tied = true;
                tiles[trial].recommended = trial == recommendation_->chosen;
                tiles[trial].tip +=
                    '\n' + (tiles[trial].recommended ? Tr::tr("Recommended.") : Tr::tr("Tied for the lead."));
            }
        }
        map_->setTiles(grid_, std::move(tiles));
    }

    /// Whether a document in view was swept. The cells of others would be taken for its own.
    bool concernsThese() const {
        const auto swept = [this](const Member& member) {
            return std::any_of(swept_.documents.begin(), swept_.documents.end(),
                               [&](const auto& document) { return document.first == member.docId; });
        };
        const Collection documents = tuning_.collection();
        return documents.empty() || std::any_of(documents.begin(), documents.end(), swept);
    }

    QString note(bool shown, bool stale) const {
        if (!shown)
            return retrieval().effective() == Retriever::Lexical
                       ? Tr::tr("Measures about a hundred recipes on your questions, or by findings and cost.")
                       : Tr::tr("Sends the chunks of about a hundred recipes to the endpoint. Narrow the grid to send "
                                "less.");
        if (stale)
            return Tr::tr("The documents, the questions or other settings have changed since. Sweep again.");
        if (job_.busy())
            return Tr::tr("Measuring…");
        const Evaluation& first = sweep_.trials.front().evaluation;
        if (first.scores.asked == 0)
            return Tr::tr("Click a cell to apply it. With questions, the sweep scores recall and recommends a recipe.");
        const std::size_t documents = swept_.documents.size();
        const QString how = documents > 1 ? Tr::tr("In %Ln document(s), recall is %1, %2.", nullptr, documents)
                                          : Tr::tr("Recall is %1, %2.");
        QStringList sentences{how.arg(qs(describe(first.retrieval.effective())), qs(describeCutoff(first.retrieval)))};
        if (recommendation_)
            sentences << Tr::tr("Bold cells tie.");
        sentences << Tr::tr("Click a cell to apply it.");
        return sentences.join(' ');
    }

    void showNotes() {
        const bool shown = (!sweep_.trials.empty() || job_.busy()) && concernsThese();
        const bool stale = shown && !tuning_.gathering() && inputs() != swept_;
        const bool advises = recommendation_ && shown && !stale;
        section_.setVisible(session_.hasChunks() || shown);
        map_->setVisible(shown);
        measure_->setEnabled(shown);
        map_->setCurrent(session_.recipe().chunk);
        note_->setText(note(shown, stale));
        note_->setForegroundRole(stale ? QPalette::BrightText : QPalette::PlaceholderText);
        setNote(*advice_, advises ? qs(joined(explain(*recommendation_, sweep_), "\n")) : QString());
        apply_->setVisible(advises);
        apply_->setEnabled(advises && sweep_.trials[recommendation_->chosen].options != session_.recipe().chunk);
    }

    Shell& shell_;
    Session& session_;
    Tuning& tuning_;
    Section& section_;
    QComboBox* measure_ = makeComboBox();
    HeatMap* map_ = new HeatMap;
    QLabel* note_ = makeNote();
    QLabel* advice_ = makeNote();
    QPushButton* start_ = nullptr;
    QPushButton* apply_ = nullptr;
    std::array<QLineEdit*, 3> lists_{};

    Inputs swept_;
    Grid grid_;
    Measure bestMeasure_ = Measure::Recall;
    /// While the job runs, the trials so far, in no order.
    Sweep sweep_;
    std::optional<Recommendation> recommendation_;
    /// If the endpoint fails meanwhile, the sweep starts again without it.
    bool unfinished_ = false;
    bool awaitsDocuments_ = false;
    Job job_;
};

} // namespace

void installSweepSection(Shell& shell) {
    new SweepSection(shell);
}

} // namespace chunkscope::ui
