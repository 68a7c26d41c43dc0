#include "ui/pages/scans_section.h"

#include "core/read/extraction_cache.h"
#include "core/read/pdf/page_renderer.h"
#include "core/recipe/options.h"
#include "ui/panels/controls.h"
#include "ui/panels/section.h"
#include "ui/state/preferences.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/window/workbench.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

constexpr const char* cachePreference = "extraction-cache";

QLineEdit* makeLanguageField(State& state, QSize size) {
    const Option& option = findOption("ocr-language");
    auto* field = new QLineEdit;
    field->setObjectName(qs(option.name));
    field->setFixedSize(size);
    describeControl(*field, qs(option.label), qs(option.help));
    followRecipe(state, *field, [&state, field] {
        field->setText(qs(state.recipe().read.ocrLanguage));
        field->setEnabled(state.recipe().read.ocr != Ocr::Off);
    });
    QObject::connect(field, &QLineEdit::editingFinished, field, [&state, &option, field] {
        if (field->text().trimmed().isEmpty())
            field->setText(qs(ReadOptions().ocrLanguage));
        state.setOption(option.name, field->text().trimmed().toStdString());
    });
    return field;
}

QCheckBox* makeCacheBox(State& state) {
    auto* box = new QCheckBox("Keep slow readings on disk");
    box->setObjectName("cache");
    describeControl(*box, box->text(),
                    "Scans and long PDFs then open at once the next time. Their text is kept, unmasked, in a folder "
                    "that only you can read. Files with a password are never kept.");
    followRecipe(state, *box, [&state, box] { box->setChecked(state.recipe().read.cache); });
    QObject::connect(box, &QCheckBox::toggled, box, [&state](bool on) {
        setPreference(cachePreference, on);
        state.setOption("cache", on ? "on" : "off");
    });
    return box;
}

QPushButton* makeClearButton(Workbench& bench) {
    auto* job = new Job(&bench.window());
    QPushButton* button = new QPushButton("Clear Cache");
    button->setObjectName(button->text());
    describeControl(*button, button->text(), "Removes the kept text of all scans and long PDFs.");
    const auto measure = [job, button](bool clear) {
        job->queue([button, clear](const Work&) {
            if (clear)
                clearExtractionCache();
            return [button, size = static_cast<qint64>(extractionCacheSize())] {
                button->setEnabled(size > 0);
                button->setText(size > 0 ? "Clear Cache · " + QLocale::c().formattedDataSize(size, 0)
                                         : "Cache Is Empty");
            };
        });
    };
    QObject::connect(button, &QPushButton::clicked, button, [measure] { measure(true); });
    QObject::connect(&bench.state(), &State::textChanged, button, [&state = bench.state(), measure] {
        if (PageRenderer::supports(state.result().extracted->format))
            measure(false);
    });
    return button;
}

} // namespace

void installScansSection(Workbench& bench) {
    State& state = bench.state();
    Section& section = bench.addSection(Workbench::Side::Left, "Scans", 350);
    QComboBox* mode = makeChoiceBox(state, "ocr");
    section.addRow("OCR", mode);
    section.addRow("Language", makeLanguageField(state, mode->minimumSize()));
    section.add(makeCacheBox(state));
    section.add(makeClearButton(bench));
    section.hide();
    QObject::connect(&state, &State::textChanged, &section,
                     [&] { section.setVisible(PageRenderer::supports(state.result().extracted->format)); });
}

bool cacheAllowed() {
    return preference(cachePreference, true).toBool();
}

} // namespace chunkscope::ui
