#include "ui/panels/embedder_section.h"

#include "core/recipe/options.h"
#include "ui/panels/banner.h"
#include "ui/panels/controls.h"
#include "ui/panels/preset_box.h"
#include "ui/panels/section.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/window/file_dialogs.h"
#include "ui/window/workbench.h"

#include <QComboBox>
#include <QLabel>
#include <QSpinBox>

namespace chunkscope::ui {

namespace {

/// The entries that ask for more.
constexpr const char* fromFile = "?file";
constexpr const char* fromHub = "?hub";

void askForModel(Workbench& bench) {
    const auto use = [&bench](QString name) {
        name = name.trimmed();
        chooseWithDownload(bench, "tokenizer", (name.startsWith("hf:") ? name : "hf:" + name).toStdString());
    };
    bench.notify({.text = "Which model on Hugging Face? Its tokenizer is downloaded, unless it is in your cache.",
                  .input = Notice::Input{.name = "OWNER/MODEL"},
                  .actions = {{"Use", use}}});
}

void addTokenizer(Workbench& bench, Section& section) {
    State& state = bench.state();
    QComboBox* box = makeComboBox();
    box->setObjectName("tokenizer");
    describeControl(*box, "Tokenizer", qs(findOption("tokenizer").help));
    box->addItem("cl100k_base", "cl100k_base");
    box->addItem("o200k_base", "o200k_base");
    box->addItem("Estimate by words", "estimate-words");
    box->addItem("Estimate by length", "estimate-chars");
    box->addItem("A tokenizer.json…", fromFile);
    box->addItem("From Hugging Face…", fromHub);
    section.addRow("Tokenizer", box);
    QLabel* note = section.add(makeNote());
    note->setObjectName("tokenizer-note");

    const auto show = [&state, box, note] {
        const QString name = qs(state.recipe().embedder.tokenizer);
        if (box->findData(name) < 0) {
            const int index = box->findData(fromFile);
            box->insertItem(index, name.section('/', name.startsWith("hf:") ? -1 : -2), name);
            box->setItemData(index, plainTip(name), Qt::ToolTipRole);
            fitPopup(*box);
        }
        box->setCurrentIndex(box->findData(name));
        setNote(*note, name == "estimate-words"   ? "Token counts are only estimates: words × 1.3."
                       : name == "estimate-chars" ? "Token counts are only estimates: characters ÷ 4."
                                                  : "");
    };
    fitPopup(*box);
    followRecipe(state, *box, show);
    QObject::connect(box, &QComboBox::activated, box, [&bench, box, show] {
        const QString choice = box->currentData().toString();
        show();
        if (choice == fromHub)
            askForModel(bench);
        else if (choice == fromFile)
            chooseFileToOpen(bench.window(), "Choose a Tokenizer", "Tokenizers (*.json)",
                             [&bench](const auto& file) { chooseWithDownload(bench, "tokenizer", file.string()); });
        else
            chooseWithDownload(bench, "tokenizer", choice.toStdString());
    });
}

void addPrice(Section& section, State& state, const QWidget& like) {
    auto* box = new QDoubleSpinBox;
    box->setObjectName("price");
    describeControl(*box, "Price",
                    "What a million tokens cost to embed, in your currency. The totals then show the cost.");
    box->setRange(0, 10'000);
    box->setDecimals(3);
    box->setSingleStep(0.01);
    box->setLocale(like.locale());
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    box->setAlignment(Qt::AlignRight);
    box->setKeyboardTracking(false);
    box->setFixedSize(like.minimumSize());
    ignoreStrayWheel(*box);
    section.addRow("Price per million tokens", box);
    followRecipe(state, *box, [&state, box] { box->setValue(state.recipe().embedder.price); });
    QObject::connect(box, &QDoubleSpinBox::valueChanged, box, [&state](double price) {
        state.change("price", [&](Recipe& recipe) { recipe.embedder.price = price; }, State::Merge::Yes);
    });
    QObject::connect(box, &QDoubleSpinBox::editingFinished, &state, &State::endGesture);
}

} // namespace

void installEmbedderSection(Workbench& bench) {
    Section& section = bench.addSection(Workbench::Side::Left, "Embedding", 200);
    addPresetBox(bench, section, "embedder", &ModelPresets::embedding, "None");
    addTokenizer(bench, section);
    QSpinBox* limit = makeNumberBox(bench.state(), "input-limit");
    limit->setSpecialValueText("none");
    section.addRow("Input limit", limit);
    addPrice(section, bench.state(), *limit);
}

} // namespace chunkscope::ui
