#include "ui/panels/cleaning_section.h"

#include "core/base/wording.h"
#include "core/recipe/options.h"
#include "core/text/language.h"
#include "ui/panels/controls.h"
#include "ui/panels/masking_dialog.h"
#include "ui/panels/own_rules_dialog.h"
#include "ui/panels/section.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/window/workbench.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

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

/// Any other code can be given in a recipe, and then joins the list.
constexpr std::string_view listedLanguages =
    "ar,bg,bn,ca,cs,da,de,el,en,en-GB,es,et,fa,fi,fr,he,hi,hr,hu,id,it,ja,ko,lt,lv,nb,nl,pl,pt,ro,ru,sk,sl,sr,sv,th,tr,"
    "uk,vi,zh";

void addLanguage(Section& section, State& state) {
    const Option& option = findOption("language");
    QComboBox* box = makeComboBox();
    box->setObjectName(qs(option.name));
    describeControl(*box, qs(option.label), "Picks the sentence rules and the word list.");
    for (const std::string& code : commaSeparated(listedLanguages))
        box->addItem(qs(languageName(code)), qs(code));
    box->model()->sort(0);
    box->insertItem(0, "Detect", "");
    section.addRow(qs(option.label), box);
    followRecipe(state, *box, [&state, box] {
        const std::string& code = state.recipe().clean.language;
        if (box->findData(qs(code)) < 0)
            box->addItem(qs(languageName(code)), qs(code));
        box->setCurrentIndex(box->findData(qs(code)));
    });
    QObject::connect(box, &QComboBox::currentIndexChanged, box,
                     [&state, box] { state.setOption("language", box->currentData().toString().toStdString()); });
}

void addDialogs(Workbench& bench, Section& section) {
    const auto offer = [&](int order, const QString& entry, const QString& tip, auto open) {
        const auto run = [&bench, open] { open(bench.state(), bench.window()); };
        bench.addAction(Workbench::Menu::Recipe, order, entry, tip, {}, run);
        return makeButton(QString(entry).remove('&'), tip, run);
    };
    section.addSideBySide({offer(300, "&Masking…", "Chooses what personal data is masked.", openMaskingDialog),
                           offer(310, "&Own Rules…", "Edits your find-and-replace rules.", openOwnRulesDialog)});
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

/// The user's own rules run whenever the recipe has any, so unticking their box takes them out of it.
QWidget* makeRuleRow(State& state, const RuleInfo& info) {
    auto* row = new QWidget;
    auto* box = new QCheckBox(qs(info.label));
    box->setObjectName("rule-" + qs(info.name));
    describeControl(*box, box->text(),
                    qs(info.help) +
                        (info.rule == Rule::Replace ? " Unticking removes them; Undo brings them back." : ""));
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
    followRecipe(state, *box, [&state, row, box, rule] {
        const CleanOptions& options = state.recipe().clean;
        box->setChecked(rule == Rule::Replace || options.rules.has(rule));
        if (rule == Rule::Replace && (row->parentWidget() || options.replacements.empty()))
            row->setVisible(!options.replacements.empty());
    });
    QObject::connect(box, &QCheckBox::toggled, box, [&state, box, rule](bool on) {
        state.change(box->text().toLower(), [&](Recipe& recipe) {
            if (rule == Rule::Replace)
                recipe.clean.replacements.clear();
            else
                recipe.clean.rules = recipe.clean.rules.with(rule, on);
        });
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
    addLanguage(section, state);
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
    addDialogs(bench, section);
}

} // namespace chunkscope::ui
