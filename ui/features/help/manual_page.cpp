#include "ui/features/help/manual_page.h"

#include "ui/session/base/bundled.h"
#include "ui/session/base/qt_text.h"
#include "ui/widgets/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QFileInfo>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace chunkscope::ui {

namespace {

/// As on GitHub, where the same pages are read: "Names, with a model" is "names-with-a-model".
QString anchorOf(const QString& heading) {
    static const QRegularExpression punctuation(R"([^\w\- ])", QRegularExpression::UseUnicodePropertiesOption);
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

/// A selection of each run of text that has one format. Unlike fragments, they stay valid while formats change.
QList<QTextCursor> runsOf(QTextDocument& document) {
    QList<QTextCursor> runs;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next())
        for (auto each = block.begin(); !each.atEnd(); ++each) {
            QTextCursor& run = runs.emplace_back(&document);
            run.setPosition(each.fragment().position());
            run.setPosition(run.position() + each.fragment().length(), QTextCursor::KeepAnchor);
        }
    return runs;
}

void styleTables(QTextDocument& document) {
    for (QTextFrame* frame : document.rootFrame()->childFrames())
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorder(1);
            format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            format.setBorderBrush(theme().border);
            format.setCellSpacing(0);
            format.setCellPadding(dp(5));
            format.setTopMargin(dp(6));
            format.setBottomMargin(dp(10));
            table->setFormat(format);
        }
}

} // namespace

QString manualFile(const QUrl& address) {
    const QString file = ':' + address.path();
    return address.scheme() == "qrc" && QFileInfo(file).isFile() ? file : QString();
}

ManualPage::ManualPage() {
    setObjectName("manual-page");
    setAccessibleName(Tr::tr("Page of the manual"));
    setFrameShape(NoFrame);
    setOpenLinks(false);
    setFont(scaled(font(), 1.08));
    // A bar that came and went with the pictures' size would change their size again.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    document()->setDocumentMargin(dp(22));
}

bool ManualPage::showPage(const QUrl& address) {
    if (const QUrl page = address.adjusted(QUrl::RemoveFragment); page != address_) {
        address_ = page;
        document()->setMarkdown(qs(bundledFile(manualFile(page))),
                                QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) |
                                    QTextDocument::MarkdownNoHTML);
        QTextCursor edit(document());
        edit.beginEditBlock();
        styleBlocks();
        styleTables(*document());
        styleLinks();
        edit.endEditBlock();
        fitPictures();
    }
    QTextBlock heading = document()->begin();
    while (heading.isValid() &&
           (heading.blockFormat().headingLevel() == 0 || anchorOf(heading.text()) != address.fragment()))
        heading = heading.next();
    setTextCursor(QTextCursor(heading.isValid() ? heading : document()->begin()));
    // Asking for the last block's place lays the whole page out, and so gives the bar its range.
    const QAbstractTextDocumentLayout& places = *document()->documentLayout();
    places.blockBoundingRect(document()->lastBlock());
    verticalScrollBar()->setValue(heading.isValid() ? qRound(places.blockBoundingRect(heading).top()) - dp(8) : 0);
    return heading.isValid() || address.fragment().isEmpty();
}

void ManualPage::styleBlocks() {
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        QTextCursor cursor(block);
        QTextBlockFormat format = block.blockFormat();
        if (format.headingLevel() > 0) {
            format.setTopMargin(dp(18));
            format.setBottomMargin(dp(6));
        } else if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
            format.setBackground(withAlpha(theme().muted, 28));
            format.setNonBreakableLines(false);
        }
        cursor.setBlockFormat(format);
    }
}

/// Makes every link's address whole. One to a file of the source, which is not built in, becomes plain words.
void ManualPage::styleLinks() {
    for (QTextCursor& run : runsOf(*document())) {
        QTextCharFormat format = run.charFormat();
        if (format.anchorHref().isEmpty())
            continue;
        const QUrl target = address_.resolved(QUrl(format.anchorHref()));
        if (target.scheme() == "qrc" && !target.path().endsWith(".md")) {
            for (const int property : {QTextFormat::IsAnchor, QTextFormat::AnchorHref, QTextFormat::ForegroundBrush})
                format.clearProperty(property);
        } else {
            format.setAnchorHref(target.toString());
            if (target.scheme() != "qrc")
                format.setToolTip(plainTip(Tr::tr("Opens %1 in your browser.").arg(target.toString())));
        }
        run.setCharFormat(format);
    }
}

QVariant ManualPage::loadResource(int, const QUrl& name) {
    return QImage(manualFile(address_.resolved(name)));
}

/// Qt would shrink a picture without smoothing, which makes the words in it unreadable.
void ManualPage::fitPictures() {
    const int room = std::max(1, viewport()->width() - 2 * qRound(document()->documentMargin()) - 2);
    for (QTextCursor& run : runsOf(*document())) {
        QTextImageFormat format = run.charFormat().toImageFormat();
        if (!format.isValid())
            continue;
        const QUrl name(format.name());
        const QImage picture = loadResource(QTextDocument::ImageResource, name).value<QImage>();
        if (picture.isNull())
            continue;
        format.setWidth(std::min(room, picture.width()));
        document()->addResource(
            QTextDocument::ImageResource, name,
            picture.scaledToWidth(qRound(format.width() * devicePixelRatioF()), Qt::SmoothTransformation));
        run.setCharFormat(format);
    }
}

void ManualPage::resizeEvent(QResizeEvent* event) {
    QTextBrowser::resizeEvent(event);
    fitPictures();
}

} // namespace chunkscope::ui
