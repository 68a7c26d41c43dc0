#include "ui/features/help/manual.h"

#include "ui/features/help/manual_page.h"
#include "ui/session/base/bundled.h"
#include "ui/session/base/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QDesktopServices>
#include <QDir>
#include <QGridLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QScreen>
#include <QScrollBar>
#include <QShortcut>

namespace chunkscope::ui {

namespace {

constexpr int addressRole = Qt::UserRole;
/// The page's Markdown on one line, for searching.
constexpr int wordsRole = Qt::UserRole + 1;
constexpr const char* windowPage = "qrc:/manual/docs/window.md";

} // namespace

Manual::Manual(QWidget& window)
    : QDialog(&window), search_(new QLineEdit), pages_(new QListWidget),
      back_(makeButton(Tr::tr("Back"), Tr::tr("Goes back to where you were (Alt+Left)."), [this] { goBack(); })),
      page_(new ManualPage) {
    setObjectName("manual");
    setWindowTitle(Tr::tr("Chunkscope Manual"));
    setAttribute(Qt::WA_DeleteOnClose);
    search_->setObjectName("manual-search");
    search_->setPlaceholderText(Tr::tr("Search the manual"));
    search_->setClearButtonEnabled(true);
    describeControl(*search_, search_->placeholderText(),
                    Tr::tr("Lists only the pages that have these words. Enter goes to the next match."));
    pages_->setObjectName("manual-pages");
    pages_->setAccessibleName(Tr::tr("Pages of the manual"));
    pages_->setFrameShape(QFrame::NoFrame);
    pages_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    pages_->viewport()->setAutoFillBackground(false);
    pages_->setSpacing(1);
    pages_->setFixedWidth(dp(230));
    back_->setAutoDefault(false);
    back_->setShortcut(QKeySequence::Back);
    listPages();

    auto* row = new QHBoxLayout;
    row->addWidget(search_, 1);
    row->addWidget(back_);
    auto* contents = new QVBoxLayout;
    contents->setContentsMargins(10, 10, 6, 6);
    contents->setSpacing(8);
    contents->addLayout(row);
    contents->addWidget(pages_);
    auto* both = new QHBoxLayout(this);
    both->setContentsMargins({});
    both->setSpacing(0);
    both->addLayout(contents);
    both->addWidget(page_, 1);
    resize(QSize(dp(1080), dp(780)).boundedTo(screen()->availableSize() * 0.9));

    connect(page_, &QTextBrowser::anchorClicked, this, &Manual::follow);
    connect(pages_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item == nullptr)
            return;
        follow(item->data(addressRole).toUrl());
        page_->find(search_->text().simplified());
    });
    connect(search_, &QLineEdit::textChanged, this, &Manual::search);
    connect(search_, &QLineEdit::returnPressed, this, &Manual::findNext);
    connect(new QShortcut(QKeySequence::Find, this), &QShortcut::activated, search_, qOverload<>(&QWidget::setFocus));
    page_->showPage(QUrl(windowPage));
    markShownPage();
    page_->setFocus();
}

/// The README and the window's own page come first, and the others by their titles.
void Manual::listPages() {
    const auto itemOf = [](const QUrl& address) {
        const QString text = qs(bundledFile(manualFile(address)));
        auto* item = new QListWidgetItem(text.section('\n', 0, 0).remove('#').remove('`').trimmed());
        item->setData(addressRole, address);
        item->setData(wordsRole, text.simplified());
        return item;
    };
    for (const QString& name : QDir(":/manual/docs").entryList({"*.md"}))
        if (const QUrl address("qrc:/manual/docs/" + name); address != QUrl(windowPage))
            pages_->addItem(itemOf(address));
    pages_->sortItems();
    pages_->insertItem(0, itemOf(QUrl("qrc:/manual/README.md")));
    pages_->insertItem(1, itemOf(QUrl(windowPage)));
}

void Manual::follow(const QUrl& link) {
    if (link.scheme() != "qrc") {
        QDesktopServices::openUrl(link);
        return;
    }
    history_.push_back({page_->address(), page_->verticalScrollBar()->value()});
    page_->showPage(link);
    markShownPage();
}

void Manual::goBack() {
    const Visit visit = history_.takeLast();
    page_->showPage(visit.address);
    page_->verticalScrollBar()->setValue(visit.scrolledTo);
    markShownPage();
}

void Manual::markShownPage() {
    const QSignalBlocker quiet(pages_);
    for (int row = 0; row < pages_->count(); ++row)
        if (pages_->item(row)->data(addressRole).toUrl() == page_->address())
            pages_->setCurrentRow(row);
    back_->setEnabled(!history_.isEmpty());
}

void Manual::search() {
    const QString words = search_->text().simplified();
    for (int row = 0; row < pages_->count(); ++row)
        pages_->setRowHidden(row, !pages_->item(row)->data(wordsRole).toString().contains(words, Qt::CaseInsensitive));
}

/// Goes on to the next page in the list when this one has no further match.
void Manual::findNext() {
    const QString words = search_->text().simplified();
    if (words.isEmpty() || page_->find(words))
        return;
    for (int step = 1; step < pages_->count(); ++step)
        if (const int row = (pages_->currentRow() + step) % pages_->count(); !pages_->isRowHidden(row))
            return pages_->setCurrentRow(row);
    page_->moveCursor(QTextCursor::Start);
    page_->find(words);
}

} // namespace chunkscope::ui
