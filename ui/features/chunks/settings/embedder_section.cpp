#include "ui/features/chunks/settings/settings.h"

#include "core/recipe/options.h"
#include "ui/features/chunks/settings/preset_box.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/model_chooser.h"
#include "ui/shell/shell.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/recipe_controls.h"
#include "ui/widgets/section.h"

#include <QComboBox>
#include <QLabel>
#include <QSpinBox>

namespace chunkscope::ui {

namespace {

/// The entries that ask for more.
constexpr const char* fromFile = "?file";
constexpr const char* fromHub = "?hub";

void askForModel(Shell& shell) {
    const auto use = [&shell](QString name) {
        name = name.trimmed();
        chooseWithDownload(shell, "tokenizer", (name.startsWith("hf:") ? name : "hf:" + name).toStdString());
    };
    shell.notify(
        {.text = Tr::tr("Which model on Hugging Face? Its tokenizer is downloaded, unless it is in your cache."),
         .input = Notice::Input{.name = "OWNER/MODEL"},
         .actions = {{Tr::tr("Use"), use}}});
}

void addTokenizer(Shell& shell, Section& section) {
    Session& session = shell.session();
    QComboBox* box = makeComboBox();
    box->setObjectName("tokenizer");
    describeControl(*box, Tr::tr("Tokenizer"), messageText(findOption("tokenizer").help));
    box->addItem("cl100k_base", "cl100k_base");
    box->addItem("o200k_base", "o200k_base");
    box->addItem(Tr::tr("Estimate by words"), "estimate-words");
    box->addItem(Tr::tr("Estimate by length"), "estimate-chars");
    box->addItem(Tr::tr("A tokenizer.json…"), fromFile);
    box->addItem(Tr::tr("From Hugging Face…"), fromHub);
    section.addRow(Tr::tr("Tokenizer"), box);
    QLabel* note = section.add(makeNote());
    note->setObjectName("tokenizer-note");

    const auto show = [&session, box, note] {
        const QString name = qs(session.recipe().embedder.tokenizer);
        if (box->findData(name) < 0) {
            const int index = box->findData(fromFile);
            box->insertItem(index, name.section('/', name.startsWith("hf:") ? -1 : -2), name);
            box->setItemData(index, plainTip(name), Qt::ToolTipRole);
            fitPopup(*box);
        }
        box->setCurrentIndex(box->findData(name));
        setNote(*note, name == "estimate-words"   ? Tr::tr("Token counts are only estimates: words × 1.3.")
                       : name == "estimate-chars" ? Tr::tr("Token counts are only estimates: characters ÷ 4.")
                                                  : "");
    };
    fitPopup(*box);
    followRecipe(session, *box, show);
    QObject::connect(box, &QComboBox::activated, box, [&shell, box, show] {
        const QString choice = box->currentData().toString();
        show();
        if (choice == fromHub)
            askForModel(shell);
        else if (choice == fromFile)
            chooseFileToOpen(shell, Tr::tr("Choose a Tokenizer"), Tr::tr("Tokenizers (*.json)"),
                             [&shell](const auto& file) { chooseWithDownload(shell, "tokenizer", file.string()); });
        else
            chooseWithDownload(shell, "tokenizer", choice.toStdString());
    });
}

void addPrice(Section& section, Session& session, const QWidget& like) {
    auto* box = new QDoubleSpinBox;
    box->setObjectName("price");
    describeControl(*box, Tr::tr("Price"),
                    Tr::tr("What a million tokens cost to embed, in your currency. The totals then show the cost."));
    box->setRange(0, 10'000);
    box->setDecimals(3);
    box->setSingleStep(0.01);
    box->setLocale(like.locale());
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    box->setAlignment(Qt::AlignRight);
    box->setKeyboardTracking(false);
    box->setFixedSize(like.minimumSize());
    ignoreStrayWheel(*box);
    section.addRow(Tr::tr("Price per million tokens"), box);
    followRecipe(session, *box, [&session, box] { box->setValue(session.recipe().embedder.price); });
    QObject::connect(box, &QDoubleSpinBox::valueChanged, box, [&session](double price) {
        session.change(Tr::tr("price"), [&](Recipe& recipe) { recipe.embedder.price = price; }, Session::Merge::Yes);
    });
    QObject::connect(box, &QDoubleSpinBox::editingFinished, &session, &Session::endGesture);
}

} // namespace

void installEmbedderSection(Shell& shell) {
    Section& section = shell.panels().addSection(Side::Left, 200, "Embedding", Tr::tr("Embedding model"),
                                                 {chunksView, tuneView, compareView});
    addModelChooser(shell, section, ModelRole::Embedding);
    Section& more = section.addMore("More embedding", Tr::tr("Tokenizer, input limit and price"));
    addTokenizer(shell, more);
    QSpinBox* limit = makeNumberBox(shell.session(), "input-limit");
    limit->setSpecialValueText(Tr::tr("none"));
    more.addRow(Tr::tr("Input limit"), limit);
    addPrice(more, shell.session(), *limit);

    Section& counting =
        shell.panels().addSection(Side::Left, 200, "Tokenizer", Tr::tr("Counting tokens"), {tokensView});
    addTokenizer(shell, counting);
    counting.add(
        makeNote(Tr::tr("A tokenizer splits text into the pieces that a model reads. This one also measures the "
                        "chunks, so choose that of your embedding model.")));
}

} // namespace chunkscope::ui
