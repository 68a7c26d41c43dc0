#include "ui/features/tune/view/question_panel.h"

#include "core/base/wording.h"
#include "core/retrieval/labelling/labels.h"
#include "ui/features/tune/questions/question_intake.h"
#include "ui/features/tune/view/miss_table.h"
#include "ui/features/tune/view/passage_card.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/open_project.h"
#include "ui/session/question_list.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

constexpr std::size_t hitsShown = 3;
constexpr std::size_t remediesShown = 4;
constexpr std::size_t charactersOfWording = 400;

} // namespace

QuestionPanel::QuestionPanel(Shell& shell, MissTable& table, QuestionIntake& intake)
    : QObject(&shell), shell_(shell), tuning_(shell.session().tuning()), table_(table), intake_(intake),
      section_(shell.panels().addSection(Side::Right, 345, "The question", Tr::tr("The question"), {tuneView})) {
    shell.showProgressOf(trying_, Tr::tr("Trying changes"));
    connect(&intake, &QuestionIntake::suggestingChanged, this, &QuestionPanel::present);
    connect(&trying_, &Job::failed, this, [this](const Error& error) {
        remedyTrouble_ = messageText(error.cause());
        present();
    });
}

const Question* QuestionPanel::question() const {
    const auto index = table_.currentQuestion();
    return index ? &shell_.session().questions().all().at(*index) : nullptr;
}

void QuestionPanel::edit(const QString& label, const std::function<void(Question&)>& change) {
    QuestionList& list = shell_.session().questions();
    std::vector<Question> all = list.all();
    change(all.at(table_.currentQuestion().value()));
    list.change(label, std::move(all));
    table_.takeFocus();
}

void QuestionPanel::confirm(std::size_t candidate) {
    edit(Tr::tr("confirmation"), [&](Question& edited) { confirmCandidate(edited, candidate); });
    table_.goToNextUnconfirmed();
}

bool QuestionPanel::handleKey(int key) {
    const Question* shown = question();
    if (shown == nullptr || shown->confirmed || shown->unanswerable)
        return false;
    const std::size_t passages = std::max(shown->candidates.size(), std::size_t{shown->evidence.empty() ? 0U : 1U});
    const int digit = key == Qt::Key_Return || key == Qt::Key_Enter ? 0 : key - Qt::Key_1;
    if (digit >= 0 && std::cmp_less(digit, passages)) {
        confirm(static_cast<std::size_t>(digit));
    } else if (key == Qt::Key_N) {
        edit(Tr::tr("“no answer”"), markUnanswerable);
        table_.goToNextUnconfirmed();
    } else if (key == Qt::Key_R && !shown->candidates.empty()) {
        edit(Tr::tr("rejection"), [](Question& edited) { rejectCandidate(edited, 0); });
    } else if ((key == Qt::Key_B || key == Qt::Key_A) && !shown->candidates.empty()) {
        edit(Tr::tr("widening"), [&](Question& edited) {
            if (!widenCandidate(edited, 0, key == Qt::Key_B ? Widen::Before : Widen::After, tuning_.collection()))
                shell_.say(Tr::tr("There is no further sentence on that side."));
        });
    } else {
        return false;
    }
    return true;
}

void QuestionPanel::addHeading(const QString& text) {
    QLabel* heading = makeNote(text);
    heading->setFont(scaled(heading->font(), 1, true));
    column_->addSpacing(dp(4));
    column_->addWidget(heading);
}

