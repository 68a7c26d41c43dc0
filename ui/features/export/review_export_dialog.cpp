#include "ui/features/export/review_export_dialog.h"

#include "core/corpus/workers/isolated_pages.h"
#include "ui/session/base/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSpinBox>

namespace chunkscope::ui {

namespace {

/// About an hour's reading.
constexpr int usualSample = 50;
constexpr int largestNumber = 999'999;

template <class Control>
Control* named(Control* control, const char* objectName, const QString& name, const QString& tip) {
    control->setObjectName(objectName);
    describeControl(*control, name, tip);
    return control;
}

class ReviewExportDialog : public QDialog {
public:
    ReviewExportDialog(QWidget& parent, const Result& result, std::size_t documents, QString& message)
        : QDialog(&parent), masks_(result.recipe.clean.rules.has(Rule::Pii)),
          hasPages_(!result.extracted->boxes.empty()) {
        setWindowTitle(Tr::tr("Export for Review"));
        setAttribute(Qt::WA_DeleteOnClose);
        format_->addItem(Tr::tr("Review page (HTML)"), "html");
        format_->addItem(Tr::tr("Review sheet (CSV)"), "sheet");
        format_->addItem(Tr::tr("Every field (CSV)"), "csv");
        scope_->addItem(Tr::tr("This document"), "one");
        scope_->addItem(Tr::tr("All %Ln document(s), in one file", nullptr, documents), "all");
        separator_->addItem(Tr::tr("Comma"), ",");
        separator_->addItem(Tr::tr("Semicolon"), ";");
        separator_->addItem(Tr::tr("Tab"), "\t");
        separator_->setCurrentIndex(separator_->findData(QString(QChar(usualOptions(ExportFormat::Csv).separator))));
        size_->setValue(usualSample);
        message_->setPlaceholderText(Tr::tr("For example: Please look at the tables, by Friday."));
        message_->setPlainText(message);
        message_->setTabChangesFocus(true);
        message_->setFixedHeight(dp(72));
        // A narrower note would ask for the height of more lines than it gets.
        for (QLabel* note : {help_, task_, picturesNote_})
            note->setMinimumWidth(dp(420));

        auto* sampleRow = new QHBoxLayout;
        for (QWidget* part : std::initializer_list<QWidget*>{sample_, size_, makeLabel(Tr::tr("chunks per document"))})
            sampleRow->addWidget(part);
        sampleRow->addStretch();
        auto* buttons = new QDialogButtonBox;
        QPushButton* proceed = makeButton(Tr::tr("Export…"), Tr::tr("Asks where to save it."), [this] { accept(); });
        proceed->setObjectName("review-export");
        buttons->addButton(proceed, QDialogButtonBox::ActionRole);
        buttons->addButton(makeButton(Tr::tr("Cancel"), Tr::tr("Exports nothing."), [this] { reject(); }),
                           QDialogButtonBox::RejectRole);

        form_->setSizeConstraint(QLayout::SetFixedSize);
        form_->addRow(Tr::tr("&Format"), format_);
        form_->addRow("", help_);
        form_->addRow(Tr::tr("&Documents"), scope_);
        form_->addRow("", folder_);
        form_->addRow(Tr::tr("Task"), task_);
        form_->addRow(Tr::tr("Your &message"), message_);
        form_->addRow(Tr::tr("Chunks"), sampleRow);
        form_->addRow(Tr::tr("S&eed"), seed_);
        form_->addRow(Tr::tr("&Separator"), separator_);
        form_->addRow("", pictures_);
        form_->addRow("", picturesNote_);
        form_->addRow(buttons);
        form_->setRowVisible(scope_, documents > 1);
        proceed->setDefault(true);
        for (QComboBox* box : {format_, scope_})
            connect(box, &QComboBox::currentIndexChanged, this, [this] { refresh(); });
        connect(sample_, &QCheckBox::toggled, this, [this] { refresh(); });
        connect(message_, &QPlainTextEdit::textChanged, this, [this, &message] { message = message_->toPlainText(); });
        refresh();
    }

