#include "ui/features/documents/view/documents_view.h"

#include "core/text/language.h"
#include "ui/features/documents/view/health_wording.h"
#include "ui/features/documents/view/row_stack.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/open_project.h"
#include "ui/session/own_settings.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QLabel>
#include <QPainter>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

/// A box with a bold sentence, an explanation, and rows of buttons.
class ProblemCard : public QWidget {
public:
    ProblemCard(const QString& title, const QString& detail) : column_(new QVBoxLayout(this)) {
        column_->setContentsMargins(dp(10), dp(8), dp(10), dp(10));
        column_->setSpacing(dp(6));
        QLabel* heading = makeLabel(title);
        heading->setFont(scaled(font(), 1, true));
        for (QLabel* label : {heading, makeLabel(detail)}) {
            label->setWordWrap(true);
            column_->addWidget(label);
        }
    }

    void addButtons(std::initializer_list<QPushButton*> buttons) {
        auto* row = new QHBoxLayout;
        for (QPushButton* button : buttons)
            row->addWidget(button);
        column_->addLayout(row);
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(theme().border);
        painter.setBrush(theme().base);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    }

private:
    QVBoxLayout* column_;
};

class ProblemList : public RowStack {
public:
    explicit ProblemList(Shell& shell)
        : RowStack(8), shell_(shell), project_(shell.session().project()), corpus_(shell.session().corpus()) {
        setObjectName("problems");
        connect(&corpus_, &Corpus::changed, this, &ProblemList::refresh);
        connect(&project_, &OpenProject::currentChanged, this, &ProblemList::refresh);
    }

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    /// All that the cards depend on. They stay while it does, so that no button vanishes under the mouse.
    struct Shown {
        std::string id;
        bool leftOut = false;
        std::vector<std::string> accepted;
        Corpus::Status status = Corpus::Status::Waiting;
        std::string reason;
        std::vector<Problem> problems;

        friend bool operator==(const Shown&, const Shown&) = default;
    };

    void refresh() {
        if (!isVisible())
            return;
        Shown now;
        if (const ProjectDocument* document = project_.find(project_.wanted())) {
            const Corpus::Entry& entry = corpus_.entry(document->id);
            now = {document->id, document->leftOut, document->acceptedProblems,
                   entry.status, entry.reason,      corpus_.problemsOf(document->id)};
        }
        if (std::exchange(shown_, now) == now)
            return;
        clear();
        if (now.id.empty())
            return;
        if (now.leftOut) {
            add(new ProblemCard(Tr::tr("You left this document out."),
                                Tr::tr("It keeps its settings and review work, but it is in no export, total or score "
                                       "of the project.")))
                ->addButtons({makeEditButton(Tr::tr("Take It Back In"), Tr::tr("Makes it part of the project again."),
                                             [](ProjectDocument& document) { document.leftOut = false; })});
            return;
        }
        for (const Problem& problem : now.problems)
            addProblem(problem);
        if (now.problems.empty())
            addStatus();
        else if (now.status == Corpus::Status::Ready && !now.reason.empty())
            add(makeNote(messageText(now.reason)));
    }

    void addProblem(const Problem& problem) {
        const std::string name(nameOf(problem.kind));
        if (std::ranges::count(shown_.accepted, name) > 0) {
            add(new ProblemCard(qs(problem.summary) + '.', Tr::tr("You marked this as fine.")))
                ->addButtons({makeEditButton(Tr::tr("It Is Not Fine"), Tr::tr("Counts it as a problem again."),
                                             [name](auto& document) { std::erase(document.acceptedProblems, name); })});
            return;
        }
        ProblemCard* card = add(new ProblemCard(qs(problem.summary) + '.', messageText(problem.detail)));
        if (!problem.remedy.empty()) {
            const QString label = qs(problem.remedyLabel);
            QPushButton* remedy = makeButton(label, Tr::tr("Changes the settings of this document, and of no other."),
                                             [this, label, settings = problem.remedy] {
                                                 shell_.attempt(topicOf(*this), [&] {
                                                     changeOwnSettings(project_, project_.wanted(), label, settings);
                                                 });
                                             });
            remedy->setFont(scaled(font(), 1, true));
            card->addButtons({remedy});
        }
        card->addButtons({makeLeaveOutButton(),
                          makeEditButton(Tr::tr("It Is Fine"), Tr::tr("Stops counting this as a problem."),
                                         [name](auto& document) { document.acceptedProblems.push_back(name); })});
    }

