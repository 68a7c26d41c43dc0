#include "ui/features/compare/compare.h"

#include "core/base/utf8.h"
#include "core/models/models.h"
#include "ui/features/compare/compare_pane.h"
#include "ui/features/compare/figure_table.h"
#include "ui/features/compare/sides.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/question_list.h"
#include "ui/session/session.h"
#include "ui/session/tuning.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/row_table.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

using enum Sides::Letter;

/// All that the view shows.
struct Comparison {
    /// Two or three, or none without a document.
    std::vector<Compared> sides;
    std::vector<Question> questions;
    std::vector<Difference> ofB;
    std::vector<Difference> ofC;
    QString outcome;
};

bool measureTheSame(const Comparison& comparison) {
    const auto isSame = [](const Difference& figure) { return figure.change.empty(); };
    return std::ranges::all_of(comparison.ofB, isSame) && std::ranges::all_of(comparison.ofC, isSame);
}

/// Which side is ahead of A in recall, or what the user could do next.
QString outcomeOf(const Comparison& comparison) {
    if (measureTheSame(comparison))
        return Tr::tr("The sides measure the same. Side B follows your settings, so change one to see what it does.");
    QStringList sentences;
    for (std::size_t side = B; side < comparison.sides.size(); ++side)
        sentences << qs(verdict(comparison.sides[A].side, comparison.sides[side].side, Sides::nameOf(side)));
    sentences.removeAll("");
    return sentences.isEmpty() ? Tr::tr("Add questions in the Tune view to compare recall too.") : sentences.join('\n');
}

class CompareView : public QWidget {
public:
    explicit CompareView(Shell& shell) : session_(shell.session()), tuning_(session_.tuning()), sides_(shell) {
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        verdict_->setObjectName("verdict");
        addThird_ = makeButton(Tr::tr("Add Side C"),
                               Tr::tr("Pins the recipe as a third side. Side B goes on following your settings."),
                               [this] { sides_.pinRecipe(C); });
        auto* summary = new QHBoxLayout;
        summary->setContentsMargins(dp(10), dp(3), dp(6), dp(5));
        summary->addWidget(verdict_, 1);
        summary->addWidget(addThird_);
        auto* row = new QHBoxLayout;
        for (const Sides::Letter letter : Sides::letters)
            row->addWidget(panes_[letter] = new ComparePane(QChar(Sides::nameOf(letter)), sides_.menu(letter)), 1);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addWidget(figures_);
        column->addLayout(summary);
        column->addWidget(changes_, 1);
        column->addWidget(makeRule());
        column->addLayout(row, 4);
        panes_[C]->hide();

        addChangeColumns();
        sides_.changed = [this] { compare(); };
        job_.failed = [this](const Error& error) { present({.outcome = messageText(error.what())}); };
        shell.showProgressOf(job_.exactJob(), Tr::tr("Comparing with the model"));
        scrollTogether();
        connect(&tuning_, &Tuning::inputsChanged, this, &CompareView::compare);
    }

    TextView& mainText() const { return panes_[B]->text(); }

protected:
    void showEvent(QShowEvent*) override { compare(); }
    void hideEvent(QHideEvent*) override { job_.cancel(); }

private:
    /// A question that a side wins or loses against A.
    struct Change : WonAndLost::Change {
        std::size_t side = B;
    };

    void addChangeColumns() {
        changes_->addColumn(
            {Tr::tr("Against A"),
             Tr::tr("Whether the side retrieves noticeably more of the question's evidence than A, or less."), 90,
             [this](std::size_t row) {
                 const Change& change = changed_[row];
                 const bool won = change.after > change.before;
                 return Cell{(won ? Tr::tr("▲ %1 won") : Tr::tr("▼ %1 lost")).arg(Sides::nameOf(change.side)),
                             {},
                             won ? theme().accent : theme().warning};
             }});
        changes_->addColumn(
            {Tr::tr("Question"), Tr::tr("Click a row to see its evidence on every side."), 0, [this](std::size_t row) {
                 return Cell{qs(collapsed(shown_.questions[changed_[row].question].question))};
             }});
        changes_->addColumn({Tr::tr("Recall"), Tr::tr("The share of its evidence that each side retrieves."), 150,
                             [this](std::size_t row) {
                                 return Cell{Tr::tr("A %1%, %2 %3%")
                                                 .arg(qRound(100 * changed_[row].before))
                                                 .arg(Sides::nameOf(changed_[row].side))
                                                 .arg(qRound(100 * changed_[row].after))};
                             }});
        changes_->picked = [this](std::size_t row) {
            const Compared& tuned = shown_.sides[B];
            for (const EvidencePlace& place : (*tuned.side.evaluation.evidence)[changed_[row].question])
                if (!place.span.empty())
                    return tuning_.visit(tuned.collection[place.document], place.span);
        };
        changes_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
        changes_->hide();
    }

