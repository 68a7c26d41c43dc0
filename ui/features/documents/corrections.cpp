#include "ui/features/documents/documents.h"

#include "core/review/reviewed.h"
#include "ui/features/documents/view/documents_view.h"
#include "ui/features/documents/view/row_stack.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/open_project.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

/// A longer passage would make Qt's editor pause. It can still be removed.
constexpr std::size_t longestReplaced = 100'000;
constexpr std::uint8_t headingLevels = 6;
/// The newest ones are listed.
constexpr std::size_t mostListedCorrections = 30;

/// Makes corrections to the text as it was shown when the user opened the menu.
struct Corrector {
    void add(const QString& label, const std::optional<Correction>& correction, const QString& otherwise) const {
        if (!correction)
            return shell->say(otherwise);
        shell->session().project().change(label, [&](Project& project) {
            if (ProjectDocument* document = project.find(id))
                document->review.corrections.push_back(*correction);
        });
    }

    void replace(Span passage, const std::string& text) const {
        add(text.empty() ? Tr::tr("removal") : Tr::tr("correction"), replacePassage(result, passage, text),
            Tr::tr("That changes nothing."));
    }

    Shell* shell;
    std::string id;
    Result result;
};

void askForReplacement(const Corrector& corrector, Span passage) {
    auto* dialog = new QDialog(corrector.shell);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(Tr::tr("Replace Passage"));
    dialog->resize(dp(520), dp(240));
    auto* editor = new QPlainTextEdit(qs(passage.of(corrector.result.text())));
    editor->setObjectName("correction-text");
    editor->setTabChangesFocus(true);
    editor->selectAll();
    describeControl(*editor, Tr::tr("New text"), Tr::tr("What the passage should say."));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    describeControl(*buttons->addButton(Tr::tr("Replace"), QDialogButtonBox::AcceptRole), Tr::tr("Replace"),
                    Tr::tr("Puts this text in the place of the passage."));
    describeControl(*buttons->button(QDialogButtonBox::Cancel), Tr::tr("Cancel"), Tr::tr("Changes nothing."));
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(editor);
    column->addWidget(makeNote(Tr::tr("The correction is kept in the project. The file itself does not change.")));
    column->addWidget(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, dialog, [corrector, passage, editor] {
        // toPlainText would turn no-break spaces into spaces.
        corrector.replace(passage,
                          editor->document()->toRawText().replace(QChar::ParagraphSeparator, '\n').toStdString());
    });
    dialog->open();
}

class CorrectionLayer : public TextLayer {
public:
    explicit CorrectionLayer(Shell& shell) : shell_(shell) {}

    void addActions(QMenu& menu, const TextHit& hit, TextView& view) override {
        const Session& session = shell_.session();
        if (session.project().current() == nullptr || view.document().get() != &session.result().document())
            return;
        const Corrector corrector{&shell_, session.project().current()->id, session.result()};
        const Span selection = view.selection();
        addMenuEntry(menu, Tr::tr("Replace Selected Text…"), Tr::tr("Lets you type what the passage should say."), [=] {
            askForReplacement(corrector, selection);
        })->setEnabled(!selection.empty() && selection.size() <= longestReplaced);
        addMenuEntry(menu, Tr::tr("Remove Selected Text"), Tr::tr("Takes the passage out of the text and the chunks."),
                     [=] { corrector.replace(selection, ""); })
            ->setEnabled(!selection.empty());

        const std::size_t offset = hit.character;
        const Span line = selection.contains(offset) ? selection : Span{offset, offset};
        QMenu* levels = menu.addMenu(Tr::tr("Make This Line"));
        for (std::uint8_t level = 0; level <= headingLevels; ++level)
            addMenuEntry(*levels, level == 0 ? Tr::tr("No Heading") : Tr::tr("Heading %1").arg(number(level)),
                         Tr::tr("Headings decide where sections start, and the context of their chunks."), [=] {
                             corrector.add(Tr::tr("heading"), setHeading(corrector.result, line, level),
                                           Tr::tr("The line is that already, or it is empty or part of a table."));
                         });
        addMenuEntry(menu, Tr::tr("Leave Out This Section"),
                     Tr::tr("Removes the heading above this place, with its text and its subsections."), [=] {
                         corrector.add(Tr::tr("leaving out a section"), leaveOutSection(corrector.result, offset),
                                       Tr::tr("There is no heading above this place."));
                     });
    }

private:
    Shell& shell_;
};

QString correctionWords(const Correction& correction) {
    const QString quote = qs(correction.quote.text).simplified();
    const QString passage = quote.isEmpty() ? Tr::tr("a passage") : "“" + quote + "”";
    if (correction.kind == Correction::Kind::LeaveOutSection)
        return Tr::tr("Left out the section %1").arg(passage);
    if (correction.kind == Correction::Kind::Heading)
        return (correction.level == 0 ? Tr::tr("Made %1 no heading") : Tr::tr("Made %1 a heading")).arg(passage);
    return (correction.text.empty() ? Tr::tr("Removed %1") : Tr::tr("Replaced %1")).arg(passage);
}

QString whyNotApplied(PlacedCorrection::Standing standing) {
    switch (standing) {
    case PlacedCorrection::Standing::Changed:
        return Tr::tr("Not applied: the passage has changed.");
    case PlacedCorrection::Standing::Overruled:
        return Tr::tr("A later correction has taken its place.");
    case PlacedCorrection::Standing::Lost:
        return Tr::tr("Not applied: the passage is gone.");
    case PlacedCorrection::Standing::Applied:
        break;
    }
    return {};
}

QWidget* makeCorrectionRow(OpenProject& project, const Correction& correction, PlacedCorrection::Standing standing) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    const QString why = whyNotApplied(standing);
    QLabel* words = makeNote(correctionWords(correction) + (why.isEmpty() ? "" : "\n" + why));
    words->setForegroundRole(why.isEmpty() ? QPalette::WindowText : QPalette::BrightText);
    layout->addWidget(words, 1);
    layout->addWidget(makeButton(Tr::tr("Revert"), Tr::tr("Takes this correction back."), [&project, correction] {
        project.changeReview(Tr::tr("reverting a correction"),
                             [&](Review& review) { std::erase(review.corrections, correction); });
    }));
    return row;
}

void installCorrectionList(Shell& shell) {
    Session& session = shell.session();
    Section& section = shell.panels().addSection(Side::Right, 60, "Corrections", Tr::tr("Your corrections"),
                                                 {cleaningView, documentsView});
    RowStack* rows = section.add(new RowStack);
    section.hide();
    QObject::connect(&session, &Session::resultChanged, &section, [&session, &section, rows] {
        const auto& applied = session.result().review;
        const std::size_t count = applied ? applied->corrections.size() : 0;
        section.setVisible(count > 0);
        rows->clear();
        for (std::size_t i = count; i > count - std::min(count, mostListedCorrections); --i)
            rows->add(makeCorrectionRow(session.project(), applied->review.corrections[i - 1],
                                        applied->corrections[i - 1].standing));
        if (count > mostListedCorrections)
            rows->add(makeNote(Tr::tr("And %Ln older one(s).", nullptr, count - mostListedCorrections)));
    });
}

} // namespace

void installCorrections(Shell& shell) {
    for (const ViewId view : {chunksView, documentsView})
        shell.views().textOf(view)->addLayer<CorrectionLayer>(shell);
    installCorrectionList(shell);
}

} // namespace chunkscope::ui
