#include "ui/features/lessons/lessons.h"

#include "core/lessons/bundled.h"
#include "ui/features/lessons/view_as_step.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/open_project.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/section.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

/// The lesson that is being built, so that the next step goes into it too.
struct Draft {
    QString file;
    QString title = Tr::tr("My lesson");
};

/// Appends to the lesson in the file, or starts one there. Gives the step's number.
std::size_t appendStep(const std::filesystem::path& file, const std::string& lessonTitle, LessonStep step) {
    std::error_code ignored;
    Lesson lesson = std::filesystem::exists(file, ignored) ? loadLesson(file) : Lesson{lessonTitle};
    lesson.steps.push_back(std::move(step));
    saveLesson(lesson, file);
    return lesson.steps.size();
}

/// What a step cannot keep of the view, and what it keeps that the user may not expect.
QString remarksOn(const Session& session) {
    QStringList remarks;
    const Source& source = *session.source();
    if (!source.path.empty())
        remarks << Tr::tr("The lesson names %1 by its path, so keep the two together.").arg(qs(source.name));
    else if (!isBundledSample(source))
        remarks << Tr::tr("The lesson holds a copy of your text, before any cleaning or masking.");
    if (const ProjectDocument* document = session.project().current(); document && !document->review.empty())
        remarks << Tr::tr("Verdicts, manual cuts and corrections are not part of a step.");
    return remarks.join(' ');
}

class StepDialog : public QDialog {
public:
    StepDialog(Shell& shell, std::shared_ptr<Draft> draft)
        : QDialog(&shell), shell_(shell), draft_(std::move(draft)), view_(viewAsStep(shell)) {
        setWindowTitle(Tr::tr("Add This View as a Step"));
        setAttribute(Qt::WA_DeleteOnClose);
        setMinimumWidth(dp(540));
        describeFields();
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        describeControl(*buttons->button(QDialogButtonBox::Cancel), Tr::tr("Cancel"), Tr::tr("Adds no step."));
        add_ = makeButton(Tr::tr("Add Step"), Tr::tr("Writes the step at the end of the lesson."), [this] { add(); });
        buttons->addButton(add_, QDialogButtonBox::AcceptRole);
        add_->setDefault(true);

        auto* fileRow = new QHBoxLayout;
        fileRow->addWidget(file_, 1);
        fileRow->addWidget(makeButton(Tr::tr("Choose…"), Tr::tr("Chooses a lesson to add to, or names a new one."),
                                      [this] { chooseFile(); }));
        auto* figureRow = new QHBoxLayout;
        figureRow->addWidget(makeNote(Tr::tr("A name in braces, such as {chunks}, becomes a live figure.")), 1);
        figureRow->addWidget(makeFigureButton());
        form_->addRow(Tr::tr("Step's title"), title_);
        form_->addRow(Tr::tr("Text"), text_);
        form_->addRow(QString(), figureRow);
        form_->addRow(Tr::tr("Point out"), section_);
        form_->addRow(Tr::tr("Lesson file"), fileRow);
        form_->addRow(Tr::tr("Lesson's title"), lessonTitle_);
        form_->addRow(QString(), outcome_);
        form_->addRow(problem_);
        form_->addRow(buttons);

        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        for (QLineEdit* field : {title_, file_, lessonTitle_})
            connect(field, &QLineEdit::textChanged, this, &StepDialog::showState);
        connect(text_, &QPlainTextEdit::textChanged, this, &StepDialog::showState);
        connect(&job_, &Job::busyChanged, this, &StepDialog::showState);
        connect(&job_, &Job::failed, this, [this](const Error& error) {
            setNote(*problem_, Tr::tr("No step was added. %1").arg(messageText(error.what())));
        });
        showState();
        title_->setFocus();
    }

private:
    void describeFields() {
        const auto describe = [](QWidget& field, const char* name, const QString& label, const QString& tip) {
            field.setObjectName(name);
            describeControl(field, label, tip);
        };
        describe(*title_, "step-title", Tr::tr("Step's title"), Tr::tr("A few words above the step's text."));
        describe(*text_, "step-text", Tr::tr("Text"), Tr::tr("Says what to look at."));
        describe(*section_, "step-section", Tr::tr("Point out"),
                 Tr::tr("A section of a side panel that the step brings into sight, in a presentation too."));
        describe(*file_, "step-file", Tr::tr("Lesson file"), Tr::tr("A lesson to add to, or the name of a new one."));
        describe(*lessonTitle_, "step-lesson-title", Tr::tr("Lesson's title"), Tr::tr("The title of a new lesson."));
        text_->setTabChangesFocus(true);
        text_->setFixedHeight(dp(96));
        file_->setText(draft_->file);
        lessonTitle_->setText(draft_->title);
        problem_->setObjectName("step-problem");
        problem_->setForegroundRole(QPalette::BrightText);
        problem_->hide();
        section_->addItem(Tr::tr("No panel"));
        for (const Side side : {Side::Left, Side::Right})
            for (const Section* section : shell_.panels().side(side).sections())
                if (section->isWanted() && section->isInView())
                    section_->addItem(section->title(), section->objectName());
    }

