#include "ui/features/documents/view/documents_view.h"

#include "core/read/formats.h"
#include "core/recipe/overrides.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/open_project.h"
#include "ui/session/own_settings.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

constexpr int settingWidth = 132;

/// "OCR: always, Size: 200"
QString settingsWords(const Settings& settings) {
    QStringList parts;
    for (const auto& [option, value] : settings)
        parts << qs(findOption(option).label) + ": " + qs(value);
    return parts.join(", ");
}

/// Edits the settings of the chosen document, or those of one pattern among the recipe's overrides.
class SettingsEditor : public QObject {
public:
    explicit SettingsEditor(Shell& shell)
        : QObject(&shell), shell_(shell), session_(shell.session()), project_(session_.project()),
          section_(shell.panels().addSection(Side::Left, 20, "Settings for", Tr::tr("Settings for"), {documentsView})),
          scope_(section_.add(makeComboBox())), newPattern_(section_.add(new QLineEdit)) {
        scope_->setObjectName("settings-for");
        describeControl(
            *scope_, Tr::tr("Settings for"),
            Tr::tr("Which documents get the settings below. A document's own settings win over those of a pattern."));
        newPattern_->setObjectName("settings-pattern");
        newPattern_->setPlaceholderText(Tr::tr("Such as contracts/* or *-draft.docx"));
        describeControl(*newPattern_, Tr::tr("Pattern"),
                        Tr::tr("Matches a document's path, its name or one of its folders. * stands for any text."));
        newPattern_->hide();
        connect(scope_, &QComboBox::activated, this, [this](int index) {
            const bool typed = index == scope_->count() - 1;
            newPattern_->setVisible(typed);
            if (typed)
                return newPattern_->setFocus();
            pattern_ = scope_->currentData().toString().toStdString();
            refresh();
        });
        connect(newPattern_, &QLineEdit::editingFinished, this, [this] {
            pattern_ = newPattern_->text().trimmed().toStdString();
            newPattern_->hide();
            refresh();
        });

        addRows();
        note_ = section_.add(makeNote());
        note_->setObjectName("settings-note");
        reset_ = section_.add(
            makeButton(Tr::tr("Remove These Settings"), Tr::tr("Makes all of them follow the project again."), [this] {
                Settings cleared = settings();
                for (auto& [option, value] : cleared)
                    value.clear();
                change(cleared);
            }));
        connect(&project_, &OpenProject::changed, this, &SettingsEditor::refresh);
        connect(&project_, &OpenProject::currentChanged, this, &SettingsEditor::refresh);
        connect(&project_, &OpenProject::replaced, this, [this] { pattern_.clear(); });
        connect(&session_, &Session::recipeChanged, this, &SettingsEditor::refresh);
        connect(&shell.views(), &ViewStack::viewChanged, this, &SettingsEditor::refresh);
    }

private:
    void addRows() {
        QComboBox* formats = addBox("as");
        for (const Format& format : allFormats())
            formats->addItem(qs(format.label), qs(format.name));
        addField("encoding");
        addBox("ocr");
        addField("ocr-language");
        QComboBox* cleaning = addBox("clean");
        for (const std::string_view preset : cleaningPresets())
            cleaning->addItem(qs(preset).left(1).toUpper() + qs(preset).mid(1), qs(preset));
        addBox("strategy");
        addField("size");
        addField("overlap");
    }

    void addRow(const std::string& name, QWidget* control) {
        const Option& option = findOption(name);
        control->setObjectName("own-" + qs(name));
        control->setFixedWidth(dp(settingWidth));
        describeControl(*control, qs(option.label), messageText(option.help));
        section_.addRow(qs(option.label), control);
    }

    QComboBox* addBox(const std::string& option) {
        QComboBox* box = boxes_[option] = makeComboBox();
        box->addItem(Tr::tr("As the project"), "");
        for (const Choice& choice : findOption(option).choices)
            box->addItem(qs(choice.label), qs(choice.name));
        addRow(option, box);
        connect(box, &QComboBox::activated, this,
                [this, box, option] { change({{option, box->currentData().toString().toStdString()}}); });
        return box;
    }

    void addField(const std::string& option) {
        QLineEdit* field = fields_[option] = new QLineEdit;
        field->setPlaceholderText(Tr::tr("As the project"));
        field->setTextMargins(dp(2), 0, 0, 0);
        addRow(option, field);
        connect(field, &QLineEdit::editingFinished, this, [this, field, option] {
            if (!field->isModified())
                return;
            field->setModified(false);
            change({{option, field->text().trimmed().toStdString()}});
        });
    }

    Settings settings() const {
        if (pattern_.empty()) {
            const ProjectDocument* document = project_.find(project_.wanted());
            return document != nullptr ? settingsOf(document->options) : Settings();
        }
        const auto& overrides = session_.recipe().overrides;
        const auto rule = std::ranges::find(overrides, pattern_, &Override::files);
        return rule != overrides.end() ? rule->settings : Settings();
    }

