#include "ui/shell/model_chooser.h"

#include "core/recipe/model_presets.h"
#include "core/recipe/options.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/endpoint.h"
#include "ui/session/session.h"
#include "ui/shell/model_download.h"
#include "ui/shell/shell.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/recipe_controls.h"
#include "ui/widgets/theme.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QLabel>
#include <QVBoxLayout>

namespace chunkscope::ui {

namespace {

// An entry's data is a value of the role's option, or one of these.
constexpr const char* hubEntry = "?hub";
constexpr const char* folderEntry = "?folder";
constexpr const char* endpointEntry = "?endpoint";
/// Stands before a value of `embedder`: a model whose tokenizer and limit are used, but which is not run.
constexpr std::string_view limitOnly = "limit:";

struct RoleInfo {
    const char* option;
    std::vector<ModelPreset> ModelPresets::* presets;
    QString none;
};

RoleInfo infoOf(ModelRole role) {
    switch (role) {
    case ModelRole::Reranker:
        return {"reranker", &ModelPresets::rerankers, Tr::tr("None")};
    case ModelRole::Names:
        return {"name-model", &ModelPresets::names, Tr::tr("None: rules only")};
    case ModelRole::Embedding:
        break;
    }
    return {"embedding-model", &ModelPresets::embedding, Tr::tr("None: search by words")};
}

void searchByMeaning(Recipe& recipe) {
    if (recipe.retrieval.retriever == Retriever::Lexical)
        recipe.retrieval.retriever = Retriever::Dense;
}

class ModelChooser : public QWidget {
public:
    ModelChooser(Shell& shell, ModelRole role)
        : shell_(shell), session_(shell.session()), info_(infoOf(role)), option_(findOption(info_.option)),
          embeds_(role == ModelRole::Embedding), download_(new ModelDownload(shell)) {
        box_->setObjectName(info_.option);
        describeControl(*box_, qs(option_.label), messageText(option_.help));
        note_->setObjectName(box_->objectName() + "-note");
        addEntries();

        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(3);
        auto* row = new QHBoxLayout;
        // The embedding model has a section of its own, whose title names it.
        if (!embeds_) {
            row->addWidget(makeLabel(qs(option_.label)));
            row->addStretch();
        }
        row->addWidget(box_);
        column->addLayout(row);
        column->addWidget(note_);

        followRecipe(session_, *box_, [this] { showChoice(); });
        connect(&session_.endpoint(), &Endpoint::changed, this, [this] {
            if (std::exchange(awaitsEndpoint_, false) && session_.endpoint().embedder())
                useEndpoint();
            showChoice();
        });
        connect(box_, &QComboBox::activated, this, [this] {
            const QString entry = box_->currentData().toString();
            showChoice();
            choose(entry);
        });
    }

private:
    void addEntries() {
        box_->addItem(info_.none, "");
        std::vector<ModelPreset> presets;
        shell_.attempt("presets", [&] { presets = loadModelPresets().*info_.presets; });
        for (const ModelPreset& preset : presets) {
            const QString entry = qs(preset.source.empty() ? std::string(limitOnly) + preset.name : preset.name);
            box_->addItem(labelFor(entry), entry);
            box_->setItemData(box_->count() - 1, plainTip(qs(preset.note)), Qt::ToolTipRole);
        }
        box_->insertSeparator(box_->count());
        box_->addItem(Tr::tr("From Hugging Face…"), hubEntry);
        box_->addItem(Tr::tr("From a folder…"), folderEntry);
        if (embeds_)
            box_->addItem(Tr::tr("At an endpoint…"), endpointEntry);
        box_->view()->setMinimumWidth(box_->view()->sizeHintForColumn(0) + dp(24));
    }

    static QString labelFor(const QString& entry) {
        if (entry.startsWith(qs(limitOnly)))
            return Tr::tr("%1 (limit only)").arg(entry.mid(limitOnly.size()));
        return entry.section('/', -1, -1, QString::SectionSkipEmpty);
    }

