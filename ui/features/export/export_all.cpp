#include "ui/features/export/export.h"

#include "core/base/wording.h"
#include "core/chunk/strategy.h"
#include "core/corpus/batch/batch.h"
#include "core/platform/http.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/open_project.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QCheckBox>
#include <QDesktopServices>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QUrl>

namespace chunkscope::ui {

namespace {

namespace fs = std::filesystem;

/// The manifest has them all.
constexpr std::size_t mostNamed = 3;

struct Request {
    fs::path out;
    fs::path metadataFile;
    FolderOptions choice;
    BatchOptions options;
};

/// Runs the batch, on any thread, and gives what to tell the user.
Notice exportAll(Project project, Request request, const Work& work) {
    QStringList lines;
    request.options.onDocument = [&](const BatchEntry& entry) {
        if (entry.status == Status::Failed && lines.size() < qsizetype{mostNamed})
            lines << qs(excerpt(entry.docId, 80) + ": " + entry.reason);
    };
    if (!request.metadataFile.empty())
        request.options.metadata = loadMetadataFile(request.metadataFile);
    const Recipe recipe = project.recipe;
    std::vector<BatchDocument> documents = batchDocuments(std::move(project), request.choice, work);
    const std::string stray = strayMetadata(request.options.metadata, documents);
    const BatchTotals totals = runBatch(std::move(documents), recipe, request.out, request.options, work);

    lines.prepend(Tr::tr("Exported to %1. %2").arg(pathText(request.out.filename()), qs(summaryOf(totals))));
    if (totals.failed > mostNamed)
        lines << Tr::tr("manifest.json has the other reasons.");
    if (!stray.empty())
        lines << pathText(request.metadataFile.filename()) + ": " + qs(stray);
    const QUrl folder = QUrl::fromLocalFile(pathText(request.out / "current"));
    return {.text = lines.join('\n'),
            .isError = totals.failed > 0,
            .actions = {{Tr::tr("Open Folder"), [folder](const QString&) { QDesktopServices::openUrl(folder); }}},
            .about = Notice::About::Project};
}

/// It keeps its fields for as long as the project is open, so that the next run takes one key.
class ExportAllDialog : public QDialog {
public:
    ExportAllDialog(Shell& shell, Job& job)
        : QDialog(&shell), shell_(shell), job_(job), project_(shell.session().project()), form_(new QFormLayout(this)) {
        setWindowTitle(Tr::tr("Export All"));
        setMinimumWidth(dp(520));
        form_->addRow(makeNote(Tr::tr("Writes all chunks as JSON Lines, with the cleaned texts and a manifest. "
                                      "A later run into the same folder reads only what has changed.")));
        out_ = addField("folder", Tr::tr("&To folder"), Tr::tr("The batch folder. It is made if it is not there."), {},
                        [this](const PathChosen& chosen) { chooseFolder(*this, Tr::tr("Batch Folder"), chosen); });
        metadata_ = addField("metadata", Tr::tr("&Metadata file"),
                             Tr::tr("A CSV file with a doc_id column. Its other columns go into the records."),
                             Tr::tr("None"), [this](const PathChosen& chosen) {
                                 chooseFileToOpen(*this, Tr::tr("Metadata File"),
                                                  Tr::tr("Tables (*.csv *.tsv);;All files (*)"), chosen);
                             });
        include_ = addField("include", Tr::tr("&Only"), Tr::tr("Patterns for the files to take, with commas between."),
                            Tr::tr("All files; or such as *.pdf, *.docx"));
        exclude_ =
            addField("exclude", Tr::tr("&Leave out"), Tr::tr("Patterns for files and folders, with commas between."),
                     Tr::tr("Nothing; or such as drafts, *.log"));
        redo_ = addSwitch("redo", Tr::tr("&Read unchanged documents again"), Tr::tr("Reuses nothing of the last run."));
        vectors_ = addSwitch("vectors", Tr::tr("Store each chunk's &vector"),
                             Tr::tr("Embeds the chunks with your embedding model. A later run embeds only new ones."));
        send_ = addSwitch("send", Tr::tr("Send text to the endpoint"),
                          Tr::tr("Otherwise Topic compares sentences by shared words."));

        problem_ = makeNote();
        problem_->setObjectName("batch-problem");
        problem_->setForegroundRole(QPalette::BrightText);
        form_->addRow(problem_);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        QPushButton* start = buttons->addButton(Tr::tr("Export"), QDialogButtonBox::AcceptRole);
        start->setObjectName("batch-start");
        describeControl(*start, Tr::tr("Export"), Tr::tr("Starts the batch. You can go on working while it runs."));
        describeControl(*buttons->button(QDialogButtonBox::Cancel), Tr::tr("Cancel"),
                        Tr::tr("Closes this without exporting."));
        form_->addRow(buttons);
        // This takes effect only once the button is in the dialog.
        start->setDefault(true);
        connect(buttons, &QDialogButtonBox::accepted, this, &ExportAllDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    }

    void present() {
        const Project project = project_.project();
        if (const std::string name = project_.name(); std::pair(project.folder, name) != filledFor_) {
            filledFor_ = {project.folder, name};
            const fs::path beside = project.wholeFolder ? project.folder.parent_path() : project.folder;
            out_->setText(pathText(beside / (name + "-chunks")));
            for (QLineEdit* field : {metadata_, include_, exclude_})
                field->clear();
            vectors_->setChecked(false);
        }
        const std::string& endpoint = project.recipe.retrieval.endpoint;
        send_->setText(
            Tr::tr("&Send every document's text to %1").arg(plainMenuText(qs(excerpt(publicUrl(endpoint), 50)))));
        send_->setVisible(descriptorOf(project.recipe.chunk.strategy).comparesMeaning && !endpoint.empty());
        send_->setChecked(false);
        redo_->setChecked(false);
        vectors_->setVisible(!project.recipe.embedder.model.empty());
        setNote(*problem_, {});
        out_->setFocus();
        open();
    }

    void accept() override {
        emit project_.aboutToSave();
        Project project = project_.project();
        const fs::path out = pathIn(*out_);
        if (out.empty()) {
            setNote(*problem_, Tr::tr("Name a folder to write to."));
            return;
        }
        if (needsDownload(project.recipe.embedder.tokenizer)) {
            setNote(*problem_,
                    Tr::tr("The tokenizer is not on this computer yet. Allow its download in the window first."));
            return;
        }
        const auto patternsIn = [](const QLineEdit* field) { return commaSeparated(field->text().toStdString()); };
        Request request{
            out, pathIn(*metadata_), {patternsIn(include_), patternsIn(exclude_), out}, {.redo = redo_->isChecked()}};
        request.options.vectors = vectors_->isVisible() && vectors_->isChecked();
        if (send_->isChecked())
            request.options.consent.endpoints = {project.recipe.retrieval.endpoint};
        job_.start([&shell = shell_, project = std::move(project), request = std::move(request)](const Work& work) {
            return [&shell, notice = exportAll(project, request, work)] { shell.notify(notice); };
        });
        QDialog::accept();
    }

private:
    /// A relative path starts at the project's folder, since the window has no folder that the user knows of.
    fs::path pathIn(const QLineEdit& field) const {
        QString text = field.text().trimmed();
        if (text.startsWith("~/"))
            text.replace(0, 1, QDir::homePath());
        return text.isEmpty() ? fs::path() : filledFor_.first / toPath(QDir::cleanPath(text));
    }

    QLineEdit* addField(const QString& name, QString label, const QString& tip, const QString& placeholder,
                        const std::function<void(const PathChosen&)>& choose = {}) {
        auto* field = new QLineEdit;
        field->setObjectName("batch-" + name);
        field->setPlaceholderText(placeholder);
        QLabel* caption = makeLabel(label);
        caption->setBuddy(field);
        describeControl(*field, label.remove('&'), tip);
        auto* row = new QHBoxLayout;
        row->addWidget(field);
        if (choose) {
            QPushButton* button = makeButton(Tr::tr("Choose…"), tip, [choose, field] {
                choose([field](const fs::path& path) { field->setText(pathText(path)); });
            });
            button->setObjectName("batch-choose-" + name);
            button->setAccessibleName(Tr::tr("Choose: %1").arg(label));
            button->setAutoDefault(false);
            row->addWidget(button);
        }
        form_->addRow(caption, row);
        return field;
    }

    QCheckBox* addSwitch(const QString& name, QString label, const QString& tip) {
        auto* box = new QCheckBox(label);
        box->setObjectName("batch-" + name);
        describeControl(*box, label.remove('&'), tip);
        form_->addRow(nullptr, box);
        return box;
    }

    Shell& shell_;
    Job& job_;
    OpenProject& project_;
    std::pair<fs::path, std::string> filledFor_;
    QFormLayout* form_;
    QLineEdit* out_;
    QLineEdit* metadata_;
    QLineEdit* include_;
    QLineEdit* exclude_;
    QCheckBox* redo_;
    QCheckBox* vectors_;
    QCheckBox* send_;
    QLabel* problem_;
};

} // namespace

void installExportAll(Shell& shell) {
    auto* job = new Job(&shell);
    shell.showProgressOf(*job, Tr::tr("Exporting all documents"));
    shell.showFailuresOf(*job);
    QAction* action =
        shell.menus().add(Menu::File, 310, Tr::tr("E&xport All…"),
                          Tr::tr("Runs the recipe over all documents, with their review work, into a batch folder."),
                          QKeySequence("Ctrl+Shift+E"), [&shell, job, dialog = std::make_shared<ExportAllDialog*>()] {
                              if (*dialog == nullptr)
                                  *dialog = new ExportAllDialog(shell, *job);
                              (*dialog)->present();
                          });
    OpenProject& project = shell.session().project();
    const auto enable = [action, job, &project] {
        action->setEnabled(!job->busy() && !project.documents().empty() && !project.documents()[0].path.empty());
    };
    enable();
    QObject::connect(&project, &OpenProject::changed, action, enable);
    QObject::connect(job, &Job::busyChanged, action, enable);
}

} // namespace chunkscope::ui
