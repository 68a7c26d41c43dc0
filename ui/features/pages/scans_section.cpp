#include "ui/features/pages/pages.h"

#include "core/read/extraction_cache.h"
#include "core/read/pdf/page_renderer.h"
#include "core/recipe/options.h"
#include "ui/session/base/preferences.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/open_project.h"
#include "ui/session/own_settings.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/recipe_controls.h"
#include "ui/widgets/section.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

constexpr const char* cachePreference = "extraction-cache";

QLineEdit* makeLanguageField(Session& session, QSize size) {
    const Option& option = findOption("ocr-language");
    auto* field = new QLineEdit;
    field->setObjectName(qs(option.name));
    field->setFixedSize(size);
    describeControl(*field, qs(option.label), messageText(option.help));
    followRecipe(session, *field, [&session, field] {
        field->setText(qs(session.recipe().read.ocrLanguage));
        field->setEnabled(session.recipe().read.ocr != Ocr::Off);
    });
    QObject::connect(field, &QLineEdit::editingFinished, field, [&session, &option, field] {
        if (field->text().trimmed().isEmpty())
            field->setText(qs(ReadOptions().ocrLanguage));
        session.setOption(option.name, field->text().trimmed().toStdString());
    });
    return field;
}

/// Adds the row that sets OCR for the shown document alone.
void addOwnOcrRow(Shell& shell, Section& section, QSize size) {
    OpenProject& project = shell.session().project();
    QComboBox* box = makeComboBox();
    box->setObjectName("ocr-here");
    box->setFixedWidth(size.width());
    describeControl(*box, Tr::tr("OCR for this document"), Tr::tr("Sets OCR for this document, and for no other."));
    box->addItem(Tr::tr("As the project"), "");
    for (const Choice& choice : findOption("ocr").choices)
        box->addItem(qs(choice.label), qs(choice.name));
    section.addRow(Tr::tr("This document"), box);
    QObject::connect(box, &QComboBox::activated, box, [&shell, &project, box] {
        shell.attempt(topicOf(*box), [&] {
            changeOwnSettings(project, project.wanted(), Tr::tr("OCR for this document"),
                              {{"ocr", box->currentData().toString().toStdString()}});
        });
    });
    QObject::connect(&project, &OpenProject::changed, box, [&project, box] {
        const std::string own = project.current() ? settingIn(project.current()->options.settings, "ocr") : "";
        box->setCurrentIndex(std::max(0, box->findData(qs(own))));
        box->parentWidget()->setVisible(project.documents().size() > 1 || !own.empty());
    });
}

QCheckBox* makeCacheBox(Session& session) {
    auto* box = new QCheckBox(Tr::tr("Cache the text that was read"));
    box->setObjectName("cache");
    describeControl(
        *box, box->text(),
        Tr::tr("Scans and long PDFs then open at once the next time. Their text is kept, unmasked, in a folder "
               "that only you can read. Files with a password are never kept."));
    followRecipe(session, *box, [&session, box] { box->setChecked(session.recipe().read.cache); });
    QObject::connect(box, &QCheckBox::toggled, box, [&session](bool on) {
        setPreference(cachePreference, on);
        session.setOption("cache", on ? "on" : "off");
    });
    return box;
}

QPushButton* makeClearButton(Shell& shell) {
    auto* job = new Job(&shell);
    QPushButton* button = new QPushButton(Tr::tr("Clear Cache"));
    button->setObjectName(button->text());
    describeControl(*button, button->text(), Tr::tr("Removes the kept text of all scans and long PDFs."));
    const auto measure = [job, button](bool clear) {
        job->queue([button, clear](const Work&) {
            if (clear)
                clearExtractionCache();
            return [button, size = static_cast<qint64>(extractionCacheSize())] {
                button->setEnabled(size > 0);
                button->setText(size > 0 ? Tr::tr("Clear Cache · %1").arg(QLocale::c().formattedDataSize(size, 0))
                                         : Tr::tr("Cache Is Empty"));
            };
        });
    };
    QObject::connect(button, &QPushButton::clicked, button, [measure] { measure(true); });
    QObject::connect(&shell.session(), &Session::textChanged, button, [&session = shell.session(), measure] {
        if (PageRenderer::supports(session.result().extracted->format))
            measure(false);
    });
    return button;
}

} // namespace

void installScansSection(Shell& shell) {
    Session& session = shell.session();
    Section& section = shell.panels().addSection(Side::Left, 350, "Scans", Tr::tr("Scans"), {pagesView});
    QComboBox* mode = makeChoiceBox(session, "ocr");
    section.addRow("OCR", mode);
    addOwnOcrRow(shell, section, mode->minimumSize());
    section.addRow(Tr::tr("OCR language"), makeLanguageField(session, mode->minimumSize()));
    section.add(makeCacheBox(session));
    section.add(makeClearButton(shell));
    section.hide();
    QObject::connect(&session, &Session::textChanged, &section,
                     [&] { section.setVisible(PageRenderer::supports(session.result().extracted->format)); });
}

bool cacheAllowed() {
    return preference(cachePreference, true).toBool();
}

} // namespace chunkscope::ui
