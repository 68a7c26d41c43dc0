#include "ui/features/tokens/token_wording.h"

#include "core/base/utf8.h"
#include "core/text/character_name.h"
#include "ui/session/base/qt_text.h"

namespace chunkscope::ui {

namespace {

/// Of a token's bytes.
constexpr std::size_t bytesShown = 24;

Span shownPart(Span token) {
    return {token.start, std::min(token.end, token.start + bytesShown)};
}

} // namespace

QString spelling(std::string_view text, Span token) {
    const Span span = shownPart(token);
    QString spelled;
    for (std::size_t at = span.start; at < span.end;) {
        const auto [point, size] = isContinuation(text[at]) ? Decoded{0, 0} : decodeAt(text, at);
        if (size == 0 || at + size > token.end) {
            spelled += QString::asprintf("\\x%02X", static_cast<unsigned char>(text[at++]));
            continue;
        }
        const bool unseen = point != ' ' && (isSpace(point) || isInvisible(point));
        spelled += point == '\n'   ? "\\n"
                   : point == '\r' ? "\\r"
                   : point == '\t' ? "\\t"
                   : unseen        ? QString::asprintf("\\u%04X", static_cast<unsigned>(point))
                                   : qs(text.substr(at, size));
        at += size;
    }
    return span == token ? spelled : spelled + "…";
}

QString describeToken(std::string_view text, const Token& token) {
    const Span shown = shownPart(token.span);
    // No-break spaces keep the bytes on one line of a tooltip.
    const QString hex = QByteArrayView(shown.of(text)).toByteArray().toHex(' ').toUpper();
    const QString bytes = Tr::tr("bytes %1").arg(hex).replace(' ', QChar::Nbsp) + (shown == token.span ? "" : " …");
    return Tr::tr("Id %1 · “%2” · %3").arg(QString::number(token.id), spelling(text, token.span), bytes);
}

QString ratioText(std::size_t count, std::size_t per) {
    return per == 0 ? "–" : QString::number(static_cast<double>(count) / static_cast<double>(per), 'f', 2);
}

QString tokenizerLabel(const std::string& name) {
    return qs(name).section('/', name.starts_with("hf:") ? -1 : -2);
}

} // namespace chunkscope::ui