    ReviewExport choice() const {
        ReviewExport chosen{{format()}, isAll(), isPage() && isAll() && folder_->isChecked()};
        if (isPage())
            chosen.options.message = message_->toPlainText().toStdString();
        else
            chosen.options.separator = separator_->currentData().toString()[0].toLatin1();
        if (isPage() && pictures_->isEnabled() && pictures_->isChecked())
            chosen.options.pictures = isolatedJpegPages;
        chosen.options.sample = sample_->isChecked() ? size_->value() : 0;
        chosen.options.seed = seed_->value();
        return chosen;
    }

private:
    ExportFormat format() const { return exportFormatNamed(format_->currentData().toString().toStdString()); }
    bool isPage() const { return format() == ExportFormat::Html; }
    bool isAll() const { return scope_->currentIndex() == 1; }

    void refresh() {
        help_->setText(Tr::tr("%1 File > Import Verdicts takes the answers back.").arg(qs(describe(format()).help)));
        size_->setEnabled(sample_->isChecked());
        form_->setRowVisible(seed_, sample_->isChecked());
        form_->setRowVisible(folder_, isPage() && isAll());
        pictures_->setEnabled(!masks_ && (hasPages_ || isAll()));
        picturesNote_->setText(masks_ ? Tr::tr("Not while personal data is masked: pictures would show it.")
                               : pictures_->isEnabled()
                                   ? Tr::tr("They show whole pages, also text that is not exported.")
                                   : Tr::tr("Only PDF and image files have pages to show."));
        form_->setRowVisible(separator_, !isPage());
        for (QWidget* row : std::initializer_list<QWidget*>{task_, message_, pictures_, picturesNote_})
            form_->setRowVisible(row, isPage());
    }

    bool masks_;
    bool hasPages_;
    QFormLayout* form_ = new QFormLayout(this);
    QComboBox* format_ = named(makeComboBox(), "review-format", Tr::tr("Format"), Tr::tr("What the reviewer opens."));
    QLabel* help_ = makeNote();
    QComboBox* scope_ =
        named(makeComboBox(), "review-scope", Tr::tr("Documents"), Tr::tr("Which documents are exported."));
    QCheckBox* folder_ = named(new QCheckBox(Tr::tr("As a f&older instead, with a page for each")), "review-folder",
                               Tr::tr("As a folder"), Tr::tr("For a corpus that is too large to send as one file."));
    QLabel* task_ = makeNote(Tr::tr("The page opens by explaining chunks, and asks the reviewer to accept, flag or "
                                    "exclude each one. Your message stands above that."));
    QPlainTextEdit* message_ = named(new QPlainTextEdit, "review-message", Tr::tr("Your message"),
                                     Tr::tr("What the reviewer should look for, and by when. It may stay empty."));
    QCheckBox* sample_ = named(new QCheckBox(Tr::tr("Only a &random sample of")), "review-sample",
                               Tr::tr("Only a random sample"), Tr::tr("For a set that is too large to read in full."));
    QSpinBox* size_ = named(makeSpinBox(1, largestNumber), "review-sample-size", Tr::tr("Sample size"),
                            Tr::tr("At most so many chunks of each document."));
    QSpinBox* seed_ = named(makeSpinBox(1, largestNumber), "review-seed", Tr::tr("Seed"),
                            Tr::tr("The same seed draws the same sample."));
    QComboBox* separator_ = named(makeComboBox(), "review-separator", Tr::tr("Separator"),
                                  Tr::tr("Excel expects a semicolon where decimals are written with a comma."));
    QCheckBox* pictures_ =
        named(new QCheckBox(Tr::tr("&Pictures of the source pages")), "review-pictures", Tr::tr("Pictures"),
              Tr::tr("Shows each chunk's page beside it. The file grows with each page."));
    QLabel* picturesNote_ = makeNote();
};

} // namespace

ExportOptions usualOptions(ExportFormat format) {
    return {format, format == ExportFormat::Csv && QLocale::system().decimalPoint() == "," ? ';' : ','};
}

void askForReviewExport(QWidget& parent, const Result& result, std::size_t documents, QString& message,
                        std::function<void(const ReviewExport&)> chosen) {
    auto* dialog = new ReviewExportDialog(parent, result, documents, message);
    QObject::connect(dialog, &QDialog::accepted, dialog,
                     [dialog, chosen = std::move(chosen)] { chosen(dialog->choice()); });
    dialog->open();
}

} // namespace chunkscope::ui
