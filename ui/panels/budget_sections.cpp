#include "ui/panels/budget_sections.h"

#include "ui/panels/controls.h"
#include "ui/panels/preset_box.h"
#include "ui/panels/section.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/views/budget_bar.h"
#include "ui/views/theme.h"
#include "ui/window/workbench.h"

#include <QLabel>
#include <QPlainTextEdit>
#include <QSpinBox>

namespace chunkscope::ui {

namespace {

/// A pasted prompt is counted, and its count takes the place of the figure.
void addSystemPrompt(Section& section, State& state) {
    QSpinBox* figure = makeNumberBox(state, "system-tokens");
    section.addRow("System prompt", figure);
    QLabel* counted = section.addFigure("System prompt, counted", "The tokens of the prompt below.");
    counted->parentWidget()->setMinimumHeight(figure->minimumHeight());

    auto* prompt = section.add(new QPlainTextEdit);
    prompt->setObjectName("system-prompt");
    prompt->setPlaceholderText("Or paste the prompt here to count it");
    prompt->setTabChangesFocus(true);
    prompt->setFont(scaled(prompt->font(), 0.88));
    prompt->setFixedHeight(dp(46));
    describeControl(*prompt, "System prompt text",
                    "Your system prompt. Its count takes the place of the figure above.");
    followRecipe(state, *prompt, [&state, prompt, figure, counted] {
        const QString text = qs(state.recipe().budget.systemPrompt);
        if (text != prompt->toPlainText())
            prompt->setPlainText(text);
        figure->parentWidget()->setVisible(text.isEmpty());
        counted->parentWidget()->setVisible(!text.isEmpty());
    });
    QObject::connect(prompt, &QPlainTextEdit::textChanged, prompt, [&state, prompt] {
        const auto edit = [&](Recipe& recipe) { recipe.budget.systemPrompt = prompt->toPlainText().toStdString(); };
        state.change("system prompt", edit, State::Merge::Yes);
    });
    QObject::connect(&state, &State::resultChanged, counted, [&state, counted] {
        const Budget& budget = state.result().budget;
        counted->setText(state.hasChunks() ? (budget.approximate ? "~" : "") + number(budget.system) : "");
    });
}

void addSettings(Workbench& bench) {
    State& state = bench.state();
    Section& section = bench.addSection(Workbench::Side::Left, "Context budget", 400);
    addPresetBox(bench, section, "model", &ModelPresets::chat, "Custom");
    section.addRow("Context window", makeNumberBox(state, "window"));
    addSystemPrompt(section, state);
    section.addRow("Output reserve", makeNumberBox(state, "output-tokens"));
    section.addRow("Chunks retrieved", makeNumberBox(state, "top-k"));
}

void addOutcome(Workbench& bench) {
    State& state = bench.state();
    Section& section = bench.addSection(Workbench::Side::Right, "Context window", 300);
    auto* bar = section.add(new BudgetBar);
    QLabel* summary = section.add(makeNote());
    summary->setObjectName("budget-summary");
    summary->setAlignment(Qt::AlignTop);
    section.hide();
    QObject::connect(&state, &State::resultChanged, bar, [&state, &section, bar, summary] {
        section.setVisible(state.hasChunks() && !state.result().chunks().empty());
        if (!state.hasChunks())
            return;
        const Result& result = state.result();
        const Budget& budget = result.budget;
        section.setTitle("Context window · " + number(budget.window));
        bar->setBudget(budget);
        QString text = qs(summarize(budget));
        if (budget.approximate && !text.contains("approximate"))
            text += " These counts are approximate, by " + qs(budget.tokenizer) + '.';
        summary->setText(text);
    });
}

} // namespace

void installBudgetSections(Workbench& bench) {
    addSettings(bench);
    addOutcome(bench);
}

} // namespace chunkscope::ui
