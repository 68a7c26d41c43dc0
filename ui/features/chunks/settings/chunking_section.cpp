#include "ui/features/chunks/settings/settings.h"

#include "core/chunk/strategy.h"
#include "core/recipe/options.h"
#include "ui/features/chunks/settings/preset_box.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/recipe_controls.h"
#include "ui/widgets/section.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <QSpinBox>

#include <cmath>
#include <map>

namespace chunkscope::ui {

namespace {

using Merge = Session::Merge;

constexpr int largestCount = 100'000'000;

QSpinBox* makeCountBox(Session& session, const Option& option, int minimum) {
    QSpinBox* box = makeSpinBox(minimum, largestCount);
    box->setObjectName(qs(option.name));
    describeControl(*box, qs(option.label), messageText(option.help));
    QObject::connect(box, &QSpinBox::editingFinished, &session, &Session::endGesture);
    return box;
}

void addSize(Section& section, Session& session) {
    const Option& option = findOption("size");
    QSpinBox* box = makeCountBox(session, option, 1);
    QComboBox* unit = makeUnitBox(session);
    box->setFixedWidth(dp(62));
    unit->setFixedWidth(dp(104));
    auto* both = new QHBoxLayout(new QWidget);
    both->setContentsMargins({});
    both->setSpacing(4);
    both->addWidget(box);
    both->addWidget(unit);
    section.addRow(Tr::tr("Size"), both->parentWidget())->setToolTip(box->toolTip());
    followRecipe(session, *box, [&session, box] { box->setValue(static_cast<int>(session.recipe().chunk.size)); });
    QObject::connect(box, &QSpinBox::valueChanged, box, [&session](int size) {
        session.change(
            Tr::tr("size"), [&](Recipe& recipe) { setChunkSize(recipe.chunk, static_cast<std::size_t>(size)); },
            Merge::Yes);
    });
    section.add(makeSizeSlider(session));
}

/// The slider sets a share, which follows the size; the box sets a count, which does not. Gives the rows.
QList<QWidget*> addAmount(Section& section, Session& session, std::string_view name, Amount ChunkOptions::* amount) {
    const Option& option = findOption(name);
    QSpinBox* box = makeCountBox(session, option, 0);
    QLabel* label = section.addRow(qs(option.label), box);
    followRecipe(session, *box, [&session, &option, amount, box, label] {
        const ChunkOptions& options = session.recipe().chunk;
        const Amount value = options.*amount;
        box->setMaximum(static_cast<int>(std::max(options.size - 1, value.of(options.size))));
        box->setValue(static_cast<int>(value.of(options.size)));
        label->setText(QString("%1 · %2%").arg(qs(option.label)).arg(percentOf(value, options.size)));
    });
    QObject::connect(box, &QSpinBox::valueChanged, box,
                     [&session, name](int count) { session.setOption(name, std::to_string(count), Merge::Yes); });
    return {box->parentWidget(), section.add(makeShareSlider(session, name, amount))};
}

/// The slider's left end means no parents. From there it is logarithmic, up to 16 times the size.
void addParentSize(Section& section, Session& session) {
    constexpr double stepsPerDoubling = 20;
    constexpr int steps = 80;
    const Option& option = findOption("parent-size");
    QSpinBox* box = makeNumberBox(session, option.name);
    box->setSpecialValueText(Tr::tr("none"));
    section.addRow(qs(option.label), box);

    auto* slider = section.add(new QSlider(Qt::Horizontal));
    slider->setObjectName("parent-size-slider");
    slider->setRange(0, steps);
    slider->setMinimumHeight(18);
    describeControl(*slider, Tr::tr("%1 slider").arg(qs(option.label)), messageText(option.help));
    ignoreStrayWheel(*slider);
    const auto sizeAt = [&session](int step) -> std::size_t {
        const std::size_t size = session.recipe().chunk.size;
        return step == 0 ? 0 : std::max<std::size_t>(size + 1, std::lround(size * std::exp2(step / stepsPerDoubling)));
    };
    followRecipe(session, *slider, [&session, slider, sizeAt] {
        const ChunkOptions& options = session.recipe().chunk;
        if (sizeAt(slider->value()) == options.parentSize)
            return;
        const double times = static_cast<double>(options.parentSize) / static_cast<double>(options.size);
        slider->setValue(options.parentSize == 0 ? 0 : std::max(1, qRound(stepsPerDoubling * std::log2(times))));
    });
    QObject::connect(slider, &QSlider::valueChanged, slider, [&session, &option, sizeAt](int step) {
        session.setOption(option.name, std::to_string(sizeAt(step)), Merge::Yes);
    });
    QObject::connect(slider, &QSlider::sliderReleased, &session, &Session::endGesture);
}

QWidget* addContext(Section& section, Session& session) {
    auto* box = section.add(new QCheckBox(Tr::tr("Add headings as context")));
    box->setObjectName("context");
    describeControl(*box, box->text(), messageText(findOption("context").help));
    followRecipe(session, *box,
                 [&session, box] { box->setChecked(session.recipe().chunk.context == ContextMode::Auto); });
    QObject::connect(box, &QCheckBox::toggled, box,
                     [&session](bool on) { session.setOption("context", on ? "auto" : "none"); });
    return box;
}

QList<QWidget*> addSeparators(Section& section, Session& session) {
    const Option& option = findOption("separators");
    auto* field = new QLineEdit;
    field->setObjectName("separators");
    describeControl(*field, qs(option.label), messageText(option.help));
    section.addRow(Tr::tr("Separators"), field);
    followRecipe(session, *field, [&, field] { field->setText(qs(option.get(session.recipe()))); });
    QObject::connect(field, &QLineEdit::editingFinished, field,
                     [&session, field] { session.setOption("separators", field->text().toStdString()); });
    QComboBox* keep = makeChoiceBox(session, "keep-separator");
    section.addRow(Tr::tr("Separator at"), keep);
    fitPopup(*keep);
    field->setFixedSize(keep->minimumSize());
    return {field->parentWidget(), keep->parentWidget()};
}

} // namespace

void installChunkingSection(Shell& shell) {
    Session& session = shell.session();
    Section& section = shell.panels().addSection(Side::Left, 100, "Chunking", Tr::tr("Chunking"),
                                                 {chunksView, pagesView, tuneView, compareView});
    section.addRow(Tr::tr("Strategy"), makeChoiceBox(session, "strategy"));
    QLabel* help = section.add(makeNote());
    addSize(section, session);
    addAmount(section, session, "overlap", &ChunkOptions::overlap);
    Section& more = section.addMore("More chunking", {});
    const std::map<std::string_view, QList<QWidget*>> rowsByOption{
        {"min-size", addAmount(more, session, "min-size", &ChunkOptions::minSize)},
        {"context", {addContext(more, session)}},
        {"separators", addSeparators(more, session)}};
    addParentSize(more, session);

    followRecipe(session, *help, [&session, &more, help, rowsByOption] {
        const Strategy strategy = session.recipe().chunk.strategy;
        help->setText(qs(describe(strategy).help));
        more.setTitle(usesOption(strategy, "separators") ? Tr::tr("Separators and parents")
                      : usesOption(strategy, "context")  ? Tr::tr("Minimum size, context and parents")
                      : usesOption(strategy, "min-size") ? Tr::tr("Minimum size and parents")
                                                         : Tr::tr("Parents"));
        for (const auto& [option, rows] : rowsByOption)
            for (QWidget* row : rows)
                row->setVisible(usesOption(strategy, option));
    });
}

} // namespace chunkscope::ui
