#include "ui/features/tune/tune.h"

#include "core/retrieval/tuning/recommendation.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/corpus.h"
#include "ui/session/endpoint.h"
#include "ui/session/session.h"
#include "ui/session/tuning.h"
#include "ui/shell/shell.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/recipe_controls.h"
#include "ui/widgets/section.h"
#include "ui/widgets/theme.h"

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
        {"IoU", Tr::tr("IoU"), Tr::tr("The evidence retrieved, over the evidence and all that is retrieved."),
         &Scores::iou, &Scores::asked},
        {"whole", Tr::tr("whole"), Tr::tr("The share of passages that lie whole in one chunk."), &Scores::intact,
         &Scores::passages},
    };
}

void addSettings(Shell& shell, Tuning& tuning) {
    Section& section = shell.panels().addSection(Side::Left, 450, "Retrieval", Tr::tr("Retrieval"), everyView);
    QComboBox* retriever = makeChoiceBox(shell.session(), "retriever");
    section.addRow(Tr::tr("Retriever"), retriever);
    QObject::connect(retriever, &QComboBox::activated, &tuning, [&tuning] {
        if (const Retrieval retrieval = tuning.retrieval(); retrieval.effective() != retrieval.retriever)
            tuning.session().endpoint().ask();
    });
    QComboBox* cutoff = makeComboBox();
    cutoff->setObjectName("cutoff");
    cutoff->addItem(Tr::tr("Within the budget"), "budget");
    cutoff->addItem(Tr::tr("At top k"), "top-k");
    describeControl(*cutoff, Tr::tr("Score"),
                    Tr::tr("How much is retrieved for each question. At a fixed k, larger chunks always win."));
    section.addRow(Tr::tr("Score"), cutoff);
    QSpinBox* budget = makeSpinBox(1, 10'000'000);
    budget->setObjectName("token-budget");
    budget->setValue(static_cast<int>(tuning.budget()));
    describeControl(*budget, Tr::tr("Token budget"),
                    Tr::tr("The tokens retrieved for each question. The sweep always compares within them."));
    section.addRow(Tr::tr("Token budget"), budget);
    QObject::connect(cutoff, &QComboBox::currentIndexChanged, &tuning,
                     [&tuning](int index) { tuning.setAtTopK(index == 1); });
    QObject::connect(budget, &QSpinBox::valueChanged, &tuning, &Tuning::setBudget);
    QObject::connect(&tuning, &Tuning::inputsChanged, budget, [&tuning, cutoff, budget] {
        const QSignalBlocker quietCutoff(cutoff);
        const QSignalBlocker quietBudget(budget);
        cutoff->setCurrentIndex(tuning.retrieval().budget == 0 ? 1 : 0);
        if (std::cmp_not_equal(budget->value(), tuning.budget()))
            budget->setValue(static_cast<int>(tuning.budget()));
    });
}

QString noteOn(const Tuning& tuning) {
    const Evaluation& evaluation = tuning.scored().evaluation;
    const Retrieval& retrieval = evaluation.retrieval;
    QStringList sentences{evaluation.scores.asked == 0
                              ? Tr::tr("Give passages a question to score retrieval.")
                              : Tr::tr("%Ln question(s)", nullptr, evaluation.scores.asked) + ", " +
                                    qs(describe(retrieval.effective())) + ", " + qs(describeCutoff(retrieval)) + '.'};
    if (retrieval.effective() != retrieval.retriever)
        sentences << Tr::tr("These scores stand in until an endpoint is connected and answers.");
    if (const Corpus& corpus = tuning.session().corpus(); corpus.coversAll()) {
        const int competing = static_cast<int>(tuning.scored().collection.size());
        sentences << (corpus.leftOut() > 0
                          ? Tr::tr("%Ln document(s) compete; %1 more do not fit in memory.", nullptr, competing)
                                .arg(number(corpus.leftOut()))
                          : Tr::tr("%Ln document(s) compete.", nullptr, competing));
    }
    std::map<Passage::State, int> counts;
    for (const auto& passages : *evaluation.evidence)
        for (const Passage& passage : passages)
            ++counts[passage.state];
    if (const int missing = counts[Passage::State::Missing])
        sentences << Tr::tr("Not found, and not scored: %Ln passage(s).", nullptr, missing);
    if (const int elsewhere = counts[Passage::State::Elsewhere])
        sentences << Tr::tr("In other documents: %Ln passage(s).", nullptr, elsewhere);
    return sentences.join(' ');
}

void addScores(Shell& shell, Tuning& tuning) {
    Section& section = shell.panels().addSection(Side::Right, 340, "Scores", Tr::tr("Scores"), everyView);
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
        for (std::size_t i = 0; i < figures.size(); ++i)
            values[i]->setText(
                evaluation.scores.*figures[i].count > 0 ? qs(percent(evaluation.scores.*figures[i].value)) : "–");
        if (evaluation.evidence)
            note->setText(noteOn(tuning));
    });
}

} // namespace

void installScoreSections(Shell& shell) {
    Tuning& tuning = shell.session().tuning();
    addSettings(shell, tuning);
    addScores(shell, tuning);
    QObject::connect(&tuning, &Tuning::failed, &shell, [&shell](const Error& error) { shell.notify(noticeOf(error)); });
}

} // namespace chunkscope::ui
