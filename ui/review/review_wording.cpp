#include "ui/review/review_wording.h"

#include "core/base/wording.h"
#include "ui/state/qt_text.h"
#include "ui/views/theme.h"

namespace chunkscope::ui {

namespace {

constexpr std::size_t shownOfNote = 400;

} // namespace

QString markOf(Judgement judgement) {
    return std::array{"✎", "✓", "⚑", "✕"}[static_cast<std::size_t>(judgement)];
}

QColor colorOf(Judgement judgement) {
    const Theme& colors = theme();
    return std::array{colors.muted, colors.accent, colors.warning, colors.danger}[static_cast<std::size_t>(judgement)];
}

QString labelOf(Judgement judgement) {
    return markOf(judgement) + ' ' +
           std::array{"note", "accepted", "flagged", "excluded"}[static_cast<std::size_t>(judgement)];
}

QString verdictLines(const Result& result, std::size_t chunk) {
    if (!result.review)
        return {};
    QStringList lines;
    for (const std::size_t index : result.review->on(chunk)) {
        const Verdict& verdict = result.review->review.verdicts[index];
        QString line = labelOf(verdict.judgement);
        if (!verdict.author.empty())
            line += " by " + qs(verdict.author);
        if (result.review->verdicts[index].standing == Placement::Standing::Stale)
            line += " (stale)";
        if (!verdict.note.empty())
            line += ": " + qs(excerpt(verdict.note, shownOfNote));
        lines << line;
    }
    return lines.join('\n');
}

bool hasStaleVerdict(const Result& result, std::size_t chunk) {
    return result.review && std::ranges::any_of(result.review->on(chunk), [&](std::size_t index) {
               return result.review->verdicts[index].standing == Placement::Standing::Stale;
           });
}

} // namespace chunkscope::ui
