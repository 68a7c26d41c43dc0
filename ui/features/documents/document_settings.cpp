#include "ui/features/documents/documents.h"

#include "core/base/utf8.h"
#include "core/read/formats.h"
#include "core/recipe/options.h"
#include "core/text/lines.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/open_project.h"
#include "ui/session/own_settings.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

using Metadata = std::map<std::string, std::string>;

QString linesOf(const Metadata& metadata) {
    QStringList lines;
    for (const auto& [key, value] : metadata)
        lines << qs(key) + '=' + qs(value);
    return lines.join('\n');
}

Metadata metadataOf(std::string_view text) {
    Metadata metadata;
    std::size_t count = 0;
    forEachLine(text, {0, text.size()}, [&](Span span) {
        const std::string_view line = trimmed(span.of(text));
        ++count;
        const std::size_t equals = line.find('=');
        if (line.empty())
            return;
        if (equals == 0 || equals == std::string_view::npos)
            throw makeError(ErrorCode::Option, Tr::tr("Line %1 of the metadata is not KEY=VALUE.").arg(number(count)),
                            Tr::tr("Write it as in access=staff."));
        if (!metadata.emplace(trimmed(line.substr(0, equals)), trimmed(line.substr(equals + 1))).second)
            throw makeError(ErrorCode::Option, Tr::tr("Line %1 of the metadata repeats a key.").arg(number(count)),
                            Tr::tr("Give each key once."));
    });
    return metadata;
}

class SettingsDialog : public QDialog {
public:
    SettingsDialog(QWidget& parent, OpenProject& project, const ProjectDocument& document)
        : QDialog(&parent), project_(project), id_(document.id), before_(document.options),
          form_(new QFormLayout(this)) {
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(Tr::tr("Document Settings"));
        setMinimumWidth(dp(420));
        QLabel* title = makeLabel(fontMetrics().elidedText(qs(id_), Qt::ElideMiddle, dp(360)));
        title->setFont(scaled(font(), 1, true));
        form_->addRow(title);
        form_->addRow(
            makeNote(Tr::tr("These settings are for this document only. An empty field follows the recipe.")));

        const ReadOptions shared = project.sharedRecipe().read;
        const Settings own = settingsOf(before_);
        format_ = addRow("as", Tr::tr("Read &as"), Tr::tr("Which reader takes the file."), makeComboBox());
        format_->addItem(shared.format.empty() ? Tr::tr("Detect from the file") : qs(shared.format), "");
        for (const Format& format : allFormats())
            format_->addItem(qs(format.label), qs(format.name));
        format_->setCurrentIndex(std::max(0, format_->findData(qs(settingIn(own, "as")))));
        encoding_ = addField(
            "encoding", Tr::tr("&Encoding"), Tr::tr("The encoding of a text file, such as windows-1252 or Shift_JIS."),
            settingIn(own, "encoding"),
            shared.encoding.empty() ? Tr::tr("As the file declares, else UTF-8") : qs(shared.encoding));
        language_ =
            addField("ocr-language", Tr::tr("OCR &language"), Tr::tr("Tesseract's names, such as deu or eng+fra."),
                     settingIn(own, "ocr-language"), qs(shared.ocrLanguage));
        password_ = addField("password", Tr::tr("&Password"), Tr::tr("Opens an encrypted PDF. It is never saved."),
                             before_.password, Tr::tr("Never saved"));
        password_->setEchoMode(QLineEdit::Password);
        metadata_ = addRow("metadata", Tr::tr("&Metadata"),
                           Tr::tr("One KEY=VALUE on each line. Every record of the document gets them."),
                           new QPlainTextEdit(linesOf(before_.metadata)));
        metadata_->setPlaceholderText("access=staff");
        metadata_->setTabChangesFocus(true);
        metadata_->setFixedHeight(dp(100));

        problem_ = makeNote();
        problem_->setObjectName("document-problem");
        problem_->setForegroundRole(QPalette::BrightText);
        problem_->hide();
        form_->addRow(problem_);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        describeControl(*buttons->button(QDialogButtonBox::Ok), "OK",
                        Tr::tr("Reads the document with these settings."));
        describeControl(*buttons->button(QDialogButtonBox::Cancel), Tr::tr("Cancel"), Tr::tr("Changes nothing."));
        form_->addRow(buttons);
        connect(buttons, &QDialogButtonBox::accepted, this, &SettingsDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    }

    void accept() override {
        try {
            const DocumentOptions options = chosen();
            QDialog::accept();
            project_.change(Tr::tr("document settings"), [&](Project& project) {
                if (ProjectDocument* document = project.find(id_))
                    document->options = options;
            });
        } catch (const Error& error) {
            setNote(*problem_, messageText(error.what()));
        }
    }

private:
    template <class Control>
    Control* addRow(const QString& name, QString label, const QString& tip, Control* control) {
        control->setObjectName("document-" + name);
        form_->addRow(label, control);
        describeControl(*control, label.remove('&'), tip);
        return control;
    }

    QLineEdit* addField(const QString& name, const QString& label, const QString& tip, const std::string& value,
                        const QString& otherwise) {
        QLineEdit* field = addRow(name, label, tip, new QLineEdit(qs(value)));
        field->setPlaceholderText(otherwise);
        return field;
    }

    DocumentOptions chosen() const {
        const QString lines = metadata_->toPlainText();
        DocumentOptions options = before_;
        options.password = password_->text().toStdString();
        // A value from the project's file may hold a line break.
        if (lines != linesOf(before_.metadata))
            options.metadata = metadataOf(lines.toStdString());
        Settings settings = settingsOf(before_);
        putSetting(settings, "as", format_->currentData().toString().toStdString());
        putSetting(settings, "encoding", encoding_->text().trimmed().toStdString());
        putSetting(settings, "ocr-language", language_->text().trimmed().toStdString());
        if (settings != settingsOf(before_))
            setSettings(options, settings);
        validate(recipeFor(project_.sharedRecipe(), ProjectDocument{.id = id_, .options = options}));
        return options;
    }

    OpenProject& project_;
    std::string id_;
    DocumentOptions before_;
    QFormLayout* form_;
    QComboBox* format_;
    QLineEdit* encoding_;
    QLineEdit* language_;
    QLineEdit* password_;
    QPlainTextEdit* metadata_;
    QLabel* problem_;
};

} // namespace

void installDocumentSettings(Shell& shell) {
    OpenProject& project = shell.session().project();
    QAction* action = shell.menus().add(
        ActionId::DocumentSettings, Menu::File, 170, Tr::tr("Document Settin&gs…"),
        Tr::tr("Gives this document its own encoding, OCR language, password and metadata."), QKeySequence("Ctrl+I"),
        [&shell, &project] { (new SettingsDialog(shell, project, *project.find(project.wanted())))->open(); });
    const auto enable = [action, &project] { action->setEnabled(project.find(project.wanted()) != nullptr); };
    enable();
    QObject::connect(&project, &OpenProject::currentChanged, action, enable);
    QObject::connect(&project, &OpenProject::changed, action, enable);
}

} // namespace chunkscope::ui
