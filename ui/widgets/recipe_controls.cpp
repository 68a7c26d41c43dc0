#include "ui/widgets/recipe_controls.h"

#include "core/recipe/options.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/widgets/controls.h"

#include <QComboBox>
#include <QSlider>
#include <QSpinBox>

#include <cmath>

namespace chunkscope::ui {

namespace {

constexpr int sizeSteps = 1000;
/// Past this share the sliders would only multiply the chunks. A larger count can still be typed.
constexpr int largestOverlapPercent = 75;

/// The sizes at the two ends of the slider, which is logarithmic between them. Any other size can be typed.
struct SizeScale {
    double smallest;
    double largest;

    static SizeScale of(Unit unit) {
        switch (unit) {
        case Unit::Words:
            return {4, 4096};
        case Unit::Chars:
            return {32, 32768};
        case Unit::Sentences:
            return {1, 64};
        case Unit::Tokens:
            break;
        }
        return {8, 8192};
    }

    std::size_t sizeAt(int step) const {
        return static_cast<std::size_t>(std::lround(smallest * std::pow(largest / smallest, step / double{sizeSteps})));
    }

    int stepOf(std::size_t size) const {
        return qRound(sizeSteps * std::log(static_cast<double>(size) / smallest) / std::log(largest / smallest));
    }
};

void describeOption(QWidget& control, const Option& option) {
    control.setObjectName(qs(option.name));
    describeControl(control, qs(option.label), messageText(option.help));
}

QSlider* makeSlider(Session& session, const Option& option, int maximum) {
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName(qs(option.name) + "-slider");
    slider->setRange(0, maximum);
    slider->setMinimumHeight(18);
    describeControl(*slider, Tr::tr("%1 slider").arg(qs(option.label)), messageText(option.help));
    ignoreStrayWheel(*slider);
    QObject::connect(slider, &QSlider::sliderReleased, &session, &Session::endGesture);
    return slider;
}

} // namespace

void followRecipe(Session& session, QWidget& control, const std::function<void()>& show) {
    const auto quietly = [&control, show] {
        const QSignalBlocker blocker(control);
        show();
    };
    quietly();
    QObject::connect(&session, &Session::recipeChanged, &control, quietly);
}

QComboBox* makeChoiceBox(Session& session, std::string_view name) {
    const Option& option = findOption(name);
    QComboBox* box = makeComboBox();
    describeOption(*box, option);
    for (const Choice& choice : option.choices) {
        box->addItem(qs(choice.label), qs(choice.name));
        box->setItemData(box->count() - 1, plainTip(messageText(choice.help)), Qt::ToolTipRole);
    }
    followRecipe(session, *box, [&, box] { box->setCurrentIndex(box->findData(qs(option.get(session.recipe())))); });
    QObject::connect(box, &QComboBox::currentIndexChanged, box,
                     [&, box] { session.setOption(option.name, box->currentData().toString().toStdString()); });
    return box;
}

QSpinBox* makeNumberBox(Session& session, std::string_view name) {
    const Option& option = findOption(name);
    QSpinBox* box = makeSpinBox(static_cast<int>(option.minimum), static_cast<int>(std::min(option.maximum, 1e9)));
    describeOption(*box, option);
    followRecipe(session, *box, [&, box] { box->setValue(qs(option.get(session.recipe())).toInt()); });
    QObject::connect(box, &QSpinBox::valueChanged, box,
                     [&](int value) { session.setOption(option.name, std::to_string(value), Session::Merge::Yes); });
    QObject::connect(box, &QSpinBox::editingFinished, &session, &Session::endGesture);
    return box;
}

void setChunkSize(ChunkOptions& options, std::size_t size) {
    options.size = size;
    if (options.parentSize > 0 && options.parentSize <= size)
        options.parentSize = 2 * size;
    for (Amount* amount : {&options.overlap, &options.minSize})
        if (!amount->percent && amount->value >= size)
            amount->value = size / 2;
}

std::size_t percentOf(Amount amount, std::size_t size) {
    return amount.percent ? amount.value : (amount.value * 100 + size / 2) / size;
}

QComboBox* makeUnitBox(Session& session) {
    QComboBox* box = makeChoiceBox(session, "unit");
    // 512 tokens is a chunk and 512 sentences is a book, so the size is brought within the new unit's slider.
    QObject::disconnect(box, &QComboBox::currentIndexChanged, box, nullptr);
    QObject::connect(box, &QComboBox::currentIndexChanged, box, [&session](int index) {
        session.change(Tr::tr("unit"), [&](Recipe& recipe) {
            constexpr std::size_t tokensPerSentence = 24;
            const Unit before = std::exchange(recipe.chunk.unit, static_cast<Unit>(index));
            std::size_t size = recipe.chunk.size;
            if (recipe.chunk.unit == Unit::Sentences)
                size /= tokensPerSentence;
            else if (before == Unit::Sentences)
                size *= tokensPerSentence;
            const SizeScale scale = SizeScale::of(recipe.chunk.unit);
            size = std::clamp(size, scale.sizeAt(0), scale.sizeAt(sizeSteps));
            recipe.chunk.parentSize = recipe.chunk.parentSize * size / recipe.chunk.size;
            setChunkSize(recipe.chunk, size);
        });
    });
    return box;
}

QSlider* makeSizeSlider(Session& session) {
    QSlider* slider = makeSlider(session, findOption("size"), sizeSteps);
    slider->setSingleStep(sizeSteps / 100);
    slider->setPageStep(sizeSteps / 10);
    followRecipe(session, *slider, [&session, slider] {
        // Several steps give one small size, and the handle must be free to cross them.
        const ChunkOptions& options = session.recipe().chunk;
        if (const SizeScale scale = SizeScale::of(options.unit); scale.sizeAt(slider->value()) != options.size)
            slider->setValue(scale.stepOf(options.size));
    });
    // Counts that gave way during a drag come back when it turns round.
    const auto atPress = std::make_shared<ChunkOptions>();
    QObject::connect(slider, &QSlider::sliderPressed, slider,
                     [&session, atPress] { *atPress = session.recipe().chunk; });
    QObject::connect(slider, &QSlider::valueChanged, slider, [&session, slider, atPress](int step) {
        const auto edit = [&](Recipe& recipe) {
            if (slider->isSliderDown())
                recipe.chunk = *atPress;
            setChunkSize(recipe.chunk, SizeScale::of(recipe.chunk.unit).sizeAt(step));
        };
        session.change(Tr::tr("size"), edit, Session::Merge::Yes);
    });
    return slider;
}

QSlider* makeShareSlider(Session& session, std::string_view name, Amount ChunkOptions::* amount) {
    const Option& option = findOption(name);
    QSlider* slider = makeSlider(session, option, largestOverlapPercent);
    followRecipe(session, *slider, [&session, amount, slider] {
        slider->setValue(static_cast<int>(percentOf(session.recipe().chunk.*amount, session.recipe().chunk.size)));
    });
    QObject::connect(slider, &QSlider::valueChanged, slider, [&session, &option](int percent) {
        session.setOption(option.name, std::to_string(percent) + '%', Session::Merge::Yes);
    });
    return slider;
}

} // namespace chunkscope::ui