    void showChanges() {
        changed_.clear();
        QStringList counts;
        for (std::size_t side = B; side < shown_.sides.size(); ++side) {
            const WonAndLost changes = wonAndLost(shown_.sides[A].side.evaluation, shown_.sides[side].side.evaluation);
            for (const auto* list : {&changes.lost, &changes.won})
                for (const WonAndLost::Change& change : *list)
                    changed_.push_back({change, side});
            counts << Tr::tr("%1 lost %2 and won %3")
                          .arg(QChar(Sides::nameOf(side)), number(changes.lost.size()), number(changes.won.size()));
        }
        changes_->setColumnTitle(1, Tr::tr("Questions: %1").arg(counts.join("; ")));
        changes_->setRowCount(changed_.size());
        changes_->setVisible(!changed_.empty());
    }

    void scrollTogether() {
        for (ComparePane* pane : panes_) {
            connect(&pane->text(), &TextView::scrolled, this, [this, pane] {
                for (ComparePane* other : panes_)
                    if (other != pane)
                        other->follow(*pane);
                const Result& result = session_.result();
                const std::size_t place = result.cleaned->map.fromSource({pane->place(), pane->place()}).start;
                session_.setPlace(codePointStart(result.text(), std::min(place, result.text().size())));
            });
            connect(&pane->text(), &TextView::zoomChanged, this, [this, pane] {
                for (ComparePane* other : panes_)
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
        addThird_->setEnabled(!tuned.empty());
        if (tuned.empty()) {
            job_.cancel();
            return present({.outcome = Tr::tr("Open a document to compare ways to chunk it.")});
        }
        const auto contenders = sides_.contenders();
        panes_[C]->setVisible(contenders.size() > C);
        addThird_->setVisible(contenders.size() <= C);
        Comparison from{shown_.sides, session_.questions().all()};
        from.sides.resize(contenders.size());
        for (std::size_t side = A; side < contenders.size(); ++side)
            from.sides[side].contender = contenders[side];
        job_.run([this, from, tuned, pipelines = tuning_.tunables(),
                  search = tuning_.retrieval()](RankingJob::Pass pass, const Work& work) -> RankingJob::Outcome {
            std::optional<Retrieval> retrieval;
            Comparison made = from;
            try {
                retrieval = search.load(work);
            } catch (const Error& error) {
                made.outcome = messageText(error.what());
            }
            for (Compared& side : made.sides)
                side.update(tuned, pipelines, made.questions, retrieval ? &*retrieval : nullptr,
                            retrieval && pass == RankingJob::Pass::Exact, work);
            made.ofB = differences(made.sides[A].side, made.sides[B].side);
            if (made.sides.size() > C)
                made.ofC = differences(made.sides[A].side, made.sides[C].side);
            const bool exact = std::ranges::all_of(made.sides, &Compared::isExact);
            if (retrieval)
                made.outcome =
                    exact ? outcomeOf(made)
                          : Tr::tr("Recall is an estimate or missing until the controls rest and the model has run.");
            return {[this, made] { present(made); },
                    exact && !(retrieval && search.models->hasEmbedder(search.recipe))};
        });
    }

    void present(Comparison comparison) {
        shown_ = std::move(comparison);
        showChanges();
        const std::size_t open = shown_.sides.empty() ? 0 : tuning_.openIn(shown_.sides[B].collection);
        const std::size_t top = session_.place();
        for (const Sides::Letter letter : Sides::letters) {
            panes_[letter]->present(shown_.sides, letter, open, shown_.questions);
            if (session_.hasText())
                panes_[letter]->setPlace(session_.result().cleaned->map.toSource({top, top}).start);
        }
        figures_->present(shown_.ofB, shown_.ofC);
        verdict_->setText(shown_.outcome);
    }

    Session& session_;
    Tuning& tuning_;
    Sides sides_;
    FigureTable* figures_ = new FigureTable;
    QLabel* verdict_ = makeNote();
    QPushButton* addThird_;
    std::array<ComparePane*, Sides::letters.size()> panes_{};
    Comparison shown_;
    /// For each side, the questions lost and then those won.
    std::vector<Change> changed_;
    RowTable* changes_ = new RowTable(Tr::tr("Questions won and lost"));
    RankingJob job_{session_};
};

} // namespace

void installCompare(Shell& shell) {
    auto* view = new CompareView(shell);
    shell.views().add({.id = compareView,
                       .title = Tr::tr("Compare"),
                       .tip = Tr::tr("Two or three recipes, or another tool's chunks, side by side."),
                       .order = 500,
                       .digit = 5,
                       .widget = view,
                       .text = &view->mainText()});
}

} // namespace chunkscope::ui
