#include "ui/panels/preset_box.h"

#include "core/recipe/options.h"
#include "ui/panels/controls.h"
#include "ui/panels/section.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/window/workbench.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QLabel>

namespace chunkscope::ui {

void addPresetBox(Workbench& bench, Section& section, std::string_view name,
                  std::vector<ModelPreset> ModelPresets::* kind, const QString& none) {
    constexpr int noteRole = Qt::UserRole + 1;
    State& state = bench.state();
    const Option& option = findOption(name);
    QComboBox* box = makeComboBox();
    box->setObjectName(qs(name));
    describeControl(*box, qs(option.label), qs(option.help));
    box->addItem(none, qs(option.get({})));
    std::vector<ModelPreset> presets;
    bench.attempt([&] { presets = loadModelPresets().*kind; });
    for (const ModelPreset& preset : presets) {
        box->addItem(qs(preset.name), qs(preset.name));
        box->setItemData(box->count() - 1, plainTip(number(preset.limit, "token") + ". " + qs(preset.note)),
                         Qt::ToolTipRole);
        box->setItemData(box->count() - 1, qs(preset.note), noteRole);
    }
    fitPopup(*box);
    section.addRow("Model", box);
    QLabel* note = section.add(makeNote());
    note->setObjectName(qs(name) + "-note");

    followRecipe(state, *box, [&state, &option, box, note] {
        // A recipe from elsewhere may name a preset that this user lacks.
        const QString chosen = qs(option.get(state.recipe()));
        if (box->findData(chosen) < 0)
            box->addItem(chosen, chosen);
        box->setCurrentIndex(box->findData(chosen));
        setNote(*note, box->currentData(noteRole).toString());
    });
    QObject::connect(box, &QComboBox::activated, box, [&bench, name, box] {
        chooseWithDownload(bench, name, box->currentData().toString().toStdString());
    });
}

void chooseWithDownload(Workbench& bench, std::string_view name, const std::string& value) {
    const Option& option = findOption(name);
    bench.state().change(qs(option.label).toLower(), [&](Recipe& recipe) {
        Recipe alone;
        option.set(alone, value);
        bench.state().allowDownloads(alone);
        option.set(recipe, value);
    });
}

void fitPopup(QComboBox& box) {
    box.view()->setMinimumWidth(box.view()->sizeHintForColumn(0) + 24);
}

} // namespace chunkscope::ui
