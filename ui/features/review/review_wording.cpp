#include "ui/features/review/review_wording.h"

#include "core/base/wording.h"
#include "ui/session/base/qt_text.h"
#include "ui/widgets/theme.h"

namespace chunkscope::ui {

namespace {

constexpr std::size_t shownOfNote = 400;

struct JudgementLook {
    QString mark;
    QColor color;
    QString word;
};

JudgementLook lookOf(Judgement judgement) {
    switch (judgement) {
    case Judgement::Accept:
        return {"✓", theme().accent, Tr::tr("accepted")};
    case Judgement::Flag:
        return {"⚑", theme().warning, Tr::tr("flagged")};
    case Judgement::Exclude:
        return {"✕", theme().danger, Tr::tr("excluded")};
    case Judgement::None:
        break;
    }
    return {"✎", theme().muted, Tr::tr("note")};
}

} // namespace

QString markOf(Judgement judgement) {
    return lookOf(judgement).mark;
}

QColor colorOf(Judgement judgement) {
    return lookOf(judgement).color;
}

QString labelOf(Judgement judgement) {
    return markOf(judgement) + ' ' + lookOf(judgement).word;
}

QString verdictLines(const Result& result, std::size_t chunk) {
    if (!result.review)
        return {};
    QStringList lines;
    for (const std::size_t index : result.review->on(chunk)) {
        const Verdict& verdict = result.review->review.verdicts[index];
        QString line = labelOf(verdict.judgement);
        if (!verdict.author.empty())
            line = Tr::tr("%1 by %2").arg(line, qs(verdict.author));
        if (result.review->verdicts[index].standing == Placement::Standing::Stale)
            line = Tr::tr("%1 (stale)").arg(line);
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
