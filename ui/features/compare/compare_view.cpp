#include "ui/features/compare/compare.h"

#include "core/base/utf8.h"
#include "core/models/models.h"
#include "core/recipe/recipe_json.h"
#include "ui/features/compare/compare_pane.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/question_list.h"
#include "ui/session/session.h"
#include "ui/session/tuning.h"
#include "ui/shell/shell.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/row_table.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QGridLayout>
#include <QLabel>
#include <QMenu>

namespace chunkscope::ui {

namespace {

enum Letter { A, B };

/// A column for each figure, with A, B and the difference under its name.
class Figures : public QWidget {
public:
    Figures() : grid_(new QGridLayout(this)) {
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setFont(scaled(font(), 0.92));
        grid_->setContentsMargins(10, 5, 10, 0);
        grid_->setVerticalSpacing(0);
        int row = 0;
        for (const char* name : {"A", "B", "B − A"})
            grid_->addWidget(makeLabel(name), ++row, 0);
    }

    void present(const std::vector<Difference>& figures) {
        while (columns_.size() < figures.size()) {
            auto& column = columns_.emplace_back();
            for (int row = 0; row < static_cast<int>(column.size()); ++row)
                grid_->addWidget(column[row] = makeLabel(), row, static_cast<int>(columns_.size()), Qt::AlignRight);
            column.front()->setForegroundRole(QPalette::PlaceholderText);
            column.back()->setFont(scaled(font(), 1, true));
        }
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            const Difference figure = i < figures.size() ? figures[i] : Difference();
            const std::array texts{qs(figure.label), qs(figure.a), qs(figure.b),
                                   figure.change.empty() ? "=" : qs(figure.change)};
            for (std::size_t row = 0; row < texts.size(); ++row) {
                QLabel& label = *columns_[i][row];
                label.setText(texts[row]);
                label.setObjectName(QString("compare-%1-%2").arg(texts[0]).arg(row));
                label.setToolTip(plainTip(qs(figure.help)));
                label.setVisible(i < figures.size());
            }
            grid_->setColumnStretch(static_cast<int>(i) + 1, i < figures.size() ? 1 : 0);
        }
    }

private:
    QGridLayout* grid_;
    std::vector<std::array<QLabel*, 4>> columns_;
};

class CompareView : public QWidget {
public:
    explicit CompareView(Shell& shell) : shell_(shell), session_(shell.session()), tuning_(session_.tuning()) {
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        verdict_->setObjectName("verdict");
        verdict_->setContentsMargins(10, 3, 10, 5);
        auto* divider = new QWidget;
        divider->setFixedWidth(1);
        divider->setBackgroundRole(QPalette::Mid);
        divider->setAutoFillBackground(true);
        auto* row = new QHBoxLayout;
        row->addWidget(panes_[A], 1);
        row->addWidget(divider);
        row->addWidget(panes_[B], 1);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addWidget(figures_);
        column->addWidget(verdict_);
        column->addWidget(changes_);
        column->addWidget(makeRule());
        column->addLayout(row, 1);

        addChoices();
        addChangeColumns();
        job_.failed = [this](const Error& error) { verdict_->setText(messageText(error.what())); };
        shell.showProgressOf(job_.exactJob(), Tr::tr("Comparing with the model"));
        scrollTogether();
        connect(&tuning_, &Tuning::inputsChanged, this, &CompareView::compare);
        shell.showFailuresOf(loading_);
        shell.showProgressOf(loading_, Tr::tr("Reading chunks"));
    }

    TextView& mainText() const { return panes_[B]->text(); }

protected:
    void showEvent(QShowEvent*) override { compare(); }
    void hideEvent(QHideEvent*) override { job_.cancel(); }

private:
    void addChoices() {
        const auto add = [this](Letter letter, int order, const QString& text, const QString& tip,
                                const QKeySequence& key, std::function<void()> run) {
            panes_[letter]->menu().addAction(shell_.menus().add(Menu::Recipe, order, text, tip, key, std::move(run)));
        };
        panes_[A]->menu().addAction(
            shell_.menus().add(ActionId::PinRecipeAsA, Menu::Recipe, 500, Tr::tr("&Pin Recipe as A"),
                               Tr::tr("Keeps the recipe as side A of Compare, while you go on tuning B."),
                               QKeySequence("Ctrl+Shift+P"), [this] { choose(A, {session_.recipe()}); }));
        add(A, 510, Tr::tr("&Go Back to A"), Tr::tr("Makes the pinned recipe the one that you tune."), {}, [this] {
            if (contenders_[A] && contenders_[A]->recipe)
                session_.change(Tr::tr("going back to A"), [this](Recipe& recipe) {
                    recipe.read = std::exchange(recipe, *contenders_[A]->recipe).read;
                });
            else
                shell_.say(Tr::tr("No recipe is pinned as A."));
        });
        add(A, 520, Tr::tr("Loa&d Recipe as A…"), Tr::tr("Compares with a saved recipe."), {}, [this] {
            chooseFileToOpen(shell_, Tr::tr("Load Recipe as A"), Tr::tr("Recipes (*.json);;All files (*)"),
                             [this](const auto& file) {
                                 shell_.attempt(topicOf(loading_), [&] { choose(A, {loadRecipe(file)}); });
                             });
        });
        for (const Letter letter : {A, B})
            add(letter, 530 + letter, Tr::tr("Load Chunks as &%1…").arg(letter == A ? 'A' : 'B'),
                Tr::tr("Compares with another tool's chunks: JSON Lines with text or page_content."), {},
                [this, letter] { loadChunks(letter); });
        add(B, 540, Tr::tr("S&how Recipe as B"), Tr::tr("Shows the recipe that you tune as side B again."), {},
            [this] { choose(B, {}); });
    }

