#include "ui/panels/duplicates.h"

#include "core/export/report/twins.h"
#include "core/recipe/options.h"
#include "ui/panels/controls.h"
#include "ui/panels/section.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/views/text_view.h"
#include "ui/views/twin_layer.h"
#include "ui/window/workbench.h"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>

namespace chunkscope::ui {

namespace {

QString totalsOf(const Result& result) {
    if (!result.inspection)
        return result.set ? "Looking for duplicates…" : "";
    const std::size_t exact = result.analysis->statistics.count(Finding::Duplicate);
    const std::size_t near = result.analysis->statistics.count(Finding::NearDuplicate);
    if (exact + near == 0)
        return "No chunk repeats another.";
    const std::size_t dropped = result.inspection->dropped;
    return number(exact) + " exact, " + number(near) + " near. " +
           (dropped == 0 ? "Exports keep all." : "Exports leave out " + number(dropped) + ", shown dimmed.");
}

void addControls(Workbench& bench) {
    State& state = bench.state();
    Section& section = bench.addSection(Workbench::Side::Left, "Duplicates", 350);
    section.addRow("In exports", makeChoiceBox(state, "dedupe"));

    const Option& option = findOption("dedupe-threshold");
    QSpinBox* threshold = makeSpinBox(qRound(option.minimum * 100), qRound(option.maximum * 100));
    threshold->setSuffix("%");
    threshold->setObjectName(qs(option.name));
    describeControl(*threshold, qs(option.label), qs(option.help));
    section.addRow(qs(option.label), threshold);
    followRecipe(state, *threshold,
                 [&state, threshold] { threshold->setValue(qRound(state.recipe().dedupe.threshold * 100)); });
    QObject::connect(threshold, &QSpinBox::valueChanged, threshold, [&state](int percent) {
        const auto edit = [&](Recipe& recipe) { recipe.dedupe.threshold = percent / 100.0; };
        state.change("near threshold", edit, State::Merge::Yes);
    });
    QObject::connect(threshold, &QSpinBox::editingFinished, &state, &State::endGesture);

    QLabel* totals = section.add(makeNote());
    totals->setObjectName("duplicate-totals");
    QObject::connect(&state, &State::resultChanged, totals,
                     [&state, totals] { totals->setText(totalsOf(state.result())); });
}

/// The selected chunk's twin, or the chunks that repeat it.
class TwinSection : public QObject {
public:
    explicit TwinSection(Workbench& bench)
        : QObject(&bench.window()), state_(bench.state()),
          section_(bench.addSection(Workbench::Side::Right, "Twin", 410)), note_(section_.add(makeNote())),
          link_(section_.add(makeButton("Go to Twin", "Selects the other chunk.", [this] { state_.select(other_); }))) {
        note_->setObjectName("twin-note");
        note_->setForegroundRole(QPalette::WindowText);
        section_.hide();
        connect(&state_, &State::selectionChanged, this, &TwinSection::show);
    }

private:
    void show() {
        const QString text = state_.selected() ? explain(*state_.selected()) : QString();
        section_.setVisible(!text.isEmpty());
        note_->setText(text);
        link_->setText(QString("Go to #%1").arg(other_));
    }

    QString explain(std::size_t chunk) {
        const Result& result = state_.result();
        if (const auto repeat = repeatOf(result, chunk)) {
            other_ = repeat->twin.index;
            return qs(describe(*repeat));
        }
        if (!result.inspection)
            return {};
        std::size_t count = 0;
        for (std::size_t later = result.chunks().size(); later-- > chunk;) {
            if (const auto& twin = result.inspection->twins[later]; twin && twin->index == chunk) {
                other_ = later;
                ++count;
            }
        }
        return count == 0 ? QString()
                          : "Repeated by " + number(count, "later chunk") + ". This is the first, and stays.";
    }

    State& state_;
    Section& section_;
    QLabel* note_;
    QPushButton* link_;
    std::size_t other_ = 0;
};

} // namespace

void installDuplicates(Workbench& bench) {
    addControls(bench);
    new TwinSection(bench);
    bench.textView("chunks")->addLayer<TwinLayer>(bench.state());
}

} // namespace chunkscope::ui
