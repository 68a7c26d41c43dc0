#include "ui/features/chunks/settings/preset_box.h"

#include "core/recipe/model_presets.h"
#include "core/recipe/options.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/recipe_controls.h"
#include "ui/widgets/section.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QLabel>

namespace chunkscope::ui {

void addChatModelBox(Shell& shell, Section& section) {
    constexpr std::string_view name = "model";
    constexpr int noteRole = Qt::UserRole + 1;
    Session& session = shell.session();
    const Option& option = findOption(name);
    QComboBox* box = makeComboBox();
    box->setObjectName(qs(name));
    describeControl(*box, qs(option.label), messageText(option.help));
    box->addItem(Tr::tr("Custom"), qs(option.get({})));
    std::vector<ModelPreset> presets;
    shell.attempt("presets", [&] { presets = loadModelPresets().chat; });
    for (const ModelPreset& preset : presets) {
        box->addItem(qs(preset.name), qs(preset.name));
        box->setItemData(box->count() - 1, plainTip(tokensText(preset.limit) + ". " + qs(preset.note)),
                         Qt::ToolTipRole);
        box->setItemData(box->count() - 1, qs(preset.note), noteRole);
    }
    fitPopup(*box);
    section.addRow(qs(option.label), box);
    QLabel* note = section.add(makeNote());
    note->setObjectName(qs(name) + "-note");

    followRecipe(session, *box, [&session, &option, box, note] {
        // A recipe from elsewhere may name a preset that this user lacks.
        const QString chosen = qs(option.get(session.recipe()));
        if (box->findData(chosen) < 0)
            box->addItem(chosen, chosen);
        box->setCurrentIndex(box->findData(chosen));
        setNote(*note, box->currentData(noteRole).toString());
    });
    QObject::connect(box, &QComboBox::activated, box, [&shell, name, box] {
        chooseWithDownload(shell, name, box->currentData().toString().toStdString());
    });
}

void chooseWithDownload(Shell& shell, std::string_view name, const std::string& value) {
    const Option& option = findOption(name);
    shell.session().change(qs(option.label).toLower(), [&](Recipe& recipe) {
        Recipe alone;
        option.set(alone, value);
        shell.session().allowDownloads(alone);
        option.set(recipe, value);
    });
}

void fitPopup(QComboBox& box) {
    box.view()->setMinimumWidth(box.view()->sizeHintForColumn(0) + 24);
}

} // namespace chunkscope::ui
