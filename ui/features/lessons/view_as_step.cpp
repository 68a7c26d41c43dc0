#include "ui/features/lessons/view_as_step.h"

#include "core/base/utf8.h"
#include "core/corpus/project/project_json.h"
#include "core/lessons/bundled.h"
#include "core/review/masked_values.h"
#include "ui/session/corpus.h"
#include "ui/session/open_project.h"
#include "ui/session/question_list.h"
#include "ui/session/session.h"
#include "ui/session/tuning.h"
#include "ui/shell/shell.h"
#include "ui/widgets/chunks/chunk_table.h"
#include "ui/widgets/text/text_view.h"

namespace chunkscope::ui {

namespace {

constexpr std::size_t shortestQuoteBytes = 24;
constexpr std::size_t longestQuoteBytes = 4096;

/// Words from an offset on, and enough of them that they occur nowhere earlier. Empty at the start of the text.
std::string quoteAt(std::string_view text, std::size_t offset) {
    const std::size_t start = text.find_first_not_of(" \t\r\n", offset);
    if (offset == 0 || start == std::string_view::npos)
        return {};
    for (std::size_t length = shortestQuoteBytes;; length *= 2) {
        const std::size_t wordEnd = std::min(text.find_first_of(" \n", start + length), start + 2 * length);
        const std::string_view quote = text.substr(start, codePointStart(text, std::min(wordEnd, text.size())) - start);
        if (text.find(quote) == start || length >= longestQuoteBytes)
            return std::string(quote);
    }
}

/// The first text that only the selected chunk has, or the top of the view if the user has scrolled away from that.
std::size_t offsetInSight(Shell& shell) {
    const Session& session = shell.session();
    const auto selected = session.selected();
    if (!selected)
        return session.place();
    const std::vector<Chunk>& chunks = session.result().chunks();
    const std::size_t own = std::max(chunks[*selected].span.start, *selected > 0 ? chunks[*selected - 1].span.end : 0);
    const TextView* text = shell.views().current().text;
    if (text != nullptr && text->document().get() == &session.result().document())
        return text->visibleSpan().contains(own) ? own : session.place();
    return std::max(own, session.place());
}

LessonDocument documentOf(const std::shared_ptr<const Source>& source) {
    if (!source->path.empty())
        return {.path = std::filesystem::absolute(source->path).lexically_normal()};
    if (isBundledSample(*source))
        return {.source = source};
    // Under its own name, the editor would take it for the text that the user is typing.
    const std::string name = "text" + std::filesystem::path(source->name).extension().string();
    return {.source = std::make_shared<Source>(Source{name, source->bytes})};
}

/// A lesson has one document at a time, which goes by its file's name.
std::vector<Question> questionsOn(const Session& session, const std::string& name) {
    std::vector<Question> questions;
    const std::string id = session.corpus().docId();
    for (const Question& question : session.questions().all())
        if (question.mayQuote(id))
            questions.emplace_back(question).renameDocument(id, name);
    return questions;
}

void maskPersonalData(LessonStep& step, const Result& result) {
    if (!result.recipe.clean.rules.has(Rule::Pii))
        return;
    const MaskedValues values(result);
    const auto mask = [&](std::string_view text) { return values.mask(text, result.recipe.clean); };
    step.query = mask(step.query);
    for (Question& question : step.questions) {
        question.forEachText([&](std::string& text) { text = mask(text); });
        question.otherFields = maskJson(question.otherFields, mask);
    }
}

} // namespace

std::function<LessonStep(const Work&)> viewAsStep(Shell& shell) {
    const Session& session = shell.session();
    const Result& result = session.result();
    LessonStep step{.document = documentOf(result.source),
                    .recipe = result.recipe,
                    .view = std::string(shell.views().current().id.name),
                    .budget = session.tuning().retrieval().budget};
    // The result's recipe is the one after the overrides.
    step.recipe.overrides.clear();
    step.questions = questionsOn(session, step.document.source ? step.document.source->name : result.source->name);
    if (step.questions.empty())
        step.budget = 0;
    if (QWidget* table = shell.panels().tables().currentWidget(); table->isVisible() && table != &shell.chunkTable())
        step.table = shell.panels().nameOf(table).toStdString();
    if (step.table == "Query")
        step.query = session.tuning().query().trimmed().toStdString();
    if (shell.views().current().id == compareView)
        for (const auto& side : {session.project().pinned().a, session.project().pinned().c})
            if (side)
                step.compare.push_back(*side);

    return [step, result, offset = offsetInSight(shell)](const Work&) {
        LessonStep made = step;
        made.show = quoteAt(result.text(), offset);
        maskPersonalData(made, result);
        return made;
    };
}

} // namespace chunkscope::ui