    QPushButton* makeFigureButton() {
        auto* menu = new QMenu(this);
        for (const auto& [label, figure] : {std::pair{Tr::tr("The number of chunks"), "{chunks:chunk}"},
                                            {Tr::tr("The size"), "{size}"},
                                            {Tr::tr("The overlap"), "{overlap}"},
                                            {Tr::tr("The text's tokens"), "{tokens:token}"},
                                            {Tr::tr("Chunks cut mid-sentence"), "{mid-sentence:chunk}"},
                                            {Tr::tr("The room for retrieved text"), "{available:token}"},
                                            {Tr::tr("The questions' recall"), "{recall}"}})
            addMenuEntry(*menu, label, figure, [this, figure = figure] {
                text_->insertPlainText(figure);
                text_->setFocus();
            });
        QPushButton* button = makeButton(Tr::tr("Insert Figure"), Tr::tr("The manual lists more figures."), [] {});
        button->setMenu(menu);
        return button;
    }

    void chooseFile() {
        auto* dialog = new QFileDialog(this, Tr::tr("Choose a Lesson"), file_->text(), Tr::tr("Lessons (*.json)"));
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setAcceptMode(QFileDialog::AcceptSave);
        dialog->setOption(QFileDialog::DontConfirmOverwrite);
        dialog->setLabelText(QFileDialog::Accept, Tr::tr("Choose"));
        dialog->setDefaultSuffix("json");
        connect(dialog, &QFileDialog::fileSelected, file_, &QLineEdit::setText);
        dialog->open();
    }

    void showState() {
        const bool exists = QFileInfo::exists(file_->text());
        form_->setRowVisible(lessonTitle_, !exists);
        outcome_->setText((exists ? Tr::tr("The step goes at the end of this lesson. %1")
                                  : Tr::tr("The step starts a new lesson. %1"))
                              .arg(remarks_));
        const QStringList needed{title_->text(), text_->toPlainText(), file_->text(), lessonTitle_->text()};
        add_->setEnabled(!job_.busy() &&
                         std::ranges::none_of(needed, [](const QString& text) { return text.trimmed().isEmpty(); }));
    }

    void add() {
        const Draft draft{file_->text(), lessonTitle_->text().trimmed()};
        job_.start([this, draft, view = view_, title = title_->text().trimmed(), text = text_->toPlainText().trimmed(),
                    section = section_->currentData().toString()](const Work& work) -> Job::Finish {
            LessonStep step = view(work);
            step.title = title.toStdString();
            step.text = text.toStdString();
            step.section = section.toStdString();
            return [this, draft, count = appendStep(toPath(draft.file), draft.title.toStdString(), std::move(step))] {
                *draft_ = draft;
                shell_.say(Tr::tr("Added step %1 to %2. Learn > Open Lesson plays it.")
                               .arg(number(count), QFileInfo(draft.file).fileName()));
                accept();
            };
        });
    }

    Shell& shell_;
    std::shared_ptr<Draft> draft_;
    std::function<LessonStep(const Work&)> view_;
    QString remarks_ = remarksOn(shell_.session());
    QFormLayout* form_ = new QFormLayout(this);
    QLineEdit* title_ = new QLineEdit;
    QPlainTextEdit* text_ = new QPlainTextEdit;
    QComboBox* section_ = makeComboBox();
    QLineEdit* file_ = new QLineEdit;
    QLineEdit* lessonTitle_ = new QLineEdit;
    QLabel* outcome_ = makeNote();
    QLabel* problem_ = makeNote();
    QPushButton* add_ = nullptr;
    Job job_;
};

} // namespace

void installStepDialog(Shell& shell) {
    Session& session = shell.session();
    QAction* action = shell.menus().add(
        Menu::Learn, 210, Tr::tr("&Add This View as a Step…"),
        Tr::tr("Adds the document, the recipe and the view to a lesson of your own."), {},
        [&shell, &session, draft = std::make_shared<Draft>()] {
            if (draft->file.isEmpty()) {
                const QString document = pathText(session.source()->path);
                draft->file =
                    (document.isEmpty() ? QDir::home() : QFileInfo(document).absoluteDir()).filePath("lesson.json");
            }
            (new StepDialog(shell, draft))->open();
        });
    action->setEnabled(false);
    QObject::connect(&session, &Session::resultChanged, action,
                     [&session, action] { action->setEnabled(session.hasChunks()); });
}

} // namespace chunkscope::ui