void QuestionPanel::present() {
    if (!table_.isVisible()) {
        trying_.cancel();
        tried_.reset();
        return;
    }
    if (body_ != nullptr) {
        // One of its buttons may be what has led here.
        body_->hide();
        body_->setParent(nullptr);
        body_->deleteLater();
    }
    body_ = new QWidget;
    column_ = new QVBoxLayout(body_);
    column_->setContentsMargins({});
    column_->setSpacing(5);
    if (const Question* shown = question(); shown == nullptr) {
        column_->addWidget(makeNote(
            Tr::tr("Select a question to see its evidence, what was retrieved instead, and what would find it.")));
    } else {
        QLabel* wording = makeLabel(shown->question.empty() ? Tr::tr("A fact that should stay whole")
                                                            : qs(excerpt(shown->question, charactersOfWording)));
        wording->setObjectName("selected-question");
        wording->setWordWrap(true);
        wording->setMinimumWidth(1);
        wording->setFont(scaled(wording->font(), 1, true));
        column_->addWidget(wording);
        if (shown->unanswerable)
            column_->addWidget(makeNote(Tr::tr("You said that the documents do not answer it, so it is in no score.")));
        else if (!shown->confirmed)
            addCandidates(*shown);
        else
            addEvidence(*table_.currentQuestion());
    }
    section_.add(body_);
}

void QuestionPanel::addCandidates(const Question& question) {
    const Collection collection = tuning_.collection();
    const auto press = [this](int key) { return [this, key] { handleKey(key); }; };
    std::vector<Candidate> candidates = question.candidates;
    if (candidates.empty() && !question.evidence.empty())
        candidates.push_back({question.docId, {}, joined(question.evidence, " ")});
    if (!candidates.empty())
        addHeading(candidates.size() == 1 ? Tr::tr("Does this passage answer it?")
                                          : Tr::tr("Which passage answers it?"));
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        const EvidencePlace place = question.candidates.empty() ? EvidencePlace() : placeOf(candidates[i], collection);
        const std::string_view text =
            place.span.empty() ? candidates[i].text : collection[place.document].result.text();
        auto* card = new PassageCard(QString("%1 · %2").arg(i + 1).arg(qs(candidates[i].docId)), text,
                                     place.span.empty() ? Span{0, text.size()} : place.span, {0, text.size()});
        if (i == 0 && !question.candidates.empty()) {
            card->addButton(Tr::tr("+ Before"), Tr::tr("Takes in the sentence before it (B)."), press(Qt::Key_B));
            card->addButton(Tr::tr("+ After"), Tr::tr("Takes in the sentence after it (A)."), press(Qt::Key_A));
            card->addButton(Tr::tr("No"), Tr::tr("Rejects this passage (R)."), press(Qt::Key_R));
        }
        card->addButton(Tr::tr("Yes (%1)").arg(i + 1),
                        Tr::tr("Confirms this passage, and goes on to the next question."), [this, i] { confirm(i); });
        column_->addWidget(card);
    }
    if (candidates.empty() && intake_.isSuggesting()) {
        column_->addWidget(makeNote(Tr::tr("Looking for passages that answer it…")));
    } else if (candidates.empty()) {
        column_->addWidget(makeNote(Tr::tr("It has no evidence yet. You can also select the answer in the Chunks view, "
                                           "and add it to the question there.")));
        column_->addWidget(makeButton(Tr::tr("Suggest Passages"),
                                      Tr::tr("Looks for the evidence of every question that has none."),
                                      [this] { intake_.suggest(); }));
    }
    column_->addWidget(makeButton(Tr::tr("There Is No Answer (N)"),
                                  Tr::tr("The question stays listed, and is in no score."), press(Qt::Key_N)));
}

void QuestionPanel::addEvidence(std::size_t index) {
    const Tuning::Scored& scored = tuning_.scored();
    if (index >= scored.questions.size() || scored.questions[index] != *question())
        return;
    const Diagnosis* diagnosis = index < scored.diagnoses.size() ? &scored.diagnoses[index] : nullptr;
    const QuestionScore& score = scored.evaluation.questions[index];
    const std::vector<EvidencePlace>& places = (*scored.evaluation.evidence)[index];
    addHeading(score.rank ? Tr::tr("Its evidence, at rank %1").arg(number(*score.rank)) : Tr::tr("Its evidence"));
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (places[i].state != EvidencePlace::State::Found)
            column_->addWidget(makeNote(messageText(explain(places[i], *question(), i))));
        if (places[i].span.empty())
            continue;
        const Member& member = scored.collection[places[i].document];
        auto* card = new PassageCard(places[i].answer == 0 ? qs(member.docId)
                                                           : Tr::tr("Another answer, in %1").arg(qs(member.docId)),
                                     member.result.text(), places[i].span, {0, member.result.text().size()});
        card->addButton(Tr::tr("Show"), Tr::tr("Shows the passage among its chunks."),
                        [this, member, span = places[i].span] {
                            shell_.views().showView(chunksView);
                            tuning_.visit(member, span);
                        });
        column_->addWidget(card);
    }
    if (diagnosis == nullptr)
        return;
    QLabel* ranks = makeNote(qs(diagnosis->ranks));
    ranks->setObjectName("ranks");
    column_->addWidget(ranks);
    if (score.isMissed())
        addRemedies(*question());
    addHitsInstead(index);
}

