#include "ui/features/review/view/progress_meter.h"

#include "ui/features/review/review_wording.h"
#include "ui/session/base/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>

namespace chunkscope::ui {

namespace {

constexpr int barHeight = 7;

} // namespace

ProgressMeter::ProgressMeter(const QString& name) : words_(makeLabel()), bar_(new QWidget) {
    words_->setObjectName(name);
    words_->setWordWrap(true);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(dp(3));
    column->addWidget(words_);
    column->addWidget(bar_);
    bar_->setFixedHeight(dp(barHeight));
}

void ProgressMeter::present(const Tally& tally, const QString& wording) {
    tally_ = tally;
    const QString words = wording.arg(number(tally.judged()), chunksText(tally.chunks));
    words_->setText(tally.yours == tally.judged() ? words : Tr::tr("%1, %2 by you").arg(words, number(tally.yours)));
    setToolTip(plainTip(Tr::tr("%1 accepted, %2 flagged, %3 excluded and %4 to go. Stale verdicts do not count.")
                            .arg(number(tally.accepted), number(tally.flagged), number(tally.excluded),
                                 number(tally.chunks - tally.judged()))));
    update();
}

void ProgressMeter::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    QRect rest = bar_->geometry();
    painter.fillRect(rest, theme().track);
    for (const auto& [judgement, count] :
         {std::pair(Judgement::Accept, tally_.accepted), std::pair(Judgement::Flag, tally_.flagged),
          std::pair(Judgement::Exclude, tally_.excluded)}) {
        // Rounding up keeps one flag among thousands of chunks in sight.
        const int length =
            count == 0 ? 0 : qCeil(width() * static_cast<double>(count) / static_cast<double>(tally_.chunks));
        painter.fillRect(rest.left(), rest.top(), length, rest.height(), colorOf(judgement));
        rest.setLeft(rest.left() + length);
    }
}

} // namespace chunkscope::ui