    void addStatus() {
        if (shown_.status == Corpus::Status::Waiting) {
            add(makeNote(Tr::tr("It has not been read yet.")));
        } else if (shown_.status == Corpus::Status::Ready) {
            add(new ProblemCard(Tr::tr("No problem was found."),
                                shown_.reason.empty() ? Tr::tr("The text looks like language, and none seems missing.")
                                                      : messageText(shown_.reason)))
                ->addButtons({makeLeaveOutButton()});
        } else {
            const auto tryAgain = [this] {
                corpus_.checkFiles();
                project_.showFile(project_.find(project_.wanted())->path);
            };
            add(new ProblemCard(failureSummary(shown_.status) + '.', messageText(shown_.reason)))
                ->addButtons({makeLeaveOutButton(),
                              makeButton(Tr::tr("Read Again"), Tr::tr("Reads the file once more."), tryAgain)});
        }
    }

    QPushButton* makeLeaveOutButton() {
        return makeEditButton(Tr::tr("Leave It Out"), Tr::tr("Keeps the document out of exports, totals and scores."),
                              [](ProjectDocument& document) { document.leftOut = true; });
    }

    /// The button's words also name the step for Undo.
    QPushButton* makeEditButton(const QString& text, const QString& tip,
                                const std::function<void(ProjectDocument&)>& edit) {
        return makeButton(text, tip, [this, text, edit, id = shown_.id] {
            project_.change(text, [&](Project& project) {
                if (ProjectDocument* document = project.find(id))
                    edit(*document);
            });
        });
    }

    Shell& shell_;
    OpenProject& project_;
    Corpus& corpus_;
    Shown shown_;
};

void installDocumentFigures(Shell& shell) {
    Session& session = shell.session();
    Section& section =
        shell.panels().addSection(Side::Right, 20, "This document", Tr::tr("This document"), {documentsView});
    const auto addFigure = [&](const QString& label, const QString& tip) {
        QLabel* value = section.addFigure(label, tip);
        value->setObjectName("document " + label);
        return value;
    };
    QLabel* format = addFigure(Tr::tr("Format"), Tr::tr("The reader that took the file."));
    QLabel* language = addFigure(Tr::tr("Language"), Tr::tr("The language of most of the text."));
    QLabel* recognized = addFigure(Tr::tr("Pages read by OCR"), Tr::tr("Pages whose text comes from their picture."));
    QLabel* headings = addFigure(Tr::tr("Headings"), Tr::tr("The headings that were found."));
    QLabel* removed = addFigure(Tr::tr("Removed by cleaning"), Tr::tr("How much shorter cleaning made the text."));
    const auto showOrHide = [&session, &section] {
        const ProjectDocument* shown = session.project().current();
        section.setVisible(session.hasText() && shown != nullptr && shown->id == session.project().wanted());
    };
    showOrHide();
    QObject::connect(&session.project(), &OpenProject::currentChanged, &section, showOrHide);
    QObject::connect(&session, &Session::textChanged, &section, [=, &session] {
        const Result& result = session.result();
        const Document& read = *result.extracted;
        format->setText(formatLabel(read.format) +
                        (read.pageStarts.empty() ? "" : Tr::tr(", %Ln page(s)", nullptr, read.pageStarts.size())));
        language->setText(result.cleaned->language == "und" ? Tr::tr("unknown")
                                                            : qs(languageName(result.cleaned->language)));
        recognized->setText(number(read.recognizedPages.size()));
        recognized->parentWidget()->setVisible(!read.recognizedPages.empty());
        headings->setText(number(std::ranges::count(result.document().blocks, BlockKind::Heading, &Block::kind)));
        const std::size_t cut = read.text.size() - std::min(read.text.size(), result.text().size());
        const double share = cut == 0 ? 0 : static_cast<double>(cut) / static_cast<double>(read.text.size());
        removed->setText(QString::number(100 * share, 'f', 1) + '%');
    });
}

} // namespace

void installProblemSections(Shell& shell) {
    shell.panels()
        .addSection(Side::Right, 10, "What is wrong", Tr::tr("What is wrong"), {documentsView})
        .add(new ProblemList(shell));
    installDocumentFigures(shell);
}

} // namespace chunkscope::ui
