#include "ui/features/tune/tune.h"

#include "core/models/models.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/corpus.h"
#include "ui/session/endpoint.h"
#include "ui/session/open_project.h"
#include "ui/session/session.h"
#include "ui/session/tuning.h"
#include "ui/shell/model_chooser.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/recipe_controls.h"
#include "ui/widgets/section.h"
#include "ui/widgets/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QSpinBox>

namespace chunkscope::ui {

namespace {

struct ScoreFigure {
    /// For its object name.
    const char* name;
    QString label;
    QString tip;
    double Scores::* value;
    std::size_t Scores::* count;
};

std::vector<ScoreFigure> scoreFigures() {
    return {
        {"recall", Tr::tr("recall"), Tr::tr("The share of the evidence that is retrieved."), &Scores::recall,
         &Scores::asked},
        {"precision", Tr::tr("precision"), Tr::tr("The share of what is retrieved that is evidence."),
         &Scores::precision, &Scores::asked},
        {"IoU", Tr::tr("IoU"),
         Tr::tr("Intersection over union. It is high when all of the evidence and little else is retrieved."),
         &Scores::iou, &Scores::asked},
        {"whole", Tr::tr("whole"), Tr::tr("The share of passages that lie whole in one chunk."), &Scores::intact,
         &Scores::passages},
    };
}

void addStemming(Session& session, Section& section) {
    auto* box = new QCheckBox(Tr::tr("Match words by their stems"));
    box->setObjectName("stemming");
    describeControl(*box, Tr::tr("Stemming"),
                    Tr::tr("The lexical search matches “loans” with “loan”, as most search engines do."));
    section.add(box);
    followRecipe(session, *box, [&session, box] {
        box->setChecked(session.recipe().retrieval.stemming != "off");
        box->setVisible(session.recipe().retrieval.retriever != Retriever::Dense);
    });
    QObject::connect(box, &QCheckBox::toggled, box,
                     [&session](bool on) { session.setOption("stemming", on ? "auto" : "off"); });
}

void addScope(Session& session, Section& section) {
    QComboBox* scope = makeComboBox();
    scope->setObjectName("search-scope");
    scope->addItem(Tr::tr("This document"), "one");
    scope->addItem(Tr::tr("All documents"), "all");
    describeControl(*scope, Tr::tr("Search in"), Tr::tr("The documents whose chunks are searched for each question."));
    section.addRow(Tr::tr("Search in"), scope);
    const auto show = [&session, scope] {
        const QSignalBlocker quiet(scope);
        scope->setCurrentIndex(session.corpus().coversAll() ? 1 : 0);
        scope->parentWidget()->setVisible(session.project().documents().size() > 1);
    };
    show();
    QObject::connect(&session.project(), &OpenProject::changed, scope, show);
    QObject::connect(&session.corpus(), &Corpus::membersChanged, scope, show);
    QObject::connect(scope, &QComboBox::currentIndexChanged, scope,
                     [&session](int index) { session.corpus().setCoversAll(index == 1); });
}

void addSettings(Shell& shell, Tuning& tuning) {
    Section& section = shell.panels().addSection(Side::Left, 450, "Retrieval", Tr::tr("Retrieval"), {tuneView});
    QComboBox* retriever = makeChoiceBox(shell.session(), "retriever");
    section.addRow(Tr::tr("Search"), retriever);
    QObject::connect(retriever, &QComboBox::activated, &tuning, [&shell] {
        Session& session = shell.session();
        const Recipe& recipe = session.recipe();
        if (recipe.retrieval.retriever == Retriever::Lexical || session.models()->hasEmbedder(recipe))
            return;
        if (recipe.retrieval.endpoint.empty())
            shell.say(Tr::tr("This search needs an embedding model. Choose one above."));
        else
            session.endpoint().ask();
    });
    addModelChooser(shell, section, ModelRole::Reranker);

    QComboBox* cutoff = makeComboBox();
    cutoff->setObjectName("cutoff");
    cutoff->addItem(Tr::tr("Within the budget"), "budget");
    cutoff->addItem(Tr::tr("At top k"), "top-k");
    describeControl(*cutoff, Tr::tr("Score"),
                    Tr::tr("How much is retrieved for each question. At a fixed k, larger chunks always win."));
    QSpinBox* budget = makeSpinBox(1, 10'000'000);
    budget->setObjectName("token-budget");
    budget->setValue(static_cast<int>(tuning.budget()));
    describeControl(*budget, Tr::tr("Token budget"),
                    Tr::tr("The tokens retrieved for each question. The sweep always compares within them."));
    section.addRow(Tr::tr("Token budget"), budget);
    Section& more = section.addMore("More retrieval", Tr::tr("Stems, neighbours and what is scored"));
    addStemming(shell.session(), more);
    more.addRow(Tr::tr("Neighbours of a hit"), makeNumberBox(shell.session(), "neighbours"));
    addScope(shell.session(), more);
    more.addRow(Tr::tr("Score"), cutoff);
    QObject::connect(cutoff, &QComboBox::currentIndexChanged, &tuning,
                     [&tuning](int index) { tuning.setAtTopK(index == 1); });
    QObject::connect(budget, &QSpinBox::valueChanged, &tuning, &Tuning::setBudget);
    QObject::connect(&tuning, &Tuning::inputsChanged, budget, [&tuning, cutoff, budget] {
        const QSignalBlocker quietCutoff(cutoff);
        const QSignalBlocker quietBudget(budget);
        cutoff->setCurrentIndex(tuning.atTopK() ? 1 : 0);
        if (std::cmp_not_equal(budget->value(), tuning.budget()))
            budget->setValue(static_cast<int>(tuning.budget()));
    });
}

QString noteOn(const Tuning& tuning) {
    const Evaluation& evaluation = tuning.scored().evaluation;
    const Retrieval& retrieval = evaluation.retrieval;
    QStringList sentences;
    if (!tuning.scored().missing.isEmpty())
        sentences << Tr::tr("No recall yet.") << tuning.scored().missing;
    else if (evaluation.scores.asked == 0)
        sentences << Tr::tr("Recall needs a question together with its evidence.");
    else
        sentences << Tr::tr("%Ln question(s), by %1 search, %2.", nullptr, evaluation.scores.asked)
                         .arg(qs(describe(retrieval)), qs(describeCutoff(retrieval)));
    if (evaluation.isEstimate() && evaluation.scores.asked > 0)
        sentences << Tr::tr("Figures with ≈ are estimates, which become exact when the controls rest.");
    if (evaluation.scores.unconfirmed > 0)
        sentences << qs(describeUnconfirmed(evaluation.scores));
    if (const Corpus& corpus = tuning.session().corpus(); corpus.coversAll()) {
        const int competing = static_cast<int>(tuning.scored().collection.size());
        sentences << (corpus.leftOut() > 0
                          ? Tr::tr("The search covers %Ln document(s); memory is too small for %1 more.", nullptr,
                                   competing)
                                .arg(number(corpus.leftOut()))
                          : Tr::tr("The search covers %Ln document(s).", nullptr, competing));
    }
    std::map<EvidencePlace::State, int> counts;
    for (const auto& passages : *evaluation.evidence)
        for (const EvidencePlace& passage : passages)
            ++counts[passage.state];
    if (const int missing = counts[EvidencePlace::State::Missing])
        sentences << Tr::tr("Not found, and not scored: %Ln passage(s).", nullptr, missing);
    if (const int elsewhere = counts[EvidencePlace::State::Elsewhere])
        sentences << Tr::tr("In other documents: %Ln passage(s).", nullptr, elsewhere);
    return sentences.join(' ');
}

void addScores(Shell& shell, Tuning& tuning) {
    Section& section = shell.panels().addSection(Side::Right, 120, "Scores", Tr::tr("Scores"), {chunksView, tuneView});
    auto* grid = new QGridLayout(section.add(new QWidget));
    grid->setContentsMargins({});
    grid->setSpacing(0);
    const std::vector<ScoreFigure> figures = scoreFigures();
    std::vector<QLabel*> values(figures.size());
    for (int i = 0; i < static_cast<int>(figures.size()); ++i) {
        QLabel* caption = makeLabel(figures[i].label);
        values[i] = makeLabel();
        values[i]->setObjectName(QString("score-") + figures[i].name);
        values[i]->setFont(scaled(values[i]->font(), 1.15, true));
        for (QLabel* label : {values[i], caption})
            label->setToolTip(plainTip(figures[i].tip));
        grid->addWidget(values[i], 0, i);
        grid->addWidget(caption, 1, i);
        grid->setColumnStretch(i, 1);
    }
    QLabel* note = section.add(makeNote());
    note->setObjectName("score-note");
    section.hide();
    QObject::connect(&tuning, &Tuning::scoresChanged, note, [&tuning, &section, figures, values, note] {
        const Evaluation& evaluation = tuning.scored().evaluation;
        section.setVisible(!evaluation.questions.empty());
        for (std::size_t i = 0; i < figures.size(); ++i) {
            const bool estimated = evaluation.isEstimate() && figures[i].count == &Scores::asked;
            const double value = evaluation.scores.*figures[i].value;
            values[i]->setText(evaluation.scores.*figures[i].count == 0 ? "–"
                               : estimated                              ? QString("≈%1%").arg(qRound(100 * value))
                                                                        : qs(percent(value)));
        }
        if (evaluation.evidence)
            note->setText(noteOn(tuning));
    });
}

} // namespace

void installScoreSections(Shell& shell) {
    Tuning& tuning = shell.session().tuning();
    addSettings(shell, tuning);
    addScores(shell, tuning);
    shell.showProgressOf(tuning.exactScoring(), Tr::tr("Scoring with the model"));
}

} // namespace chunkscope::ui
