#include "ui/panels/cleaning_section.h"

#include "core/recipe/options.h"
#include "ui/panels/controls.h"
#include "ui/panels/section.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/window/workbench.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>

namespace chunkscope::ui {

namespace {

void addPreset(Section& section, State& state) {
    QComboBox* box = makeComboBox();
    box->setObjectName("clean");
    box->setPlaceholderText("Custom");
    describeControl(*box, "Cleaning preset", "Ticks a set of the rules below.");
    for (const std::string_view name : cleaningPresets())
        box->addItem(qs(name.substr(0, 1)).toUpper() + qs(name.substr(1)), qs(name));
    section.addRow("Preset", box);
    followRecipe(state, *box,
                 [&state, box] { box->setCurrentIndex(box->findData(qs(state.recipe().clean.rules.toString()))); });
    QObject::connect(box, &QComboBox::currentIndexChanged, box,
                     [&state, box] { state.setOption("clean", box->currentData().toString().toStdString()); });
}

void showFigures(QLabel& label, const State& state, Rule rule) {
    label.clear();
    label.setToolTip({});
    if (!state.figures())
        return;
    const auto found = state.figures()->rules.find(rule);
    if (found == state.figures()->rules.end())
        return;
    const auto [edits, saved] = found->second;
    const auto tokens = static_cast<std::size_t>(std::abs(saved));
    label.setText(edits == 0 ? "0" : number(edits) + " · " + (saved > 0 ? "−" : saved < 0 ? "+" : "") + number(tokens));
    QString tip = number(edits, "edit") + (saved < 0 ? ", adding " : ", saving ") +
                  number(tokens, state.result().tokenizer->isEstimate() ? "estimated token" : "token") + '.';
    if (rule == Rule::Pii)
        for (const auto& [kind, count] : state.result().cleaned->masked)
            tip += '\n' + qs(kind) + ": " + number(count) + " masked";
    label.setToolTip(plainTip(tip));
}

/// The user's own rules run whenever the recipe has any, so their box only shows that.
QWidget* makeRuleRow(State& state, const RuleInfo& info) {
    auto* row = new QWidget;
    auto* box = new QCheckBox(qs(info.label));
    box->setObjectName("rule-" + qs(info.name));
    describeControl(*box, box->text(), qs(info.help));
    QLabel* figures = makeNote();
    figures->setObjectName("figures-" + qs(info.name));
    figures->setWordWrap(false);
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    layout->addWidget(box, 1);
    layout->addWidget(figures);

    const Rule rule = info.rule;
    box->setEnabled(rule != Rule::Replace);
    followRecipe(state, *box, [&state, row, box, rule] {
        const CleanOptions& options = state.recipe().clean;
        box->setChecked(rule == Rule::Replace || options.rules.has(rule));
        if (rule == Rule::Replace && (row->parentWidget() || options.replacements.empty()))
            row->setVisible(!options.replacements.empty());
    });
    QObject::connect(box, &QCheckBox::toggled, box, [&state, box, rule](bool on) {
        state.change(box->text().toLower(),
                     [&](Recipe& recipe) { recipe.clean.rules = recipe.clean.rules.with(rule, on); });
    });
    QObject::connect(&state, &State::figuresChanged, figures,
                     [&state, figures, rule] { showFigures(*figures, state, rule); });
    return row;
}

} // namespace

void installCleaningSection(Workbench& bench) {
    State& state = bench.state();
    Section& section = bench.addSection(Workbench::Side::Left, "Cleaning", 300);
    addPreset(section, state);
    auto* rules = new QVBoxLayout(section.add(new QWidget));
    rules->setContentsMargins({});
    rules->setSpacing(0);
    QLabel* heading = makeNote("edits · tokens");
    heading->setAlignment(Qt::AlignRight);
    rules->addWidget(heading);
    for (const RuleInfo& info : allRules())
        rules->addWidget(makeRuleRow(state, info));

    QLabel* note = section.add(makeNote(qs(describe(Rule::Flatten).help)));
    note->setObjectName("flatten-note");
    followRecipe(state, *note, [&state, note] { note->setVisible(state.recipe().clean.rules.has(Rule::Flatten)); });
}

} // namespace chunkscope::ui
