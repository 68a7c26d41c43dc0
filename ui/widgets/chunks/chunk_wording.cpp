#include "ui/widgets/chunks/chunk_wording.h"

#include "core/base/wording.h"
#include "core/pipeline/result.h"
#include "ui/session/base/qt_text.h"

#include <QStringList>

namespace chunkscope::ui {

QString lengthText(Unit unit, std::size_t length, bool estimated) {
    const int count = static_cast<int>(length);
    switch (unit) {
    case Unit::Words:
        return Tr::tr("%Ln word(s)", nullptr, count);
    case Unit::Chars:
        return Tr::tr("%Ln character(s)", nullptr, count);
    case Unit::Sentences:
        return Tr::tr("%Ln sentence(s)", nullptr, count);
    case Unit::Tokens:
        break;
    }
    return tokensText(length, estimated);
}

QString lengthText(const Result& result, std::size_t length) {
    return lengthText(result.recipe.chunk.unit, length, result.tokenizer->isEstimate());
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
        lines << qs(describe(finding).label) + ". " + messageText(adviceFor(finding, result.recipe));
    return lines.join('\n');
}

QString chunkSummary(const Result& result, std::size_t chunk) {
    const Chunk& which = result.chunks()[chunk];
    QString text = Tr::tr("Chunk #%1: %2 of %3")
                       .arg(QString::number(chunk), number(which.size), lengthText(result, result.recipe.chunk.size));
    if (which.shared > 0 && chunk > 0)
        text = Tr::tr("%1, %2 shared with #%3").arg(text, number(which.shared), QString::number(chunk - 1));
    if (!result.set->parents.empty())
        text += '\n' + Tr::tr("A search returns its parent #%1, of %2.")
                           .arg(QString::number(which.parent), lengthText(result, result.set->returnedFor(chunk).size));
    if (which.context != 0)
        text += '\n' + Tr::tr("Context, added before the text: %1").arg(qs(excerpt(result.set->contextOf(which), 400)));
    if (const QString advice = findingAdvice(result, chunk); !advice.isEmpty())
        text += "\n\n" + advice;
    return text;
}

QString embeddedText(const Result& result, std::size_t chunk) {
    const Chunk& which = result.chunks()[chunk];
    return qs(result.set->contextOf(which)) + qs(which.span.of(result.text()));
}

} // namespace chunkscope::ui
