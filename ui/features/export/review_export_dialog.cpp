#include "ui/features/export/review_export_dialog.h"

#include "core/corpus/workers/isolated_pages.h"
#include "ui/session/base/qt_text.h"
#include "ui/widgets/controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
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
    ReviewExportDialog(QWidget& parent, const Result& result, std::size_t documents)
        : QDialog(&parent), masks_(result.recipe.clean.rules.has(Rule::Pii)),
          hasPages_(!result.extracted->boxes.empty()) {
        setWindowTitle(Tr::tr("Export for Review"));
        setAttribute(Qt::WA_DeleteOnClose);
        format_->addItem(Tr::tr("Review page (HTML)"), "html");
        format_->addItem(Tr::tr("Spreadsheet (CSV)"), "csv");
        scope_->addItem(Tr::tr("This document"), "one");
        scope_->addItem(Tr::tr("All %Ln document(s)", nullptr, documents), "all");
        separator_->addItem(Tr::tr("Comma"), ",");
        separator_->addItem(Tr::tr("Semicolon"), ";");
        separator_->addItem(Tr::tr("Tab"), "\t");
        separator_->setCurrentIndex(separator_->findData(QString(QChar(usualOptions(ExportFormat::Csv).separator))));
        size_->setValue(usualSample);

        auto* sampleRow = new QHBoxLayout;
        for (QWidget* part : std::initializer_list<QWidget*>{sample_, size_, makeLabel(Tr::tr("seed")), seed_})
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
        form_->addRow(Tr::tr("Chunks"), sampleRow);
        form_->addRow(Tr::tr("&Separator"), separator_);
        form_->addRow("", pictures_);
        form_->addRow("", picturesNote_);
        form_->addRow(buttons);
        form_->setRowVisible(scope_, documents > 1);
        proceed->setDefault(true);
        for (QComboBox* box : {format_, scope_})
            connect(box, &QComboBox::currentIndexChanged, this, [this] { refresh(); });
        connect(sample_, &QCheckBox::toggled, this, [this] { refresh(); });
        refresh();
    }

    ReviewExport choice() const {
        ReviewExport chosen{{isPage() ? ExportFormat::Html : ExportFormat::Csv}, scope_->currentIndex() == 1};
        if (!isPage())
            chosen.options.separator = separator_->currentData().toString()[0].toLatin1();
        if (isPage() && pictures_->isEnabled() && pictures_->isChecked())
            chosen.options.pictures = isolatedJpegPages;
        chosen.options.sample = sample_->isChecked() ? size_->value() : 0;
        chosen.options.seed = seed_->value();
        return chosen;
    }

private:
    bool isPage() const { return format_->currentIndex() == 0; }

    void refresh() {
        const bool all = scope_->currentIndex() == 1;
        help_->setText(isPage() && all ? Tr::tr("A folder with a page for each document, and an index.")
                                       : qs(describe(choice().options.format).help));
        help_->setText(Tr::tr("%1\nFile > Import Verdicts takes the answers back.").arg(help_->text()));
        size_->setEnabled(sample_->isChecked());
        seed_->setEnabled(sample_->isChecked());
        pictures_->setEnabled(!masks_ && (hasPages_ || all));
        picturesNote_->setText(masks_ ? Tr::tr("Not while personal data is masked: pictures would show it.")
                               : pictures_->isEnabled()
                                   ? Tr::tr("They show whole pages, also text that is not exported.")
                                   : Tr::tr("Only PDF and image files have pages to show."));
        form_->setRowVisible(separator_, !isPage());
        form_->setRowVisible(pictures_, isPage());
        form_->setRowVisible(picturesNote_, isPage());
    }

    bool masks_;
    bool hasPages_;
    QFormLayout* form_ = new QFormLayout(this);
    QComboBox* format_ = named(makeComboBox(), "review-format", Tr::tr("Format"), Tr::tr("What the reviewer opens."));
    QLabel* help_ = makeNote();
    QComboBox* scope_ =
        named(makeComboBox(), "review-scope", Tr::tr("Documents"), Tr::tr("Which documents are exported."));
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

void askForReviewExport(QWidget& parent, const Result& result, std::size_t documents,
                        std::function<void(const ReviewExport&)> chosen) {
    auto* dialog = new ReviewExportDialog(parent, result, documents);
    QObject::connect(dialog, &QDialog::accepted, dialog,
                     [dialog, chosen = std::move(chosen)] { chosen(dialog->choice()); });
    dialog->open();
}

} // namespace chunkscope::ui
