#include "ui/features/tune/questions/question_intake.h"

#include "core/models/endpoint/server.h"
#include "core/models/models.h"
#include "core/retrieval/labelling/drafting.h"
#include "core/retrieval/labelling/suggestions.h"
#include "core/retrieval/questions/question_lists.h"
#include "ui/session/base/post.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/endpoint.h"
#include "ui/session/open_project.h"
#include "ui/session/question_list.h"
#include "ui/session/session.h"
#include "ui/session/tuning.h"
#include "ui/shell/endpoint_prompts.h"
#include "ui/shell/shell.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/theme.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSpinBox>

namespace chunkscope::ui {

namespace {

constexpr int usualDrafts = 40;
constexpr int mostDrafts = 1000;

/// A dialog that deletes itself. `accept` may throw an Error, which the dialog shows while it keeps what was typed.
void openQuestionDialog(Shell& shell, QFormLayout* form, const QString& title, const QString& button,
                        const std::function<void()>& accept) {
    auto* dialog = new QDialog(&shell);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setMinimumWidth(dp(520));
    dialog->setLayout(form);
    QLabel* trouble = makeNote();
    trouble->setObjectName("dialog-trouble");
    trouble->setForegroundRole(QPalette::BrightText);
    form->addRow(trouble);
    trouble->hide();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(makeButton(button, button,
                                  [=] {
                                      try {
                                          accept();
                                          dialog->accept();
                                      } catch (const Error& error) {
                                          setNote(*trouble, messageText(error.what()));
                                      }
                                  }),
                       QDialogButtonBox::AcceptRole);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    dialog->open();
}

} // namespace

QuestionIntake::QuestionIntake(Shell& shell)
    : QObject(&shell), shell_(shell),
      paste_(
          shell.menus().add(Menu::File, 600, Tr::tr("P&aste Questions…"),
                            Tr::tr("Adds questions from a search log or an FAQ, and suggests the evidence for each."),
                            {}, [this] { askForPaste(); })),
      import_(shell.menus().add(
          Menu::File, 602, Tr::tr("I&mport Questions…"),
          Tr::tr("Adds the questions of a text, CSV or JSON Lines file."), {},
          [this] {
              chooseFileToOpen(
                  shell_, Tr::tr("Import Questions"), Tr::tr("Questions (*.jsonl *.txt *.csv *.tsv);;All files (*)"),
                  [this](const auto& file) { shell_.attempt(topicOf(*this), [&] { add(loadQuestionList(file)); }); });
          })),
      draft_(shell.menus().add(Menu::File, 604, Tr::tr("Draft Questions &by Chat…"),
                               Tr::tr("Has a chat model write questions about passages of the documents."), {},
                               [this] { askForDrafts(); })) {
    Session& session = shell.session();
    shell.showProgressOf(suggesting_, Tr::tr("Suggesting evidence"));
    shell.showProgressOf(drafting_, Tr::tr("Drafting questions"));
    shell.showFailuresOf(suggesting_);
    shell.showFailuresOf(drafting_);
    connect(&suggesting_, &Job::failed, &session.endpoint(), &Endpoint::takeFailure);
    connect(&suggesting_, &Job::busyChanged, this, &QuestionIntake::suggestingChanged);
    connect(&session.tuning(), &Tuning::inputsChanged, this, [this] {
        if (awaitsDocuments_)
            suggest();
    });
    connect(&session.project(), &OpenProject::replaced, this, [this] {
        awaitsDocuments_ = false;
        suggesting_.cancel();
        drafting_.cancel();
    });
}

void QuestionIntake::askForPaste() {
    Session& session = shell_.session();
    auto* text = new QPlainTextEdit;
    text->setObjectName("pasted-questions");
    text->setPlaceholderText(Tr::tr("How much is the deposit for a saw?\nCan a guest borrow a drill?"));
    text->setTabChangesFocus(true);
    describeControl(*text, Tr::tr("Questions"),
                    Tr::tr("One question to a line. Columns from a spreadsheet and JSON Lines work too."));
    auto* form = new QFormLayout;
    form->addRow(makeLabel(Tr::tr("Paste what people really ask, one question to a line.")));
    form->addRow(text);
    form->addRow(makeNote(Tr::tr("Three passages are suggested for each, by %1, and you confirm one with a key. The "
                                 "more questions there are, the surer the advice.")
                              .arg(qs(describeSuggester(session.recipe(), *session.models())))));
    openQuestionDialog(shell_, form, Tr::tr("Paste Questions"), Tr::tr("Add Questions"),
                       [this, text] { add(parseQuestionList(text->toPlainText().toStdString())); });
    text->setFocus();
}

void QuestionIntake::add(std::vector<Question> questions) {
    QuestionList& list = shell_.session().questions();
    std::vector<Question> all = list.all();
    const std::size_t offered = questions.size();
    for (Question& question : questions)
        if (std::ranges::none_of(all, [&](const Question& known) {
                return known == question || (needsEvidence(question) && known.question == question.question);
            }))
            all.push_back(std::move(question));
    const std::size_t added = all.size() - list.all().size();
    const bool bare = std::any_of(all.end() - static_cast<std::ptrdiff_t>(added), all.end(), needsEvidence);
    shell_.say(added < offered ? Tr::tr("Added %Ln question(s), and skipped %1 that the list had.", nullptr,
                                        static_cast<int>(added))
                                     .arg(number(offered - added))
                               : Tr::tr("Added %Ln question(s).", nullptr, static_cast<int>(added)));
    list.change(Tr::tr("import of questions"), std::move(all));
    if (bare) {
        emit unconfirmedAdded();
        suggest();
    }
}

void QuestionIntake::suggest() {
    Session& session = shell_.session();
    const Tuning& tuning = session.tuning();
    awaitsDocuments_ = tuning.gathering() || !session.hasChunks();
    emit suggestingChanged();
    if (awaitsDocuments_)
        return;
    suggesting_.start([this, &list = session.questions(), questions = session.questions().all(),
                       documents = tuning.tunables(), recipe = session.project().sharedRecipe(),
                       models = session.models(), scorer = tuning.scorer()](const Work& work) -> Job::Finish {
        // Each suggestion arrives by itself, so that a person can start confirming at once.
        suggestEvidence(questions, documents, recipe, *models, scorer, work,
                        [&](std::size_t, const Question& suggested) {
                            post(*this, [&list, suggested, stop = work.stop] {
                                std::vector<Question> all = list.all();
                                const auto waiting = std::ranges::find_if(all, [&](const Question& each) {
                                    return needsEvidence(each) && each.question == suggested.question;
                                });
                                if (waiting != all.end() && !stop.stop_requested()) {
                                    *waiting = suggested;
                                    list.reset(std::move(all));
                                }
                            });
                        });
        return [] {};
    });
}

void QuestionIntake::askForDrafts() {
    const std::string& known = shell_.session().recipe().retrieval.endpoint;
    auto* address = new QLineEdit(known.empty() ? usualEndpointAddress : qs(known));
    auto* model = new QLineEdit;
    QSpinBox* count = makeSpinBox(1, mostDrafts);
    address->setObjectName("chat-address");
    model->setObjectName("chat-model");
    count->setObjectName("draft-count");
    model->setPlaceholderText(Tr::tr("Its name at the server, such as llama3.2"));
    count->setValue(usualDrafts);
    describeControl(*address, Tr::tr("Endpoint"), Tr::tr("An OpenAI-compatible server, such as Ollama or llama.cpp."));
    describeControl(*model, Tr::tr("Chat model"), Tr::tr("It may stay empty for a server that has only one."));
    describeControl(*count, Tr::tr("Questions"), Tr::tr("How many to draft."));
    QLabel* consent = makeLabel();
    consent->setObjectName("draft-consent");
    consent->setWordWrap(true);
    const auto sayWhereTextGoes = [address, consent] {
        try {
            consent->setText(sendingQuestion(Tr::tr("Send passages of the cleaned text, with their headings, to %1?"),
                                             Server(address->text().trimmed().toStdString()), "chat/completions"));
        } catch (const Error& error) {
            consent->setText(messageText(error.cause()));
        }
    };
    connect(address, &QLineEdit::textChanged, consent, sayWhereTextGoes);
    sayWhereTextGoes();
    auto* form = new QFormLayout;
    form->addRow(makeNote(
        Tr::tr("A chat model writes a question about each of some passages from all over the documents. Drafts count "
               "as model-labelled until you confirm them, and real users' questions are better.")));
    form->addRow(Tr::tr("Endpoint"), address);
    form->addRow(Tr::tr("Chat model"), model);
    form->addRow(Tr::tr("Questions"), count);
    form->addRow(consent);
    openQuestionDialog(shell_, form, Tr::tr("Draft Questions"), Tr::tr("Send and Draft"), [=, this] {
        draft(address->text().trimmed().toStdString(), model->text().trimmed().toStdString(),
              static_cast<std::size_t>(count->value()));
    });
}

void QuestionIntake::draft(const std::string& address, const std::string& model, std::size_t count) {
    Session& session = shell_.session();
    static_cast<void>(Server(address));
    if (session.tuning().gathering() || !session.hasChunks())
        throw makeError(ErrorCode::Option, Tr::tr("The documents have not all been read yet."),
                        Tr::tr("Try again in a moment."));
    drafting_.start([this, &list = session.questions(), collection = session.tuning().collection(),
                     existing = session.questions().all(), address, model, count](const Work& work) -> Job::Finish {
        // The user has agreed to this one run, and to no embeddings at that address.
        const Models agreed(Consent{.endpoints = {address}});
        const Drafts drafts = draftQuestions(collection, count, *agreed.chat(address, model), existing, work,
                                             [&](const Question& drafted) {
                                                 post(*this, [&list, drafted, stop = work.stop] {
                                                     std::vector<Question> all = list.all();
                                                     all.push_back(drafted);
                                                     if (!stop.stop_requested())
                                                         list.change(Tr::tr("drafted question"), std::move(all));
                                                 });
                                             });
        return [this, summary = qs(summarize(drafts))] {
            shell_.notify({.text = summary, .topic = topicOf(drafting_), .about = Notice::About::Project});
        };
    });
    emit unconfirmedAdded();
}

} // namespace chunkscope::ui
