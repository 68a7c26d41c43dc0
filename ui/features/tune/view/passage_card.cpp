#include "ui/features/tune/view/passage_card.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "ui/session/base/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QRegularExpression>

namespace chunkscope::ui {

namespace {

constexpr std::size_t bytesAround = 50;
constexpr std::size_t mostMarkedCharacters = 480;

/// As rich text that shows it literally, and in which a long word can wrap.
QString literal(std::string_view text) {
    static const QRegularExpression longRun("(\\S{22})(?=\\S)");
    return qs(text).replace(longRun, "\\1\u200B").toHtmlEscaped();
}

QString passageHtml(std::string_view text, Span marked, Span within) {
    std::size_t start = std::max(std::min(within.start, marked.start),
                                 codePointStart(text, marked.start - std::min(marked.start, bytesAround)));
    std::size_t end = std::min(std::max(within.end, marked.end),
                               codePointStart(text, std::min(text.size(), marked.end + bytesAround)));
    // The words around it are whole ones, where the script has spaces.
    if (const std::size_t space = Span{start, marked.start}.of(text).find(' ');
        start > within.start && space != text.npos)
        start += space;
    if (const std::size_t space = Span{marked.end, end}.of(text).rfind(' '); end < within.end && space != text.npos)
        end = marked.end + space + 1;
    const QColor highlight = theme().dark ? QColor(0x5C4A12) : QColor(0xFCE9A0);
    return QString(
               "<span style='color:%1'>%2</span><span style='background:%3'>%4</span><span style='color:%1'>%5</span>")
        .arg(theme().muted.name(), (start > within.start ? "…" : "") + literal(Span{start, marked.start}.of(text)),
             highlight.name(), literal(excerpt(marked.of(text), mostMarkedCharacters)),
             literal(Span{marked.end, end}.of(text)) + (end < within.end ? "…" : ""));
}

} // namespace

PassageCard::PassageCard(const QString& caption, std::string_view text, Span marked, Span within)
    : buttons_(new QHBoxLayout) {
    auto* passage = new QLabel;
    passage->setObjectName("passage");
    passage->setTextFormat(Qt::RichText);
    passage->setText(passageHtml(text, marked, within));
    passage->setWordWrap(true);
    passage->setFont(scaled(font(), 0.92));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 6, 8, 6);
    column->setSpacing(3);
    for (QLabel* label : {makeNote(caption), passage}) {
        label->setMinimumWidth(1);
        column->addWidget(label);
    }
    buttons_->setSpacing(4);
    buttons_->addStretch();
    column->addLayout(buttons_);
}

void PassageCard::addButton(const QString& label, const QString& tip, const std::function<void()>& run) {
    QPushButton* button = makeButton(label, tip, run);
    button->setFont(scaled(font(), 0.88));
    button->setFixedWidth(button->fontMetrics().horizontalAdvance(label) + dp(16));
    buttons_->addWidget(button);
}

void PassageCard::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().border);
    painter.setBrush(theme().base);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), dp(5), dp(5));
}

} // namespace chunkscope::ui
