#include "ui/features/tokens/second_tokenizer.h"

#include "ui/features/tokens/token_wording.h"
#include "ui/session/base/job.h"
#include "ui/session/base/qt_text.h"
#include "ui/shell/shell.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"

#include <QComboBox>

namespace chunkscope::ui {

namespace {

/// The entries that ask for more.
constexpr const char* fileEntry = "?file";
constexpr const char* hubEntry = "?hub";

/// The box goes on showing the last tokenizer until the next has been loaded, and for good if that fails.
class SecondTokenizer : public QObject {
public:
    SecondTokenizer(Shell& shell, QComboBox& box, std::function<void(const std::string&)> chosen)
        : QObject(&box), shell_(shell), box_(box), chosen_(std::move(chosen)) {
        connect(&box, &QComboBox::activated, this, &SecondTokenizer::choose);
        shell.showFailuresOf(loading_);
        shell.showProgressOf(loading_, Tr::tr("Loading the tokenizer"));
    }

private:
    void choose() {
        const QString entry = box_.currentData().toString();
        if (entry == fileEntry || entry == hubEntry)
            box_.setCurrentIndex(box_.findData(shown_));
        if (entry == fileEntry)
            chooseFileToOpen(shell_, Tr::tr("Choose a Tokenizer"), Tr::tr("Tokenizers (*.json)"),
                             [this](const auto& file) { load(pathText(file)); });
        else if (entry == hubEntry)
            askForModel();
        else
            load(entry);
    }

    void askForModel() {
        const auto use = [this](const QString& typed) {
            load(typed.trimmed().startsWith("hf:") ? typed.trimmed() : "hf:" + typed.trimmed());
        };
        shell_.notify(
            {.text = Tr::tr("Which model on Hugging Face? Its tokenizer is downloaded, unless it is in your cache."),
             .input = Notice::Input{.name = "OWNER/MODEL"},
             .actions = {{Tr::tr("Use"), use}}});
    }

    void load(const QString& name) {
        loading_.start([this, name](const Work& work) {
            if (!name.isEmpty())
                loadTokenizer(name.toStdString(), work);
            return [this, name] {
                if (box_.findData(name) < 0)
                    box_.insertItem(box_.findData(fileEntry), tokenizerLabel(name.toStdString()), name);
                box_.setCurrentIndex(box_.findData(shown_ = name));
                chosen_(name.toStdString());
            };
        });
    }

    Shell& shell_;
    QComboBox& box_;
    std::function<void(const std::string&)> chosen_;
    QString shown_ = "";
    Job loading_;
};

} // namespace

QComboBox* makeSecondTokenizerBox(Shell& shell, const std::function<void(const std::string&)>& chosen) {
    QComboBox* box = makeComboBox();
    box->setObjectName("second-tokenizer");
    describeControl(*box, Tr::tr("Second tokenizer"),
                    Tr::tr("Shows another tokenizer beside the recipe's. The chunks stay as they are."));
    box->addItem(Tr::tr("None"), "");
    for (const char* name : {"cl100k_base", "o200k_base"})
        box->addItem(name, name);
    box->addItem(Tr::tr("A tokenizer.json…"), fileEntry);
    box->addItem(Tr::tr("From Hugging Face…"), hubEntry);
    new SecondTokenizer(shell, *box, chosen);
    return box;
}

} // namespace chunkscope::ui