    void addChangeColumns() {
        changes_->addColumn(
            {Tr::tr("With B"),
             Tr::tr("Whether B retrieves noticeably more of the question's evidence than A, or less."), 70,
             [this](std::size_t row) {
                 const bool won = changed_[row].after > changed_[row].before;
                 return Cell{won ? Tr::tr("▲ won") : Tr::tr("▼ lost"), {}, won ? theme().accent : theme().warning};
             }});
        changes_->addColumn(
            {Tr::tr("Question"), Tr::tr("Click a row to see its evidence on both sides."), 0,
             [this](std::size_t row) { return Cell{qs(collapsed(questions_[changed_[row].question].question))}; }});
        changes_->addColumn({Tr::tr("Recall, A to B"), Tr::tr("The share of its evidence that each side retrieves."),
                             120, [this](std::size_t row) {
                                 return Cell{Tr::tr("%1% to %2%")
                                                 .arg(qRound(100 * changed_[row].before))
                                                 .arg(qRound(100 * changed_[row].after))};
                             }});
        changes_->picked = [this](std::size_t row) {
            for (const EvidencePlace& place : (*sides_[B].side.evaluation.evidence)[changed_[row].question])
                if (!place.span.empty())
                    return tuning_.visit(sides_[B].collection[place.document], place.span);
        };
        changes_->setFixedHeight(dp(118));
        changes_->hide();
    }

    void showChanges() {
        const Evaluation& a = sides_[A].side.evaluation;
        const Evaluation& b = sides_[B].side.evaluation;
        const WonAndLost changes = a.scores.asked > 0 && b.scores.asked > 0 ? wonAndLost(a, b) : WonAndLost();
        changed_ = changes.lost;
        changed_.insert(changed_.end(), changes.won.begin(), changes.won.end());
        changes_->setColumnTitle(
            1, Tr::tr("Questions: %1 lost and %2 won").arg(number(changes.lost.size()), number(changes.won.size())));
        changes_->setRowCount(changed_.size());
        changes_->setVisible(!changed_.empty());
    }

    void loadChunks(Letter letter) {
        chooseFileToOpen(
            shell_, Tr::tr("Load Chunks"), Tr::tr("JSON Lines (*.jsonl);;All files (*)"),
            [this, letter](const auto& file) {
                loading_.start([this, letter, file](const Work&) -> Job::Finish {
                    return [this, letter,
                            loaded = Contender{{}, loadForeignChunks(file), pathText(file.filename())}]() mutable {
                        choose(letter, std::move(loaded));
                    };
                });
            });
    }

    void choose(Letter letter, Contender contender) {
        if (contender.recipe) {
            // Only the chunks are compared, so the chat model's tokenizer is not needed.
            const std::string& tokenizer = contender.recipe->embedder.tokenizer;
            if (needsDownload(contender.recipe->budget.tokenizer))
                contender.recipe->budget.tokenizer.clear();
            if (needsDownload(tokenizer))
                return shell_.notify(noticeOf(
                    makeError(
                        ErrorCode::Tokenizer,
                        Tr::tr("The recipe's tokenizer %1 is not on this computer.").arg(qs(tokenizer)),
                        Tr::tr("Load the recipe from the Recipe menu, which offers to download it, and pin it as A.")),
                    topicOf(loading_)));
        }
        shell_.dismiss(topicOf(loading_));
        contenders_[letter] = std::make_shared<const Contender>(std::move(contender));
        if (isVisible())
            compare();
        else
            shell_.views().showView(compareView);
    }

