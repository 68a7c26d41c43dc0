#include "ui/features/cleaning/cleaning.h"

#include "core/base/wording.h"
#include "core/recipe/options.h"
#include "core/text/language.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/model_chooser.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/recipe_controls.h"
#include "ui/widgets/section.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

void addPreset(Section& section, Session& session) {
    QComboBox* box = makeComboBox();
    box->setObjectName("clean");
    box->setPlaceholderText(Tr::tr("Custom"));
    describeControl(*box, Tr::tr("Cleaning preset"), Tr::tr("Ticks a set of the rules below."));
    for (const std::string_view name : cleaningPresets())
        box->addItem(qs(name.substr(0, 1)).toUpper() + qs(name.substr(1)), qs(name));
    section.addRow(Tr::tr("Preset"), box);
    followRecipe(session, *box,
                 [&session, box] { box->setCurrentIndex(box->findData(qs(session.recipe().clean.rules.toString()))); });
    QObject::connect(box, &QComboBox::currentIndexChanged, box,
                     [&session, box] { session.setOption("clean", box->currentData().toString().toStdString()); });
}

/// Any other code can be given in a recipe, and then joins the list.
constexpr std::string_view listedLanguages =
    "ar,bg,bn,ca,cs,da,de,el,en,en-GB,es,et,fa,fi,fr,he,hi,hr,hu,id,it,ja,ko,lt,lv,nb,nl,pl,pt,ro,ru,sk,sl,sr,sv,th,tr,"
    "uk,vi,zh";

void addLanguage(Section& section, Session& session) {
    const Option& option = findOption("language");
    QComboBox* box = makeComboBox();
    box->setObjectName(qs(option.name));
    describeControl(*box, qs(option.label),
                    Tr::tr("The text's language decides where sentences end, and which broken words are rejoined."));
    for (const std::string& code : commaSeparated(listedLanguages))
        box->addItem(qs(languageName(code)), qs(code));
    box->model()->sort(0);
    box->insertItem(0, Tr::tr("Detect"), "");
    section.addRow(qs(option.label), box);
    followRecipe(session, *box, [&session, box] {
        const std::string& code = session.recipe().clean.language;
        if (box->findData(qs(code)) < 0)
            box->addItem(qs(languageName(code)), qs(code));
        box->setCurrentIndex(box->findData(qs(code)));
    });
    QObject::connect(box, &QComboBox::currentIndexChanged, box,
                     [&session, box] { session.setOption("language", box->currentData().toString().toStdString()); });
}

void addDialogs(Shell& shell, Section& section) {
    const auto offer = [&](int order, const QString& entry, const QString& tip, auto open) {
        const auto run = [&shell, open] { open(shell); };
        shell.menus().add(Menu::Recipe, order, entry, tip, {}, run);
        return makeButton(QString(entry).remove('&'), tip, run);
    };
    section.addSideBySide(
        {offer(300, Tr::tr("&Masking…"), Tr::tr("Chooses what personal data is masked."), openMaskingDialog),
         offer(310, Tr::tr("&Own Rules…"), Tr::tr("Edits your find-and-replace rules."), openOwnRulesDialog)});
}

/// "14 edits, 1 token saved". The last figures stay while new ones are counted, so that the boxes do not jump.
void showFigures(QLabel& label, const Session& session, Rule rule) {
    label.setEnabled(session.figures() != nullptr);
    if (!session.figures())
        return;
    const auto found = session.figures()->rules.find(rule);
    const auto [edits, saved] = found != session.figures()->rules.end() ? found->second : CleaningFigures::OfRule();
    const QString tokens =
        tokensText(static_cast<std::size_t>(std::abs(saved)), session.result().tokenizer->isEstimate());
    setNote(label, edits == 0   ? QString()
                   : saved == 0 ? Tr::tr("%Ln edit(s), no tokens saved", nullptr, edits)
                   : saved < 0  ? Tr::tr("%Ln edit(s), %1 added", nullptr, edits).arg(tokens)
                                : Tr::tr("%Ln edit(s), %1 saved", nullptr, edits).arg(tokens));
    QStringList lines;
    if (rule == Rule::Pii)
        for (const auto& [kind, count] : session.result().cleaned->masked)
            lines << Tr::tr("%1: %2 masked").arg(qs(kind), number(count));
    label.setToolTip(lines.isEmpty() ? QString() : plainTip(lines.join('\n')));
}

/// The user's own rules run whenever the recipe has any, so unticking their box takes them out of it.
QWidget* makeRuleRow(Session& session, const RuleInfo& info) {
    auto* row = new QWidget;
    auto* box = new QCheckBox(qs(info.label));
    box->setObjectName("rule-" + qs(info.name));
    describeControl(*box, box->text(),
                    info.rule == Rule::Replace
                        ? Tr::tr("%1 Unticking removes them; Undo brings them back.").arg(messageText(info.help))
                        : messageText(info.help));
    QLabel* figures = makeNote();
    figures->setObjectName("figures-" + qs(info.name));
    figures->setWordWrap(false);
    figures->setIndent(dp(22));
    figures->hide();
    auto* layout = new QVBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(box);
    layout->addWidget(figures);

    const Rule rule = info.rule;
    followRecipe(session, *box, [&session, row, box, rule] {
        const CleanOptions& options = session.recipe().clean;
        box->setChecked(rule == Rule::Replace || options.rules.has(rule));
        if (rule == Rule::Replace && (row->parentWidget() || options.replacements.empty()))
            row->setVisible(!options.replacements.empty());
    });
    QObject::connect(box, &QCheckBox::toggled, box, [&session, box, rule](bool on) {
        session.change(box->text().toLower(), [&](Recipe& recipe) {
            if (rule == Rule::Replace)
                recipe.clean.replacements.clear();
            else
                recipe.clean.rules = recipe.clean.rules.with(rule, on);
        });
    });
    QObject::connect(&session, &Session::figuresChanged, figures,
                     [&session, figures, rule] { showFigures(*figures, session, rule); });
    return row;
}

} // namespace

void installCleaningSection(Shell& shell) {
    Session& session = shell.session();
    Section& section = shell.panels().addSection(Side::Left, 300, "Cleaning", Tr::tr("Cleaning"), {cleaningView});
    addPreset(section, session);
    addLanguage(section, session);
    auto* rules = new QVBoxLayout(section.add(new QWidget));
    rules->setContentsMargins({});
    rules->setSpacing(0);
    for (const RuleInfo& info : allRules())
        if (info.rule != Rule::Corrections)
            rules->addWidget(makeRuleRow(session, info));

    QLabel* note = section.add(makeNote(qs(describe(Rule::Flatten).help)));
    note->setObjectName("flatten-note");
    followRecipe(session, *note,
                 [&session, note] { note->setVisible(session.recipe().clean.rules.has(Rule::Flatten)); });
    QWidget* nameModel = addModelChooser(shell, section, ModelRole::Names);
    followRecipe(session, *nameModel,
                 [&session, nameModel] { nameModel->setVisible(session.recipe().clean.rules.has(Rule::Pii)); });
    addDialogs(shell, section);
}

} // namespace chunkscope::ui
