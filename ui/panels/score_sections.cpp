#include "ui/panels/score_sections.h"

#include "core/retrieval/tuning/recommendation.h"
#include "ui/panels/banner.h"
#include "ui/panels/controls.h"
#include "ui/panels/section.h"
#include "ui/state/corpus.h"
#include "ui/state/endpoint.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/state/tuning.h"
#include "ui/views/theme.h"
#include "ui/window/workbench.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QSpinBox>

namespace chunkscope::ui {

namespace {

struct Figure {
    const char* name;
    const char* tip;
    double Scores::* value;
    std::size_t Scores::* count;
};

constexpr std::array<Figure, 4> figures{{
    {"recall", "The share of the evidence that is retrieved.", &Scores::recall, &Scores::asked},
    {"precision", "The share of what is retrieved that is evidence.", &Scores::precision, &Scores::asked},
    {"IoU", "The evidence retrieved, over the evidence and all that is retrieved.", &Scores::iou, &Scores::asked},
    {"whole", "The share of passages that lie whole in one chunk.", &Scores::intact, &Scores::passages},
}};

void addSettings(Workbench& bench, Tuning& tuning) {
    Section& section = bench.addSection(Workbench::Side::Left, "Retrieval", 450);
    QComboBox* retriever = makeChoiceBox(bench.state(), "retriever");
    section.addRow("Retriever", retriever);
    QObject::connect(retriever, &QComboBox::activated, &tuning, [&tuning] {
        if (const Retrieval retrieval = tuning.retrieval(); retrieval.effective() != retrieval.retriever)
            endpointOf(tuning.state()).ask();
    });
    QComboBox* cutoff = makeComboBox();
    cutoff->setObjectName("cutoff");
    cutoff->addItem("Within the budget", "budget");
    cutoff->addItem("At top k", "top-k");
    describeControl(*cutoff, "Score",
                    "How much is retrieved for each question. At a fixed k, larger chunks always win.");
    section.addRow("Score", cutoff);
    QSpinBox* budget = makeSpinBox(1, 10'000'000);
    budget->setObjectName("token-budget");
    budget->setValue(static_cast<int>(tuning.budget()));
    describeControl(*budget, "Token budget",
                    "The tokens retrieved for each question. The sweep always compares within them.");
    section.addRow("Token budget", budget);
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
    QString note = "Give passages a question to score retrieval.";
    if (evaluation.scores.asked > 0)
        note = number(evaluation.scores.asked, "question") + ", " + qs(describe(retrieval.effective())) + ", " +
               qs(describeCutoff(retrieval)) + '.';
    if (retrieval.effective() != retrieval.retriever)
        note += " These scores stand in until an endpoint is connected and answers.";
    if (const Corpus& corpus = Corpus::of(tuning.state()); corpus.coversAll())
        note += ' ' + number(tuning.scored().collection.size(), "document") + " compete" +
                (corpus.leftOut() > 0 ? "; " + number(corpus.leftOut()) + " more do not fit in memory." : ".");
    std::map<Passage::State, std::size_t> counts;
    for (const auto& passages : *evaluation.evidence)
        for (const Passage& passage : passages)
            ++counts[passage.state];
    if (const std::size_t missing = counts[Passage::State::Missing])
        note += " Not found, and not scored: " + number(missing, "passage") + '.';
    if (const std::size_t elsewhere = counts[Passage::State::Elsewhere])
        note += " In other documents: " + number(elsewhere, "passage") + '.';
    return note;
}

void addScores(Workbench& bench, Tuning& tuning) {
    Section& section = bench.addSection(Workbench::Side::Right, "Scores", 340);
    auto* grid = new QGridLayout(section.add(new QWidget));
    grid->setContentsMargins({});
    grid->setSpacing(0);
    std::array<QLabel*, figures.size()> values{};
    for (int i = 0; i < static_cast<int>(figures.size()); ++i) {
        QLabel* caption = makeLabel(figures[i].name);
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
    QObject::connect(&tuning, &Tuning::scoresChanged, note, [&tuning, &section, values, note] {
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

void installScoreSections(Workbench& bench) {
    Tuning& tuning = Tuning::of(bench.state());
    addSettings(bench, tuning);
    addScores(bench, tuning);
    QObject::connect(&tuning, &Tuning::failed, &bench.window(),
                     [&bench](const Error& error) { bench.notify(noticeOf(error)); });
}

} // namespace chunkscope::ui