    void scrollTogether() {
        for (const Letter letter : {A, B}) {
            ComparePane* pane = panes_[letter];
            ComparePane* other = panes_[1 - letter];
            connect(&pane->text(), &TextView::scrolled, this, [this, pane, other] {
                other->follow(*pane);
                const Result& result = session_.result();
                const std::size_t place = result.cleaned->map.fromSource({pane->place(), pane->place()}).start;
                session_.setPlace(codePointStart(result.text(), std::min(place, result.text().size())));
            });
            connect(&pane->text(), &TextView::zoomChanged, this, [pane, other] {
                if (other->text().zoom() != pane->text().zoom())
                    other->text().setZoom(pane->text().zoom());
            });
        }
        connect(&session_, &Session::revealRequested, this, [this](Span span) {
            if (isVisible() && mainText().document().get() == &session_.result().document())
                mainText().reveal(span);
        });
    }

    void compare() {
        if (!isVisible())
            return;
        const Collection tuned = tuning_.collection();
        if (tuned.empty()) {
            job_.cancel();
            return present({}, {}, {}, Tr::tr("Open a document to compare two ways to cut it."));
        }
        if (!contenders_[A])
            contenders_[A] = std::make_shared<const Contender>(Contender{session_.result().recipe});
        std::array<Compared, 2> from = sides_;
        for (const Letter letter : {A, B})
            from[letter].contender = contenders_[letter];
        job_.run(
            [this, from, tuned, pipelines = tuning_.tunables(), search = tuning_.retrieval(),
             questions = session_.questions().all()](RankingJob::Pass pass, const Work& work) -> RankingJob::Outcome {
                std::optional<Retrieval> retrieval;
                QString trouble;
                try {
                    retrieval = search.load(work);
                } catch (const Error& error) {
                    trouble = messageText(error.what());
                }
                std::array<Compared, 2> sides = from;
                for (Compared& side : sides)
                    side.update(tuned, pipelines, questions, retrieval ? &*retrieval : nullptr,
                                retrieval && pass == RankingJob::Pass::Exact, work);
                const bool exact = sides[A].isExact && sides[B].isExact;
                const QString outcome =
                    !retrieval ? trouble
                    : !exact ? Tr::tr("Recall is an estimate or missing until the controls rest and the model has run.")
                             : qs(verdict(sides[A].side, sides[B].side));
                return {[this, sides, questions, outcome, figures = differences(sides[A].side, sides[B].side)] {
                            present(sides, questions, figures, outcome);
                        },
                        exact && !(retrieval && search.models->hasEmbedder(search.recipe))};
            });
    }

    void present(const std::array<Compared, 2>& sides, const std::vector<Question>& questions,
                 const std::vector<Difference>& figures, const QString& outcome) {
        sides_ = sides;
        questions_ = questions;
        showChanges();
        const std::size_t open = tuning_.openIn(sides[B].collection);
        const std::size_t top = session_.place();
        for (const Letter letter : {A, B}) {
            panes_[letter]->present(sides[letter], open, questions);
            if (session_.hasText())
                panes_[letter]->setPlace(session_.result().cleaned->map.toSource({top, top}).start);
        }
        figures_->present(figures);
        const bool same = !figures.empty() && std::all_of(figures.begin(), figures.end(),
                                                          [](const Difference& each) { return each.change.empty(); });
        verdict_->setText(same ? Tr::tr("Both sides measure the same. A stays pinned: change any setting to tune B.")
                          : outcome.isEmpty() ? Tr::tr("Pin passages with questions to compare recall too.")
                                              : outcome);
    }

    Shell& shell_;
    Session& session_;
    Tuning& tuning_;
    Figures* figures_ = new Figures;
    QLabel* verdict_ = makeNote();
    std::array<ComparePane*, 2> panes_{new ComparePane("A"), new ComparePane("B")};
    /// A is null until the view is first shown, which pins the recipe.
    std::array<std::shared_ptr<const Contender>, 2> contenders_{nullptr, std::make_shared<const Contender>()};
    std::array<Compared, 2> sides_;
    std::vector<Question> questions_;
    /// The questions lost, and then those won.
    std::vector<WonAndLost::Change> changed_;
    RowTable* changes_ = new RowTable(Tr::tr("Questions won and lost"));
    Job loading_;
    RankingJob job_{session_};
};

} // namespace

void installCompare(Shell& shell) {
    auto* view = new CompareView(shell);
    shell.views().add({.id = compareView,
                       .title = Tr::tr("Compare"),
                       .tip = Tr::tr("Two recipes, or another tool's chunks, side by side."),
                       .order = 500,
                       .digit = 5,
                       .widget = view,
                       .text = &view->mainText()});
}

} // namespace chunkscope::ui
