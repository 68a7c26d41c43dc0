#include "ui/features/chunks/chunks.h"

#include "core/export/report/twins.h"
#include "core/recipe/options.h"
#include "ui/features/chunks/twin_layer.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/recipe_controls.h"
#include "ui/widgets/section.h"
#include "ui/widgets/text/text_view.h"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>

namespace chunkscope::ui {

namespace {

QString totalsOf(const Result& result) {
    if (!result.inspection)
        return result.set ? Tr::tr("Looking for duplicates…") : "";
    const std::size_t exact = result.analysis->statistics.count(Finding::Duplicate);
    const std::size_t near = result.analysis->statistics.count(Finding::NearDuplicate);
    if (exact + near == 0)
        return Tr::tr("No chunk of this document repeats another.");
    const std::size_t dropped = result.inspection->dropped;
    if (dropped == 0)
        return Tr::tr("Duplicates: %1 exact and %2 near. Exports keep them all.").arg(number(exact), number(near));
    return Tr::tr("Duplicates: %1 exact and %2 near. Exports leave out %3, dimmed in the text.")
        .arg(number(exact), number(near), number(dropped));
}

void addControls(Shell& shell) {
    Session& session = shell.session();
    Section& section = shell.panels().addSection(Side::Right, 500, "Duplicates", Tr::tr("Duplicates"), {chunksView});
    section.addRow(Tr::tr("In exports"), makeChoiceBox(session, "dedupe"));

    const Option& option = findOption("dedupe-threshold");
    QSpinBox* threshold = makeSpinBox(qRound(option.minimum * 100), qRound(option.maximum * 100));
    threshold->setSuffix("%");
    threshold->setObjectName(qs(option.name));
    describeControl(*threshold, qs(option.label), messageText(option.help));
    section.addRow(qs(option.label), threshold);
    followRecipe(session, *threshold,
                 [&session, threshold] { threshold->setValue(qRound(session.recipe().dedupe.threshold * 100)); });
    QObject::connect(threshold, &QSpinBox::valueChanged, threshold, [&session](int percent) {
        const auto edit = [&](Recipe& recipe) { recipe.dedupe.threshold = percent / 100.0; };
        session.change(Tr::tr("near threshold"), edit, Session::Merge::Yes);
    });
    QObject::connect(threshold, &QSpinBox::editingFinished, &session, &Session::endGesture);

    QLabel* totals = section.add(makeNote());
    totals->setObjectName("duplicate-totals");
    QObject::connect(&session, &Session::resultChanged, totals,
                     [&session, totals] { totals->setText(totalsOf(session.result())); });
}

/// The selected chunk's twin, or the chunks that repeat it.
class TwinSection : public QObject {
public:
    explicit TwinSection(Shell& shell)
        : QObject(&shell), session_(shell.session()),
          section_(
              shell.panels().addSection(Side::Right, 160, "Twin", Tr::tr("Repeated text"), {chunksView, pagesView})),
          note_(section_.add(makeNote())),
          link_(section_.add(makeButton(Tr::tr("Go to Twin"), Tr::tr("Selects the other chunk."),
                                        [this] { session_.select(other_); }))) {
        note_->setObjectName("twin-note");
        note_->setForegroundRole(QPalette::WindowText);
        section_.hide();
        connect(&session_, &Session::selectionChanged, this, &TwinSection::show);
    }

private:
    void show() {
        const QString text = session_.selected() ? explain(*session_.selected()) : QString();
        section_.setVisible(!text.isEmpty());
        note_->setText(text);
        link_->setText(Tr::tr("Go to #%1").arg(other_));
    }

    QString explain(std::size_t chunk) {
        const Result& result = session_.result();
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
                          : Tr::tr("Repeated by %Ln later chunk(s). This is the first, and stays.", nullptr, count);
    }

    Session& session_;
    Section& section_;
    QLabel* note_;
    QPushButton* link_;
    std::size_t other_ = 0;
};

} // namespace

void installDuplicates(Shell& shell) {
    addControls(shell);
    new TwinSection(shell);
    shell.views().textOf(chunksView)->addLayer<TwinLayer>(shell.session());
}

} // namespace chunkscope::ui
