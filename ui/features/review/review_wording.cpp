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

std::vector<VerdictCommand> verdictCommands() {
    return {{ActionId::Accept, Judgement::Accept, Tr::tr("&Accept"),
             Tr::tr("Accepts the selected chunks, and goes to the next."), Qt::Key_A},
            {ActionId::Flag, Judgement::Flag, Tr::tr("&Flag"),
             Tr::tr("Flags the selected chunks, and lets you say why."), Qt::Key_F},
            {ActionId::Exclude, Judgement::Exclude, Tr::tr("E&xclude"),
             Tr::tr("Leaves the selected chunks out of exports, and goes to the next."), Qt::Key_X}};
}

QString markOf(Judgement judgement) {
    return lookOf(judgement).mark;
}

QColor colorOf(Judgement judgement) {
    return lookOf(judgement).color;
}

QString wordOf(Judgement judgement) {
    return lookOf(judgement).word;
}

QString labelOf(Judgement judgement) {
    return markOf(judgement) + ' ' + wordOf(judgement);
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
