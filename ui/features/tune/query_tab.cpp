#include "ui/features/tune/tune.h"

#include "core/base/wording.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/session/tuning.h"
#include "ui/shell/shell.h"
#include "ui/widgets/chunks/budget_bar.h"
#include "ui/widgets/chunks/evidence_marks.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/recipe_controls.h"
#include "ui/widgets/row_table.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace chunkscope::ui {

namespace {

/// A text box lays out all that it is given.
constexpr std::size_t mostPromptBytes = 100'000;
constexpr std::size_t charactersOfHit = 200;

class QueryTab : public QWidget {
public:
    explicit QueryTab(Shell& shell)
        : tuning_(shell.session().tuning()),
          layer_(shell.views().textOf(chunksView)->addLayer<MarkLayer>(*shell.views().textOf(chunksView))) {
        setWindowTitle(Tr::tr("Query"));
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        field_->setObjectName("query");
        field_->setPlaceholderText(Tr::tr("Type a query to see what it retrieves"));
        field_->setClearButtonEnabled(true);
        describeControl(*field_, Tr::tr("Query"),
                        Tr::tr("The top k chunks light up as you type. Enter goes to the first."));
        prompt_->setObjectName("prompt");
        prompt_->setReadOnly(true);
        prompt_->setTabChangesFocus(true);
        prompt_->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
        prompt_->setFont(scaled(font(), 0.88));
        prompt_->setPlaceholderText(Tr::tr("The prompt that these chunks would make"));
        describeControl(*prompt_, Tr::tr("Prompt"), Tr::tr("What the chat model would be given."));
        summary_->setObjectName("query-summary");
        bar_->setObjectName("query-bar");
        addColumns();

        auto* grid = new QGridLayout(this);
        grid->setContentsMargins(8, 4, 8, 4);
        grid->setVerticalSpacing(3);
        QComboBox* retriever = makeChoiceBox(shell.session(), "retriever");
        retriever->setObjectName("query-retriever");
        retriever->setFixedWidth(dp(124));
        auto* asking = new QHBoxLayout;
        asking->addWidget(field_, 1);
        asking->addWidget(retriever);
        grid->addLayout(asking, 0, 0);
        grid->addWidget(table_, 1, 0, 2, 1);
        grid->addWidget(bar_, 0, 1);
        grid->addWidget(summary_, 1, 1);
        grid->addWidget(prompt_, 2, 1);
        for (QWidget* part : std::initializer_list<QWidget*>{table_, prompt_})
            part->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        grid->setRowStretch(2, 1);
        grid->setColumnStretch(0, 3);
        grid->setColumnStretch(1, 2);

        job_.failed = [this](const Error& error) { present({.missing = messageText(error.what())}); };
        shell.showProgressOf(job_.exactJob(), Tr::tr("Searching with the model"));
        connect(field_, &QLineEdit::textChanged, this, [this] { search(Typing::Yes); });
        connect(field_, &QLineEdit::textChanged, &tuning_, &Tuning::setQuery);
        connect(&tuning_, &Tuning::queryChanged, this, [this] {
            if (field_->text() != tuning_.query())
                field_->setText(tuning_.query());
        });
        connect(field_, &QLineEdit::returnPressed, this, [this] { search(Typing::No, true); });
        connect(&tuning_, &Tuning::inputsChanged, this, [this] { search(Typing::No); });
        connect(&tuning_, &Tuning::queryRequested, this, [this, &shell](const QString& query) {
            shell.panels().showTable(this);
            field_->setText(query);
            field_->setCursorPosition(0);
            search(Typing::No, true);
        });
        shell.menus().add(ActionId::Query, Menu::Edit, 640, Tr::tr("Quer&y…"), Tr::tr("Shows what a query retrieves."),
                          QKeySequence("Ctrl+Shift+F"), [this, &shell] {
                              shell.panels().showTable(this);
                              field_->setFocus();
                              field_->selectAll();
                          });
    }

protected:
    void showEvent(QShowEvent*) override { search(Typing::No); }
    void hideEvent(QHideEvent*) override {
        job_.cancel();
        layer_.setMarks(nullptr, {});
    }

private:
    enum class Typing { No, Yes };

    struct Answer {
        Collection collection;
        std::vector<Hit> hits;
        Prompt prompt;
        /// "reranked dense"
        QString search;
        bool isEstimate = false;
        /// Why there are no hits, if the search has not run.
        QString missing;

        const Member& memberOf(std::size_t hit) const { return collection[hits[hit].document]; }
        Span spanOf(std::size_t hit) const { return memberOf(hit).result.chunks()[hits[hit].chunk].span; }
    };

    void addColumns() {
        table_->addColumn({Tr::tr("Rank"), Tr::tr("1 is the best."), 46,
                           [this](std::size_t row) { return Cell{number(answer_.hits[row].rank)}; }});
        table_->addColumn({Tr::tr("Document"), Tr::tr("The document that the chunk is from."), 110,
                           [this](std::size_t row) { return Cell{qs(answer_.memberOf(row).docId)}; }});
        table_->addColumn({Tr::tr("Chunk"), Tr::tr("The chunk's number."), 62, [this](std::size_t row) {
                               const std::size_t chunk = answer_.hits[row].chunk;
                               return Cell{.text = QString::number(chunk), .swatch = theme().chunk(chunk).strong};
                           }});
        table_->addColumn(
            {Tr::tr("Score"),
             Tr::tr("BM25, a cosine, fused ranks, or the reranker's score. It compares only within one query."), 56,
             [this](std::size_t row) { return Cell{QString::number(answer_.hits[row].score, 'g', 3)}; }, false, true});
        table_->addColumn(
            {Tr::tr("Text"), Tr::tr("The start of the chunk."), 0, [this](std::size_t row) {
                 return Cell{qs(excerpt(answer_.spanOf(row).of(answer_.memberOf(row).result.text()), charactersOfHit))};
             }});
        table_->picked = [this](std::size_t row) { visit(row); };
    }

