#include "ui/features/help/help.h"

#include "ui/session/base/qt_text.h"
#include "ui/widgets/chunks/chunk_layer.h"
#include "ui/widgets/chunks/gutter.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/swatch.h"
#include "ui/widgets/text/mark_layer.h"
#include "ui/widgets/theme.h"

#include <QGridLayout>
#include <QLabel>

namespace chunkscope::ui {

namespace {

struct LegendEntry {
    /// For the swatch's object name.
    const char* name;
    QString meaning;
    /// Gets the box of one line of text.
    Swatch::Paint paint;
};

void writeSample(QPainter& painter, const QRectF& line, const QString& words) {
    painter.setPen(theme().text);
    painter.drawText(line.adjusted(4, 0, 0, 0), Qt::AlignVCenter, words);
}

void paintChunkSample(QPainter& painter, const QRectF& line, std::size_t chunk, const QString& words) {
    painter.fillRect(line, theme().chunk(chunk).fill);
    writeSample(painter, line, words);
}

Swatch::Paint evidenceSample(MarkLayer::Look look) {
    return [look](QPainter& painter, const QRectF& line) {
        paintChunkSample(painter, line, 0, Tr::tr("the answer"));
        MarkLayer::paintEvidence(painter, line, look);
    };
}

Swatch::Paint findingSample(bool grave) {
    return [grave](QPainter& painter, const QRectF& line) {
        QRectF mark(0, 0, dp(12), dp(12));
        mark.moveCenter(line.center());
        paintFindingMark(painter, mark, grave);
    };
}

std::vector<LegendEntry> legendEntries() {
    return {
        {"chunk", Tr::tr("Each colour is one chunk, and the bar is where it starts."),
         [](QPainter& painter, const QRectF& line) {
             const QRectF second = line.adjusted(line.width() / 2, 0, 0, 0);
             paintChunkSample(painter, line, 0, Tr::tr("one"));
             paintChunkSample(painter, second, 1, Tr::tr("two"));
             painter.fillRect(QRectF(second.left() - 3, line.top(), 3, line.height()), theme().chunk(1).strong);
         }},
        {"overlap", Tr::tr("Stripes are overlap: text that two chunks share."),
         [](QPainter& painter, const QRectF& line) {
             painter.fillRect(line, stripes(theme().chunk(0).fill, theme().chunk(1).selected,
                                            painter.device()->devicePixelRatioF()));
             writeSample(painter, line, Tr::tr("in both"));
         }},
        {"gutter", Tr::tr("Chunk 12 has a size of 80, where 96 are allowed. The grey part of its meter is context."),
         [](QPainter& painter, const QRectF& line) {
             paintGutterLabel(painter, line, scaled(painter.font(), 0.92),
                              {.chunk = 12, .size = 80, .limit = 96, .context = 20});
         }},
        {"context",
         Tr::tr("Context is the headings, or a table's header, that are put before a chunk when it is embedded."),
         [](QPainter& painter, const QRectF& line) {
             QFont font = scaled(painter.font(), 0.85);
             font.setItalic(true);
             painter.setFont(font);
             painter.setPen(theme().muted);
             painter.drawText(line, Qt::AlignVCenter, Tr::tr("context of #12"));
         }},
        {"parent", Tr::tr("A bracket is a parent. A search finds one of the chunks in it, and returns them all."),
         [](QPainter& painter, const QRectF& line) {
             paintParentBracket(painter, line, true, true, theme().text);
             paintChunkSample(painter, line.adjusted(10, 0, 0, 0), 2, Tr::tr("its chunks"));
         }},
        {"finding", Tr::tr("A hollow triangle is a finding: something doubtful. Point at it for advice."),
         findingSample(false)},
        {"grave", Tr::tr("A filled triangle is a finding where text is lost or a limit is broken."),
         findingSample(true)},
        {"cut-off",
         Tr::tr("Struck text is truncated: it lies past the embedding model's input limit, and is never read."),
         [](QPainter& painter, const QRectF& line) {
             paintChunkSample(painter, line, 3, Tr::tr("not read"));
             paintCutOff(painter, line);
         }},
        {"evidence", Tr::tr("An underline is evidence: a passage that answers one of your questions."),
         evidenceSample(MarkLayer::Look::Whole)},
        {"cut-evidence", Tr::tr("A red, dashed underline is evidence that no single chunk holds whole."),
         evidenceSample(MarkLayer::Look::Cut)},
    };
}

} // namespace

QWidget* makeLegend() {
    auto* grid = new QGridLayout(new QWidget);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(dp(14));
    grid->setVerticalSpacing(dp(6));
    int row = 0;
    for (const LegendEntry& entry : legendEntries()) {
        auto* swatch = new Swatch({dp(112), dp(36)}, [paint = entry.paint](QPainter& painter, const QRectF& box) {
            painter.fillRect(box, theme().base);
            paint(painter, box.adjusted(dp(8), dp(7), -dp(8), -dp(7)));
        });
        swatch->setObjectName(QString("legend-") + entry.name);
        QLabel* meaning = makeLabel(entry.meaning);
        meaning->setWordWrap(true);
        meaning->setFixedWidth(dp(400));
        grid->addWidget(swatch, row, 0);
        grid->addWidget(meaning, row++, 1);
    }
    return grid->parentWidget();
}

} // namespace chunkscope::ui