    void change(const Settings& changes) {
        if (pattern_.empty())
            shell_.attempt(topicOf(*this), [&] {
                changeOwnSettings(project_, project_.wanted(), Tr::tr("document settings"), changes);
            });
        else
            session_.change(Tr::tr("settings for %1").arg(qs(pattern_)), [&](Recipe& recipe) {
                auto rule = std::ranges::find(recipe.overrides, pattern_, &Override::files);
                if (rule == recipe.overrides.end())
                    rule = recipe.overrides.insert(rule, Override{pattern_});
                for (const auto& [option, value] : changes)
                    putSetting(rule->settings, option, value);
                validate(withDocumentSettings(recipe, rule->settings));
                if (rule->settings.empty())
                    recipe.overrides.erase(rule);
            });
        // The session reads again only the document that it shows, and not one that has failed to open.
        if (!pattern_.empty() && session_.failedOpening())
            project_.show(std::string(project_.wanted()));
        refresh();
    }

    void listScopes() {
        scope_->clear();
        scope_->addItem(Tr::tr("This document"), "");
        const auto add = [this](const QString& pattern) {
            if (scope_->findData(pattern) < 0)
                scope_->addItem(Tr::tr("All that match %1").arg(pattern), pattern);
        };
        if (const QString ending = pathText(std::filesystem::path(project_.wanted()).extension()); !ending.isEmpty())
            scope_->addItem(Tr::tr("All %1 files").arg(ending.toLower()), '*' + ending.toLower());
        for (const Override& rule : session_.recipe().overrides)
            add(qs(rule.files));
        add(qs(pattern_));
        scope_->addItem(Tr::tr("A pattern…"));
        scope_->setCurrentIndex(pattern_.empty() ? 0 : scope_->findData(qs(pattern_)));
    }

    void refresh() {
        if (!section_.isInView())
            return;
        listScopes();
        Settings rest = settings();
        reset_->setVisible(!rest.empty());
        const auto take = [&rest](const std::string& option) {
            const std::string value = settingIn(rest, option);
            putSetting(rest, option, "");
            return qs(value);
        };
        for (const auto& [option, box] : boxes_) {
            const QString value = take(option);
            if (!value.isEmpty() && box->findData(value) < 0)
                box->addItem(value, value);
            box->setCurrentIndex(value.isEmpty() ? 0 : box->findData(value));
        }
        for (const auto& [option, field] : fields_)
            if (const QString value = take(option); !field->isModified())
                field->setText(value);
        setNote(*note_, noteOn(rest));
    }

    /// `rest` are the settings that have no control here.
    QString noteOn(const Settings& rest) const {
        QStringList lines;
        if (!rest.empty())
            lines << Tr::tr("Also set: %1.").arg(settingsWords(rest));
        if (!pattern_.empty()) {
            const Override rule{pattern_};
            const auto count = std::ranges::count_if(
                project_.documents(), [&](const auto& document) { return appliesTo(rule, document.id); });
            lines << Tr::tr("%1 matches %Ln document(s).", nullptr, count).arg(qs(pattern_));
        }
        for (const Override& rule : session_.recipe().overrides)
            if (pattern_.empty() && appliesTo(rule, project_.wanted()))
                lines << Tr::tr("From the pattern %1 it gets %2.").arg(qs(rule.files), settingsWords(rule.settings));
        return lines.isEmpty() ? Tr::tr("Settings can apply to one document, to a type of file, or to a pattern such "
                                        "as contracts/*.")
                               : lines.join('\n');
    }

    Shell& shell_;
    Session& session_;
    OpenProject& project_;
    Section& section_;
    QComboBox* scope_;
    QLineEdit* newPattern_;
    /// By their options' names.
    std::map<std::string, QComboBox*> boxes_;
    std::map<std::string, QLineEdit*> fields_;
    QLabel* note_ = nullptr;
    QPushButton* reset_ = nullptr;
    /// Empty while the settings are those of the chosen document.
    std::string pattern_;
};

/// Without it, a control that the document's own setting overrules would seem to be broken.
void installOwnSettingsNote(Shell& shell) {
    Session& session = shell.session();
    Section& section = shell.panels().addSection(Side::Left, 30, "Own settings", Tr::tr("Own settings"),
                                                 {chunksView, cleaningView, pagesView, tokensView, compareView});
    QLabel* note = section.add(makeNote());
    note->setObjectName("own-settings");
    section.add(makeButton(Tr::tr("Change Them"), Tr::tr("Goes to the Documents view, where they are set."),
                           [&shell] { shell.views().showView(documentsView); }));
    const auto refresh = [&session, &section, note] {
        Settings settings;
        const auto take = [&settings](const Settings& more) {
            for (const auto& [option, value] : more)
                putSetting(settings, option, value);
        };
        if (const ProjectDocument* document = session.project().current()) {
            for (const Override& rule : session.recipe().overrides)
                if (appliesTo(rule, document->id))
                    take(rule.settings);
            take(document->options.settings);
        }
        note->setText(Tr::tr("This document has settings of its own, which win over those below: %1.")
                          .arg(settingsWords(settings)));
        section.setVisible(!settings.empty());
    };
    section.hide();
    QObject::connect(&session, &Session::resultChanged, note, refresh);
}

} // namespace

void installSettingsSections(Shell& shell) {
    new SettingsEditor(shell);
    installOwnSettingsNote(shell);
}

} // namespace chunkscope::ui
