#include "ui/views/chunk_wording.h"

#include "core/base/wording.h"
#include "core/pipeline/result.h"
#include "ui/state/qt_text.h"

#include <QStringList>

namespace chunkscope::ui {

std::string_view nounOf(Unit unit) {
    switch (unit) {
    case Unit::Words:
        return "word";
    case Unit::Chars:
        return "character";
    case Unit::Sentences:
        return "sentence";
    case Unit::Tokens:
        break;
    }
    return "token";
}

QString lengthText(const Result& result, std::size_t length) {
    const Unit unit = result.recipe.chunk.unit;
    return number(length, unit == Unit::Tokens && result.tokenizer->isEstimate() ? "estimated token" : nounOf(unit));
}

std::size_t contextSize(const Result& result, std::size_t chunk) {
    const Chunk& which = result.chunks()[chunk];
    if (which.context == 0)
        return 0;
    const Ruler& ruler = result.measured->ruler(result.recipe.chunk.unit);
    return which.size - std::min<std::size_t>(which.size, ruler.length(which.span) + ruler.overhead());
}

QString findingLabels(const Result& result, std::size_t chunk) {
    QStringList labels;
    for (const Finding finding : result.analysis->chunks[chunk].findings.list())
        labels << qs(describe(finding).label);
    return labels.join(", ");
}

QString findingAdvice(const Result& result, std::size_t chunk) {
    QStringList lines;
    for (const Finding finding : result.analysis->chunks[chunk].findings.list())
        lines << qs(describe(finding).label) + ". " + qs(describe(finding).advice);
    return lines.join('\n');
}

QString chunkSummary(const Result& result, std::size_t chunk) {
    const Chunk& which = result.chunks()[chunk];
    QString text = QString("Chunk #%1: %2 of %3")
                       .arg(QString::number(chunk), number(which.size), lengthText(result, result.recipe.chunk.size));
    if (which.shared > 0 && chunk > 0)
        text += QString(", %1 shared with #%2").arg(number(which.shared)).arg(chunk - 1);
    if (which.context != 0)
        text += "\nContext, added before the text: " + qs(excerpt(result.set->contextOf(which), 400));
    if (const QString advice = findingAdvice(result, chunk); !advice.isEmpty())
        text += "\n\n" + advice;
    return text;
}

QString embeddedText(const Result& result, std::size_t chunk) {
    const Chunk& which = result.chunks()[chunk];
    return qs(result.set->contextOf(which)) + qs(which.span.of(result.text()));
}

} // namespace chunkscope::ui