    QString chosenEntry() const {
        const Recipe& recipe = session_.recipe();
        if (const std::string model = option_.get(recipe); model != option_.get({}))
            return qs(model);
        if (embeds_ && !recipe.embedder.preset.empty())
            return qs(limitOnly) + qs(recipe.embedder.preset);
        return embeds_ && session_.endpoint().embedder() ? endpointEntry : "";
    }

    void showChoice() {
        const QString entry = chosenEntry();
        if (box_->findData(entry) < 0) {
            box_->insertItem(1, labelFor(entry), entry);
            box_->setItemData(1, plainTip(entry), Qt::ToolTipRole);
        }
        box_->setCurrentIndex(box_->findData(entry));
        if (!embeds_ || entry.isEmpty())
            setNote(*note_, {});
        else if (!session_.recipe().embedder.model.empty())
            setNote(*note_, Tr::tr("It runs on this computer."));
        else if (session_.endpoint().embedder())
            setNote(*note_, Tr::tr("Text is sent to the endpoint to be embedded."));
        else
            setNote(*note_, Tr::tr("Only its tokenizer and input limit are used."));
    }

    void choose(const QString& entry) {
        download_->cancel();
        awaitsEndpoint_ = entry == endpointEntry && !session_.endpoint().embedder();
        if (entry == hubEntry)
            askForName();
        else if (entry == folderEntry)
            chooseFolder(shell_, Tr::tr("Choose a Model's Folder"),
                         [this](const auto& folder) { use(folder.string()); });
        else if (awaitsEndpoint_)
            session_.endpoint().ask();
        else if (entry == endpointEntry)
            useEndpoint();
        else if (entry.startsWith(qs(limitOnly)))
            useLimitOf(entry.mid(limitOnly.size()).toStdString());
        else
            use(entry.toStdString());
    }

    void askForName() {
        const auto take = [this](QString name) {
            name = name.trimmed().remove("https://huggingface.co/");
            if (!name.isEmpty())
                use((name.startsWith("hf:") ? name : "hf:" + name).toStdString());
        };
        shell_.notify({.text = Tr::tr("Which model on Hugging Face? You see its size before it is downloaded."),
                       .input = Notice::Input{.name = Tr::tr("OWNER/MODEL")},
                       .actions = {{Tr::tr("Next"), take}}});
    }

    /// As one step for Undo. The tokenizer that comes with a model may be downloaded, since the user chose the model.
    void change(const std::function<void(Recipe&)>& edit) {
        session_.change(qs(option_.label).toLower(), [&](Recipe& recipe) {
            const std::string tokenizer = recipe.embedder.tokenizer;
            edit(recipe);
            if (recipe.embedder.tokenizer != tokenizer)
                session_.allowDownloads({.embedder = recipe.embedder});
        });
    }

    void use(const std::string& model) {
        download_->require({model}, ModelDownload::AskHub::Yes, [this, model] {
            if (embeds_)
                session_.endpoint().withdraw();
            change([&](Recipe& recipe) {
                if (embeds_ && !recipe.embedder.preset.empty())
                    recipe.embedder = {.price = recipe.embedder.price};
                option_.set(recipe, model.empty() ? "none" : model);
                if (embeds_ && model.empty())
                    recipe.retrieval.retriever = Retriever::Lexical;
                else if (embeds_)
                    searchByMeaning(recipe);
            });
        });
    }

    void useLimitOf(const std::string& preset) {
        change([&](Recipe& recipe) {
            option_.set(recipe, "none");
            findOption("embedder").set(recipe, preset);
            if (!session_.endpoint().embedder())
                recipe.retrieval.retriever = Retriever::Lexical;
        });
    }

    void useEndpoint() {
        change([&](Recipe& recipe) {
            option_.set(recipe, "none");
            searchByMeaning(recipe);
        });
    }

    Shell& shell_;
    Session& session_;
    RoleInfo info_;
    const Option& option_;
    bool embeds_;
    ModelDownload* download_;
    QComboBox* box_ = makeComboBox();
    QLabel* note_ = makeNote();
    /// The user has chosen the endpoint here, and is being asked whether text may go there.
    bool awaitsEndpoint_ = false;
};

} // namespace

QWidget* addModelChooser(Shell& shell, Section& section, ModelRole role) {
    return section.add(new ModelChooser(shell, role));
}

} // namespace chunkscope::ui
