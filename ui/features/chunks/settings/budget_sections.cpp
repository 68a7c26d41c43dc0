#include "ui/features/chunks/settings/settings.h"

#include "ui/features/chunks/settings/preset_box.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/chunks/budget_bar.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/recipe_controls.h"
#include "ui/widgets/section.h"
#include "ui/widgets/theme.h"

#include <QLabel>
#include <QPlainTextEdit>
#include <QSpinBox>

namespace chunkscope::ui {

namespace {

/// A pasted prompt is counted, and its count takes the place of the figure.
void addSystemPrompt(Section& section, Session& session) {
    QSpinBox* figure = makeNumberBox(session, "system-tokens");
    section.addRow(Tr::tr("System prompt"), figure);
    QLabel* counted = section.addFigure(Tr::tr("System prompt, counted"), Tr::tr("The tokens of the prompt below."));
    counted->parentWidget()->setMinimumHeight(figure->minimumHeight());

    auto* prompt = section.add(new QPlainTextEdit);
    prompt->setObjectName("system-prompt");
    prompt->setPlaceholderText(Tr::tr("Or paste the prompt here to count it"));
    prompt->setTabChangesFocus(true);
    prompt->setFont(scaled(prompt->font(), 0.88));
    prompt->setFixedHeight(dp(46));
    describeControl(*prompt, Tr::tr("System prompt text"),
                    Tr::tr("Your system prompt. Its count takes the place of the figure above."));
    followRecipe(session, *prompt, [&session, prompt, figure, counted] {
        const QString text = qs(session.recipe().budget.systemPrompt);
        if (text != prompt->toPlainText())
            prompt->setPlainText(text);
        figure->parentWidget()->setVisible(text.isEmpty());
        counted->parentWidget()->setVisible(!text.isEmpty());
    });
    QObject::connect(prompt, &QPlainTextEdit::textChanged, prompt, [&session, prompt] {
        const auto edit = [&](Recipe& recipe) { recipe.budget.systemPrompt = prompt->toPlainText().toStdString(); };
        session.change(Tr::tr("system prompt"), edit, Session::Merge::Yes);
    });
    QObject::connect(&session, &Session::resultChanged, counted, [&session, counted] {
        const Budget& budget = session.result().budget;
        counted->setText(session.hasChunks() ? (budget.approximate ? "~" : "") + number(budget.system) : "");
    });
}

void addSettings(Shell& shell) {
    Session& session = shell.session();
    Section& section =
        shell.panels().addSection(Side::Left, 400, "Context budget", Tr::tr("Context budget"), everyView);
    addChatModelBox(shell, section);
    section.addRow(Tr::tr("Context window"), makeNumberBox(session, "window"));
    addSystemPrompt(section, session);
    section.addRow(Tr::tr("Output reserve"), makeNumberBox(session, "output-tokens"));
    section.addRow(Tr::tr("Chunks retrieved"), makeNumberBox(session, "top-k"));
}

void addOutcome(Shell& shell) {
    Session& session = shell.session();
    Section& section =
        shell.panels().addSection(Side::Right, 300, "Context window", Tr::tr("Context window"), everyView);
    auto* bar = section.add(new BudgetBar);
    QLabel* summary = section.add(makeNote());
    summary->setObjectName("budget-summary");
    summary->setAlignment(Qt::AlignTop);
    section.hide();
    QObject::connect(&session, &Session::resultChanged, bar, [&session, &section, bar, summary] {
        section.setVisible(session.hasChunks() && !session.result().chunks().empty());
        if (!session.hasChunks())
            return;
        const Result& result = session.result();
        const Budget& budget = result.budget;
        section.setTitle(Tr::tr("Context window · %1").arg(number(budget.window)));
        bar->setBudget(budget);
        QString text = qs(summarize(budget));
        if (budget.approximate && !text.contains("approximate"))
            text = Tr::tr("%1 These counts are approximate, by %2.").arg(text, qs(budget.tokenizer));
        summary->setText(text);
    });
}

} // namespace

void installBudgetSections(Shell& shell) {
    addSettings(shell);
    addOutcome(shell);
}

} // namespace chunkscope::ui
