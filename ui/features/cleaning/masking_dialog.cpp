#include "ui/features/cleaning/cleaning.h"

#include "core/clean/pii/kinds.h"
#include "core/recipe/options.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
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

namespace chunkscope::ui {

namespace {

QComboBox* makeRegionBox(const QString& chosen) {
    QMap<QString, QString> codes;
    for (int number = 1; number <= QLocale::LastTerritory; ++number) {
        const auto territory = static_cast<QLocale::Territory>(number);
        CleanOptions probe;
        probe.piiRegion = QLocale::territoryToCode(territory).toStdString();
        try {
            checkCleaning(probe);
            codes[QLocale::territoryToString(territory)] = qs(probe.piiRegion);
        } catch (const Error&) {
            continue; // Qt also lists continents and unions, which have no numbering plan.
        }
    }
    QComboBox* box = makeComboBox();
    for (auto entry = codes.cbegin(); entry != codes.cend(); ++entry)
        box->addItem(entry.key(), entry.value());
    box->setCurrentIndex(box->findData(chosen.toUpper()));
    return box;
}

QPlainTextEdit* makeNameList(const std::vector<std::string>& names) {
    auto* list = new QPlainTextEdit;
    for (const std::string& name : names)
        list->appendPlainText(qs(name));
    list->setPlaceholderText(Tr::tr("One name a line"));
    list->setTabChangesFocus(true);
    list->setFixedHeight(dp(84));
    return list;
}

std::vector<std::string> namesIn(const QPlainTextEdit& list) {
    std::vector<std::string> names;
    for (const QString& line : list.toPlainText().split('\n'))
        if (!line.trimmed().isEmpty())
            names.push_back(line.trimmed().toStdString());
    return names;
}

class MaskingDialog : public QDialog {
public:
    MaskingDialog(Session& session, QWidget& parent)
        : QDialog(&parent), session_(session), form_(new QFormLayout(this)),
          region_(makeRegionBox(qs(session.recipe().clean.piiRegion))),
          toMask_(makeNameList(session.recipe().clean.maskNames)),
          toKeep_(makeNameList(session.recipe().clean.keepNames)) {
        setObjectName("masking-dialog");
        setWindowTitle(Tr::tr("Masking Personal Data"));
        setAttribute(Qt::WA_DeleteOnClose);
        setMinimumWidth(dp(500));
        form_->addRow(
            makeNote(Tr::tr("Masking finds most personal data, not all. It is not a guarantee: read the result "
                            "before you share it.")));
        addKinds();
        addOption("pii-region", region_);
        addOption("mask-names", toMask_);
        addOption("keep-names", toKeep_);
        form_->addRow(makeNote(Tr::tr("A saved recipe holds both lists, so keep it as private as the document.")));

        auto* buttons = new QDialogButtonBox;
        QPushButton* mask =
            makeButton(Tr::tr("Mask"), Tr::tr("Turns masking on, with these settings."), [this] { apply(); });
        buttons->addButton(mask, QDialogButtonBox::AcceptRole);
        buttons->addButton(makeButton(Tr::tr("Cancel"), Tr::tr("Changes nothing."), [this] { reject(); }),
                           QDialogButtonBox::RejectRole);
        mask->setDefault(true);
        form_->addRow(buttons);
    }

private:
    void addKinds() {
        auto* column = new QVBoxLayout;
        column->setSpacing(0);
        const std::vector<std::string>& chosen = session_.recipe().clean.piiKinds;
        for (const PiiKind& kind : piiKinds) {
            auto* box = new QCheckBox(qs(kind.label));
            box->setObjectName("kind-" + qs(kind.name));
            describeControl(*box, qs(kind.label), Tr::tr("Replaces them with %1.").arg(qs(kind.mask)));
            box->setChecked(std::count(chosen.begin(), chosen.end(), kind.name) > 0);
            if (session_.hasText())
                if (const auto& masked = session_.result().cleaned->masked; masked.contains(std::string(kind.name)))
                    box->setText(Tr::tr("%1 (%2 masked)").arg(box->text(), number(masked.at(std::string(kind.name)))));
            column->addWidget(box);
            kinds_.emplace_back(kind.name, box);
        }
        form_->addRow(qs(findOption("pii-kinds").label), column);
    }

    void addOption(std::string_view name, QWidget* control) {
        const Option& option = findOption(name);
        control->setObjectName(qs(name));
        describeControl(*control, qs(option.label), messageText(option.help).remove(", as a JSON array"));
        form_->addRow(qs(option.label), control);
    }

    void apply() {
        session_.change(Tr::tr("personal data"), [this](Recipe& recipe) {
            CleanOptions& options = recipe.clean;
            // The order of kinds means nothing, but another one would count as a change of the recipe.
            for (const auto& [name, box] : kinds_) {
                if (!box->isChecked())
                    std::erase(options.piiKinds, name);
                else if (std::count(options.piiKinds.begin(), options.piiKinds.end(), name) == 0)
                    options.piiKinds.emplace_back(name);
            }
            options.rules = options.rules.with(Rule::Pii);
            if (region_->currentIndex() >= 0)
                options.piiRegion = region_->currentData().toString().toStdString();
            options.maskNames = namesIn(*toMask_);
            options.keepNames = namesIn(*toKeep_);
        });
        accept();
    }

    Session& session_;
    QFormLayout* form_;
    std::vector<std::pair<std::string_view, QCheckBox*>> kinds_;
    QComboBox* region_;
    QPlainTextEdit* toMask_;
    QPlainTextEdit* toKeep_;
};

} // namespace

void openMaskingDialog(Shell& shell) {
    (new MaskingDialog(shell.session(), shell))->open();
}

} // namespace chunkscope::ui