    void visit(std::size_t hit) {
        table_->setCurrentRow(hit);
        if (answer_.memberOf(hit).result.set == tuning_.session().result().set)
            tuning_.session().select(answer_.hits[hit].chunk, Session::Reveal::No);
        tuning_.visit(answer_.memberOf(hit), answer_.spanOf(hit));
    }

    /// Half-typed words are not sent to an endpoint.
    void search(Typing typing, bool visitFirst = false) {
        visitsFirst_ = visitFirst || (visitsFirst_ && typing == Typing::No);
        if (tuning_.gathering() && !field_->text().isEmpty())
            return summary_->setText(Tr::tr("The query runs once every document has been read."));
        const std::string query = field_->text().trimmed().toStdString();
        Collection collection = isVisible() && !query.empty() ? tuning_.collection() : Collection();
        if (collection.empty()) {
            job_.cancel();
            return present({});
        }
        SearchSettings settings = tuning_.retrieval();
        settings.budget = 0;
        const Recipe& recipe = settings.recipe;
        const bool waitsForEnter =
            typing == Typing::Yes && recipe.retrieval.retriever != Retriever::Lexical && recipe.embedder.model.empty();
        job_.run([this, scorer = tuning_.scorer(), settings, collection = std::move(collection), query,
                  waitsForEnter](RankingJob::Pass pass, const Work& work) -> RankingJob::Outcome {
            const Retrieval retrieval = settings.load(work);
            const std::optional<Accuracy> accuracy =
                pass == RankingJob::Pass::Exact ? Accuracy::Exact : scorer.readyAccuracy(collection, query, retrieval);
            if (!accuracy)
                return {[this, waitsForEnter] {
                            summary_->setText(waitsForEnter ? Tr::tr("Press Enter to send the query to the endpoint.")
                                                            : Tr::tr("Searching with the model…"));
                        },
                        waitsForEnter};
            Answer answer{collection,
                          scorer.search(collection, query, retrieval, work, *accuracy),
                          {},
                          qs(describe(retrieval)),
                          accuracy != Accuracy::Exact};
            answer.prompt = promptFor(collection, query, answer.hits);
            return {[this, answer, query] {
                        present(answer);
                        if (qs(query) == field_->text().trimmed() && !answer.isEstimate &&
                            std::exchange(visitsFirst_, false) && !answer.hits.empty())
                            visit(0);
                    },
                    !answer.isEstimate || waitsForEnter};
        });
    }

    void present(Answer answer) {
        answer_ = std::move(answer);
        const std::size_t open = tuning_.openIn(answer_.collection);
        std::vector<MarkLayer::Mark> marks;
        for (std::size_t i = 0; i < answer_.hits.size(); ++i)
            if (const Hit& hit = answer_.hits[i]; hit.document == open)
                for (const Span returned : hit.returned)
                    marks.push_back({returned, MarkLayer::Look::Retrieved,
                                     Tr::tr("The query retrieves this at rank %1.").arg(hit.rank), number(hit.rank)});
        layer_.setMarks(marks.empty() ? nullptr : documentOf(answer_.collection[open].result), marks);
        table_->setRowCount(answer_.hits.size());
        table_->setColumnVisible(1, answer_.collection.size() > 1);

        const std::string& text = answer_.prompt.text;
        QString shown = qs(text.substr(0, mostPromptBytes));
        if (text.size() > mostPromptBytes)
            shown += '\n' + Tr::tr("… The rest is counted, but not shown.");
        if (shown != prompt_->toPlainText())
            prompt_->setPlainText(shown);
        const QString how =
            answer_.isEstimate ? Tr::tr("These hits are an estimate of the %1 search.") : Tr::tr("The search is %1.");
        const QString outcome =
            answer_.hits.empty() ? Tr::tr("No chunk has a word of the query.") : qs(summarize(answer_.prompt));
        const QString summary = how.arg(answer_.search) + ' ' + outcome;
        summary_->setText(answer_.collection.empty() ? answer_.missing : summary);
        bar_->setBudget(answer_.prompt.budget);
        describeControl(*bar_, Tr::tr("The prompt in the context window"),
                        answer_.collection.empty() ? Tr::tr("The prompt in the chat model's context window.")
                                                   : summary);
    }

    Tuning& tuning_;
    MarkLayer& layer_;
    QLineEdit* field_ = new QLineEdit;
    RowTable* table_ = new RowTable(Tr::tr("Retrieved chunks"));
    BudgetBar* bar_ = new BudgetBar;
    QLabel* summary_ = makeNote();
    QPlainTextEdit* prompt_ = new QPlainTextEdit;
    Answer answer_;
    /// Enter was pressed, and its answer is still to come.
    bool visitsFirst_ = false;
    RankingJob job_{tuning_.session()};
};

} // namespace

void installQueryTab(Shell& shell) {
    shell.panels().addTable(new QueryTab(shell), 400, "Query",
                            Tr::tr("What any query retrieves, and the prompt that it makes."), {chunksView});
}

} // namespace chunkscope::ui
