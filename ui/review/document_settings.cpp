#include "core/base/utf8.h"
#include "core/read/formats.h"
#include "core/recipe/options.h"
#include "core/text/lines.h"
#include "ui/panels/controls.h"
#include "ui/review/review_features.h"
#include "ui/state/open_project.h"
#include "ui/state/qt_text.h"
#include "ui/views/theme.h"
#include "ui/window/workbench.h"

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
        const std::string which = "Line " + std::to_string(++count) + " of the metadata ";
        const std::size_t equals = line.find('=');
        if (line.empty())
            return;
        if (equals == 0 || equals == std::string_view::npos)
            throw Error(ErrorCode::Option, which + "is not KEY=VALUE.", "Write it as in access=staff.");
        if (!metadata.emplace(trimmed(line.substr(0, equals)), trimmed(line.substr(equals + 1))).second)
            throw Error(ErrorCode::Option, which + "repeats a key.", "Give each key once.");
    });
    return metadata;
}

class SettingsDialog : public QDialog {
public:
    SettingsDialog(QWidget& parent, OpenProject& project, const ProjectDocument& document)
        : QDialog(&parent), project_(project), id_(document.id), before_(document.options),
          form_(new QFormLayout(this)) {
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle("Document Settings");
        setMinimumWidth(dp(420));
        QLabel* title = makeLabel(fontMetrics().elidedText(qs(id_), Qt::ElideMiddle, dp(360)));
        title->setFont(scaled(font(), 1, true));
        form_->addRow(title);
        form_->addRow(makeNote("These hold for this document alone. An empty field follows the recipe."));

        const ReadOptions shared = project.sharedRecipe().read;
        format_ = addRow("as", "Read &as", "Which reader takes the file.", makeComboBox());
        format_->addItem(shared.format.empty() ? "By content and ending" : qs(shared.format), "");
        for (const Format& format : allFormats())
            format_->addItem(qs(format.label), qs(format.name));
        format_->setCurrentIndex(std::max(0, format_->findData(qs(before_.format))));
        encoding_ =
            addField("encoding", "&Encoding", "The encoding of a text file, such as windows-1252 or Shift_JIS.",
                     before_.encoding, shared.encoding.empty() ? "As the file declares, else UTF-8" : shared.encoding);
        language_ = addField("ocr-language", "OCR &language", "Tesseract's names, such as deu or eng+fra.",
                             before_.ocrLanguage, shared.ocrLanguage);
        password_ = addField("password", "&Password", "Opens an encrypted PDF. It is never saved.", before_.password,
                             "Never saved");
        password_->setEchoMode(QLineEdit::Password);
        metadata_ =
            addRow("metadata", "&Metadata", "One KEY=VALUE on each line. Every record of the document gets them.",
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
        describeControl(*buttons->button(QDialogButtonBox::Ok), "OK", "Reads the document with these settings.");
        describeControl(*buttons->button(QDialogButtonBox::Cancel), "Cancel", "Changes nothing.");
        form_->addRow(buttons);
        connect(buttons, &QDialogButtonBox::accepted, this, &SettingsDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    }

    void accept() override {
        try {
            const DocumentOptions options = chosen();
            QDialog::accept();
            project_.change("document settings", [&](Project& project) {
                if (ProjectDocument* document = project.find(id_))
                    document->options = options;
            });
        } catch (const Error& error) {
            setNote(*problem_, qs(error.what()));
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
                        const std::string& otherwise) {
        QLineEdit* field = addRow(name, label, tip, new QLineEdit(qs(value)));
        field->setPlaceholderText(qs(otherwise));
        return field;
    }

    DocumentOptions chosen() const {
        const QString lines = metadata_->toPlainText();
        DocumentOptions options{
            format_->currentData().toString().toStdString(), encoding_->text().trimmed().toStdString(),
            language_->text().trimmed().toStdString(), password_->text().toStdString(),
            // A value from the project's file may hold a line break.
            lines == linesOf(before_.metadata) ? before_.metadata : metadataOf(lines.toStdString())};
        validate(recipeFor(project_.sharedRecipe(), options));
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

void installDocumentSettings(Workbench& bench) {
    OpenProject& project = OpenProject::of(bench.state());
    QAction* action = bench.addAction(
        Workbench::Menu::File, 170, "Document Settin&gs…",
        "Gives this document its own encoding, OCR language, password and metadata.", QKeySequence("Ctrl+I"),
        [&bench, &project] { (new SettingsDialog(bench.window(), project, *project.find(project.wanted())))->open(); });
    const auto enable = [action, &project] { action->setEnabled(project.find(project.wanted()) != nullptr); };
    enable();
    QObject::connect(&project, &OpenProject::currentChanged, action, enable);
    QObject::connect(&project, &OpenProject::changed, action, enable);
}

} // namespace chunkscope::ui
