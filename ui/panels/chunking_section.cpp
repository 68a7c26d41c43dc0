#include "ui/panels/chunking_section.h"

#include "core/recipe/options.h"
#include "ui/panels/controls.h"
#include "ui/panels/preset_box.h"
#include "ui/panels/section.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/window/workbench.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <QSpinBox>

#include <cmath>

namespace chunkscope::ui {

namespace {

using Merge = State::Merge;

constexpr int sizeSteps = 1000;
constexpr int largestCount = 100'000'000;
/// Past this share the sliders would only multiply the chunks. A larger count can still be typed.
constexpr int largestOverlapPercent = 75;

/// The sizes at the two ends of the slider, which is logarithmic between them. Any other size can be typed.
struct SizeScale {
    double smallest;
    double largest;

    static SizeScale of(Unit unit) {
        constexpr std::array<SizeScale, 4> scales{{{8, 8192}, {4, 4096}, {32, 32768}, {1, 64}}};
        return scales[static_cast<std::size_t>(unit)];
    }

    std::size_t sizeAt(int step) const {
        return static_cast<std::size_t>(std::lround(smallest * std::pow(largest / smallest, step / double{sizeSteps})));
    }

    int stepOf(std::size_t size) const {
        return qRound(sizeSteps * std::log(static_cast<double>(size) / smallest) / std::log(largest / smallest));
    }
};

/// Counts that must stay below the size give way to it.
void resize(ChunkOptions& options, std::size_t size) {
    options.size = size;
    for (Amount* amount : {&options.overlap, &options.minSize})
        if (!amount->percent && amount->value >= size)
            amount->value = size / 2;
}

QSlider* makeSlider(State& state, const Option& option, int maximum) {
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName(qs(option.name) + "-slider");
    slider->setRange(0, maximum);
    slider->setMinimumHeight(18);
    describeControl(*slider, qs(option.label) + " slider", qs(option.help));
    ignoreStrayWheel(*slider);
    QObject::connect(slider, &QSlider::sliderReleased, &state, &State::endGesture);
    return slider;
}

QSpinBox* makeCountBox(State& state, const Option& option, int minimum) {
    QSpinBox* box = makeSpinBox(minimum, largestCount);
    box->setObjectName(qs(option.name));
    describeControl(*box, qs(option.label), qs(option.help));
    QObject::connect(box, &QSpinBox::editingFinished, &state, &State::endGesture);
    return box;
}

void addSize(Section& section, State& state) {
    const Option& option = findOption("size");
    QSpinBox* box = makeCountBox(state, option, 1);
    section.addRow("Size", box);
    followRecipe(state, *box, [&state, box] { box->setValue(static_cast<int>(state.recipe().chunk.size)); });
    QObject::connect(box, &QSpinBox::valueChanged, box, [&state](int size) {
        state.change("size", [&](Recipe& recipe) { resize(recipe.chunk, static_cast<std::size_t>(size)); }, Merge::Yes);
    });
    section.add(makeSizeSlider(state));
}

std::size_t percentOf(Amount amount, std::size_t size) {
    return amount.percent ? amount.value : (amount.value * 100 + size / 2) / size;
}

/// The slider sets a share, which follows the size; the box sets a count, which does not. Gives the rows.
QList<QWidget*> addAmount(Section& section, State& state, std::string_view name, Amount ChunkOptions::* amount) {
    const Option& option = findOption(name);
    QSpinBox* box = makeCountBox(state, option, 0);
    QLabel* label = section.addRow(qs(option.label), box);
    followRecipe(state, *box, [&state, &option, amount, box, label] {
        const ChunkOptions& options = state.recipe().chunk;
        const Amount value = options.*amount;
        box->setMaximum(static_cast<int>(std::max(options.size - 1, value.of(options.size))));
        box->setValue(static_cast<int>(value.of(options.size)));
        label->setText(QString("%1 · %2%").arg(qs(option.label)).arg(percentOf(value, options.size)));
    });
    QObject::connect(box, &QSpinBox::valueChanged, box,
                     [&state, name](int count) { state.setOption(name, std::to_string(count), Merge::Yes); });
    return {box->parentWidget(), section.add(makeShareSlider(state, name, amount))};
}

QWidget* addContext(Section& section, State& state) {
    auto* box = section.add(new QCheckBox("Add headings as context"));
    box->setObjectName("context");
    describeControl(*box, box->text(), qs(findOption("context").help));
    followRecipe(state, *box, [&state, box] { box->setChecked(state.recipe().chunk.context == ContextMode::Auto); });
    QObject::connect(box, &QCheckBox::toggled, box,
                     [&state](bool on) { state.setOption("context", on ? "auto" : "none"); });
    return box;
}

QList<QWidget*> addSeparators(Section& section, State& state) {
    const Option& option = findOption("separators");
    auto* field = new QLineEdit;
    field->setObjectName("separators");
    describeControl(*field, qs(option.label), qs(option.help));
    section.addRow("Separators", field);
    followRecipe(state, *field, [&, field] { field->setText(qs(option.get(state.recipe()))); });
    QObject::connect(field, &QLineEdit::editingFinished, field,
                     [&state, field] { state.setOption("separators", field->text().toStdString()); });
    QComboBox* keep = makeChoiceBox(state, "keep-separator");
    section.addRow("Kept at", keep);
    fitPopup(*keep);
    field->setFixedSize(keep->minimumSize());
    return {field->parentWidget(), keep->parentWidget()};
}

} // namespace

QComboBox* makeUnitBox(State& state) {
    QComboBox* box = makeChoiceBox(state, "unit");
    // 512 tokens is a chunk and 512 sentences is a book, so the size is brought within the new unit's slider.
    QObject::disconnect(box, &QComboBox::currentIndexChanged, box, nullptr);
    QObject::connect(box, &QComboBox::currentIndexChanged, box, [&state](int index) {
        state.change("unit", [&](Recipe& recipe) {
            constexpr std::size_t tokensPerSentence = 24;
            const Unit before = std::exchange(recipe.chunk.unit, static_cast<Unit>(index));
            std::size_t size = recipe.chunk.size;
            if (recipe.chunk.unit == Unit::Sentences)
                size /= tokensPerSentence;
            else if (before == Unit::Sentences)
                size *= tokensPerSentence;
            const SizeScale scale = SizeScale::of(recipe.chunk.unit);
            resize(recipe.chunk, std::clamp(size, scale.sizeAt(0), scale.sizeAt(sizeSteps)));
        });
    });
    return box;
}

QSlider* makeSizeSlider(State& state) {
    QSlider* slider = makeSlider(state, findOption("size"), sizeSteps);
    slider->setSingleStep(sizeSteps / 100);
    slider->setPageStep(sizeSteps / 10);
    followRecipe(state, *slider, [&state, slider] {
        // Several steps give one small size, and the handle must be free to cross them.
        const ChunkOptions& options = state.recipe().chunk;
        if (const SizeScale scale = SizeScale::of(options.unit); scale.sizeAt(slider->value()) != options.size)
            slider->setValue(scale.stepOf(options.size));
    });
    // Counts that gave way during a drag come back when it turns round.
    const auto atPress = std::make_shared<ChunkOptions>();
    QObject::connect(slider, &QSlider::sliderPressed, slider, [&state, atPress] { *atPress = state.recipe().chunk; });
    QObject::connect(slider, &QSlider::valueChanged, slider, [&state, slider, atPress](int step) {
        const auto edit = [&](Recipe& recipe) {
            if (slider->isSliderDown())
                recipe.chunk = *atPress;
            resize(recipe.chunk, SizeScale::of(recipe.chunk.unit).sizeAt(step));
        };
        state.change("size", edit, Merge::Yes);
    });
    return slider;
}

QSlider* makeShareSlider(State& state, std::string_view name, Amount ChunkOptions::* amount) {
    const Option& option = findOption(name);
    QSlider* slider = makeSlider(state, option, largestOverlapPercent);
    followRecipe(state, *slider, [&state, amount, slider] {
        slider->setValue(static_cast<int>(percentOf(state.recipe().chunk.*amount, state.recipe().chunk.size)));
    });
    QObject::connect(slider, &QSlider::valueChanged, slider, [&state, &option](int percent) {
        state.setOption(option.name, std::to_string(percent) + '%', Merge::Yes);
    });
    return slider;
}

void installChunkingSection(Workbench& bench) {
    State& state = bench.state();
    Section& section = bench.addSection(Workbench::Side::Left, "Chunking", 100);
    section.addRow("Strategy", makeChoiceBox(state, "strategy"));
    QLabel* help = section.add(makeNote());
    section.addRow("Unit", makeUnitBox(state));
    addSize(section, state);
    addAmount(section, state, "overlap", &ChunkOptions::overlap);
    QList<QWidget*> forStructure = addAmount(section, state, "min-size", &ChunkOptions::minSize);
    forStructure << addContext(section, state);
    const QList<QWidget*> forRecursive = addSeparators(section, state);
    followRecipe(state, *help, [&state, help, forStructure, forRecursive] {
        const Strategy strategy = state.recipe().chunk.strategy;
        help->setText(qs(describe(strategy).help));
        for (QWidget* row : forStructure)
            row->setVisible(strategy == Strategy::Structure || strategy == Strategy::Topic);
        for (QWidget* row : forRecursive)
            row->setVisible(strategy == Strategy::Recursive);
    });
}

} // namespace chunkscope::ui
