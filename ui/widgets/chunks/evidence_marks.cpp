#include "ui/widgets/chunks/evidence_marks.h"

#include "ui/session/base/qt_text.h"

namespace chunkscope::ui {

std::shared_ptr<const Document> documentOf(const Result& result) {
    return {result.cleaned, &result.document()};
}

std::vector<MarkLayer::Mark> evidenceMarks(const Evaluation& evaluation, const std::vector<Question>& questions,
                                           std::size_t document) {
    std::vector<MarkLayer::Mark> marks;
    for (std::size_t i = 0; i < questions.size(); ++i) {
        const std::vector<EvidencePlace>& passages = (*evaluation.evidence)[i];
        const QString what = questions[i].question.empty() ? Tr::tr("A pinned passage.")
                                                           : Tr::tr("Answers: %1").arg(qs(questions[i].question));
        for (std::size_t j = 0; j < passages.size(); ++j) {
            const bool whole = evaluation.questions[i].isWhole[j];
            if (passages[j].document == document && !passages[j].span.empty())
                marks.push_back(
                    {passages[j].span, whole ? MarkLayer::Look::Whole : MarkLayer::Look::Cut,
                     what + '\n' +
                         (whole ? Tr::tr("It lies whole in one chunk.") : Tr::tr("No chunk holds all of it."))});
        }
    }
    return marks;
}

} // namespace chunkscope::ui