void QuestionPanel::addRemedies(const Question& question) {
    Session& session = shell_.session();
    const Tried now{question, session.project().sharedRecipe(), tuning_.retrieval().budget,
                    tuning_.scored().collection.size()};
    if (tried_ != now && !tuning_.scored().evaluation.isEstimate()) {
        tried_ = now;
        remedies_.reset();
        remedyTrouble_.clear();
        trying_.start([this, now, documents = tuning_.tunables(), models = session.models(),
                       scorer = tuning_.scorer()](const Work& work) -> Job::Finish {
            return
                [this, found = findRemedies(documents, now.recipe, *models, now.budget, now.question, scorer, work)] {
                    remedies_ = found;
                    present();
                };
        });
    }
    addHeading(Tr::tr("What would find it"));
    if (tried_ != now || !remedies_ || remedies_->empty()) {
        column_->addWidget(makeNote(!remedyTrouble_.isEmpty() ? remedyTrouble_
                                    : tried_ == now && remedies_
                                        ? Tr::tr("None of the changes that were tried finds it.")
                                        : Tr::tr("Trying changes to the recipe…")));
        return;
    }
    for (const Remedy& remedy : std::span(*remedies_).first(std::min(remedies_->size(), remediesShown))) {
        QLabel* label = makeLabel(Tr::tr("%1 (rank %2)").arg(qs(remedy.label), number(remedy.rank)));
        label->setWordWrap(true);
        QPushButton* button =
            makeButton(Tr::tr("Try"), Tr::tr("Makes this change. It may cost other questions, so watch the recall."),
                       [this, remedy] {
                           shell_.session().change(Tr::tr("change for one question"), [&](Recipe& recipe) {
                               recipe.read = std::exchange(recipe, remedy.recipe).read;
                           });
                           if (remedy.budget > 0)
                               tuning_.setBudget(remedy.budget);
                       });
        button->setFixedWidth(dp(48));
        auto* row = new QHBoxLayout;
        row->addWidget(label, 1);
        row->addWidget(button);
        column_->addLayout(row);
    }
}

void QuestionPanel::addHitsInstead(std::size_t index) {
    const Tuning::Scored& scored = tuning_.scored();
    const Diagnosis& diagnosis = scored.diagnoses[index];
    if (!diagnosis.instead.empty())
        addHeading(scored.evaluation.questions[index].isMissed() ? Tr::tr("Retrieved instead")
                                                                 : Tr::tr("Also retrieved"));
    for (const std::size_t number : std::span(diagnosis.instead).first(std::min(diagnosis.instead.size(), hitsShown))) {
        const Hit& hit = diagnosis.hits[number];
        const Member& member = scored.collection[hit.document];
        const Span chunk = member.result.chunks()[hit.chunk].span;
        const Span likely = likelyAnswerIn(member, chunk, scored.questions[index].question);
        auto* card = new PassageCard(
            Tr::tr("%1 · %2 · chunk %3").arg(hit.rank).arg(qs(member.docId), QString::number(hit.chunk)),
            member.result.text(), likely, chunk);
        card->addButton(Tr::tr("This Answers It Too"),
                        Tr::tr("Adds the highlighted words as one more answer. Retrieving any one answer is enough."),
                        [this, member, likely] {
                            edit(Tr::tr("further answer"),
                                 [&](Question& edited) { addAnswer(edited, member, likely); });
                        });
        column_->addWidget(card);
    }
}

} // namespace chunkscope::ui
