#include "ui/features/chunks/settings/settings.h"

#include "ui/features/chunks/settings/preset_box.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/chunks/budget_bar.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/recipe_controls.h"
#include "ui/widgets/section.h"
#include "ui/widgets/swatch.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QSpinBox>

namespace chunkscope::ui {

namespace {

using BarPart = BudgetBar::Part;

/// Adds a row of the bar's legend: the part's colour, its name, and the widgets that set or show its tokens.
QWidget* addLegendRow(Section& section, BarPart part, const QString& name, const QList<QWidget*>& widgets) {
    auto* row = new QHBoxLayout(section.add(new QWidget));
    row->setContentsMargins({});
    row->setSpacing(6);
    row->addStrut(dp(20));
    row->addWidget(new Swatch({dp(10), dp(10)}, [part](QPainter& painter, const QRectF& box) {
        painter.fillRect(box, theme().track);
        painter.fillRect(box, BudgetBar::colorOf(part));
        painter.setPen(withAlpha(theme().muted, 110));
        painter.drawRect(box.adjusted(0, 0, -1, -1));
    }));
    QLabel* label = makeLabel(name);
    label->setToolTip(widgets.front()->toolTip());
    row->addWidget(label);
    for (QWidget* widget : widgets) {
        if (widget == widgets.back())
            row->addStretch();
        row->addWidget(widget);
    }
    return row->parentWidget();
}

/// Its digits stand under those of the boxes.
QLabel* makeTokenFigure(const char* name, const QString& tip) {
    QLabel* figure = makeLabel();
    figure->setObjectName(name);
    figure->setToolTip(plainTip(tip));
    figure->setContentsMargins(0, 0, 5, 0);
    return figure;
}

void addPromptField(Section& section, Session& session) {
    auto* prompt = section.add(new QPlainTextEdit);
    prompt->setObjectName("system-prompt");
    prompt->setPlaceholderText(Tr::tr("Paste the system prompt here"));
    prompt->setTabChangesFocus(true);
    prompt->setFont(scaled(prompt->font(), 0.88));
    prompt->setFixedHeight(dp(64));
    describeControl(*prompt, Tr::tr("System prompt text"),
                    Tr::tr("Your system prompt. Its count takes the place of the figure above."));
    followRecipe(session, *prompt, [&session, prompt] {
        if (const QString text = qs(session.recipe().budget.systemPrompt); text != prompt->toPlainText())
            prompt->setPlainText(text);
    });
    QObject::connect(prompt, &QPlainTextEdit::textChanged, prompt, [&session, prompt] {
        const auto edit = [&](Recipe& recipe) { recipe.budget.systemPrompt = prompt->toPlainText().toStdString(); };
        session.change(Tr::tr("system prompt"), edit, Session::Merge::Yes);
    });
}

/// The bar, with a legend whose figures are also its settings.
class BudgetSection : public QObject {
public:
    explicit BudgetSection(Shell& shell) : QObject(&shell), session_(shell.session()) {
        Section& section =
            shell.panels().addSection(Side::Left, 150, "Context budget", Tr::tr("Context budget"), {chunksView});
        addChatModelBox(shell, section);
        section.addRow(Tr::tr("Context window"), makeNumberBox(session_, "window"));
        section.add(bar_);
        QWidget* typedRow =
            addLegendRow(section, BarPart::System, Tr::tr("System prompt"), {makeNumberBox(session_, "system-tokens")});
        QWidget* countedRow = addLegendRow(section, BarPart::System, Tr::tr("System prompt, counted"), {counted_});
        QSpinBox* topK = makeNumberBox(session_, "top-k");
        topK->setFixedWidth(dp(42));
        addLegendRow(section, BarPart::Retrieved, Tr::tr("Chunks retrieved"), {topK, retrieved_});
        addLegendRow(section, BarPart::Over, Tr::tr("Does not fit"), {over_})->hide();
        addLegendRow(section, BarPart::Free, Tr::tr("Free"), {free_});
        addLegendRow(section, BarPart::Output, Tr::tr("Output reserve"), {makeNumberBox(session_, "output-tokens")});
        section.add(summary_)->setObjectName("budget-summary");
        addPromptField(section.addMore("System prompt", Tr::tr("Count your system prompt")), session_);

        followRecipe(session_, *typedRow, [this, typedRow, countedRow] {
            const bool pasted = !session_.recipe().budget.systemPrompt.empty();
            typedRow->setVisible(!pasted);
            countedRow->setVisible(pasted);
        });
        connect(&session_, &Session::resultChanged, this, &BudgetSection::show);
    }

private:
    void show() {
        const bool any = session_.hasChunks() && !session_.result().chunks().empty();
        const Budget budget = any ? session_.result().budget : Budget();
        const auto figure = [&](std::size_t tokens) {
            return any ? (budget.approximate ? "~" : "") + number(tokens) : QString("–");
        };
        bar_->setBudget(budget);
        counted_->setText(figure(budget.system));
        retrieved_->setText(figure(budget.topKTokens));
        const std::size_t over = BudgetBar::tokensOf(BarPart::Over, budget);
        over_->setText(figure(over));
        free_->setText(figure(BudgetBar::tokensOf(BarPart::Free, budget)));
        over_->parentWidget()->setVisible(over > 0);
        free_->parentWidget()->setVisible(over == 0);
        QString text = any ? qs(summarize(budget)) : QString();
        if (budget.approximate)
            text = Tr::tr("%1 These counts are approximate, by %2.").arg(text, qs(budget.tokenizer));
        summary_->setText(text);
    }

    Session& session_;
    BudgetBar* bar_ = new BudgetBar;
    QLabel* counted_ = makeTokenFigure("budget-system", Tr::tr("The tokens of the prompt that you pasted below."));
    QLabel* retrieved_ = makeTokenFigure(
        "budget-retrieved",
        Tr::tr("The tokens that so many chunks take at worst, which is when the largest are retrieved."));
    QLabel* over_ =
        makeTokenFigure("budget-over", Tr::tr("The tokens of the retrieved chunks for which the window has no room."));
    QLabel* free_ =
        makeTokenFigure("budget-free", Tr::tr("The tokens that are left for the question and the conversation."));
    QLabel* summary_ = makeNote();
};

} // namespace

void installBudgetSection(Shell& shell) {
    new BudgetSection(shell);
}

} // namespace chunkscope::ui
