#include "ui/features/documents/view/reading_pane.h"

#include "core/base/utf8.h"
#include "ui/features/documents/view/marked_page.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/open_project.h"
#include "ui/session/session.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

QString captionFor(const Document& document, std::size_t page, bool beforeCleaning) {
    const std::vector<std::size_t>& starts = document.pageStarts;
    const std::size_t end = page + 1 < starts.size() ? starts[page + 1] : document.text.size();
    // The text in sight is then that of the neighbouring pages.
    if (page < starts.size() && trimmed(document.text, {starts[page], end}).empty())
        return Tr::tr("Page %1 gave no text. This is the text of the other pages.").arg(number(page + 1));
    return beforeCleaning ? Tr::tr("What was read. Cleaning removes what is marked.")
                          : Tr::tr("What was read. Right-click the text to correct it.");
}

} // namespace

class ReadingPane::TroubleLayer : public TextLayer {
public:
    void paintUnder(QPainter& painter, const TextView& view) override {
        const Span visible = view.visibleSpan();
        for (auto span = std::ranges::upper_bound(spans, visible.start, {}, &Span::end);
             span != spans.end() && span->start < visible.end; ++span)
            for (const QRectF& box : view.boxes(*span))
                painter.fillRect(box, withAlpha(theme().danger, 60));
    }

    /// In the view's text, in order.
    std::vector<Span> spans;
};

ReadingPane::ReadingPane(Session& session)
    : session_(session), name_(makeLabel()), caption_(makeNote()), pager_(new QWidget), pageNumber_(makeLabel()),
      previous_(makeButton("‹", {}, [this] { turnTo(page_ - 1); })),
      next_(makeButton("›", {}, [this] { turnTo(page_ + 1); })), picture_(new MarkedPage), text_(new TextView),
      layer_(&text_->addLayer<TroubleLayer>()) {
    name_->setFont(scaled(font(), 1, true));
    name_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    pageNumber_->setObjectName("reading-page");
    describeControl(*previous_, Tr::tr("Previous page"), Tr::tr("Shows the page before, and its text."));
    describeControl(*next_, Tr::tr("Next page"), Tr::tr("Shows the next page, and its text."));
    previous_->setFixedWidth(dp(28));
    next_->setFixedWidth(dp(28));
    caption_->setObjectName("reading-caption");
    text_->setObjectName("documents-text");
    text_->setAccessibleName(Tr::tr("The text that was read"));
    caption_->setContentsMargins(dp(16), dp(8), dp(8), dp(2));
    caption_->setBackgroundRole(QPalette::Base);
    caption_->setForegroundRole(QPalette::PlaceholderText);
    caption_->setAutoFillBackground(true);

    auto* pager = new QHBoxLayout(pager_);
    pager->setContentsMargins({});
    for (QWidget* part : std::initializer_list<QWidget*>{previous_, pageNumber_, next_})
        pager->addWidget(part);
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(dp(16), dp(5), dp(10), dp(5));
    bar->addWidget(name_, 1);
    bar->addWidget(pager_);
    auto* read = new QVBoxLayout;
    read->addWidget(caption_);
    read->addWidget(text_, 1);
    auto* row = new QHBoxLayout;
    row->addWidget(picture_, 1);
    row->addLayout(read, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    pager->setSpacing(dp(6));
    column->addLayout(bar);
    column->addWidget(makeRule());
    column->addLayout(row, 1);

    connect(&session, &Session::sourceChanged, this, [this](bool revision) {
        placed_ = placed_ && revision;
        page_ = revision ? page_ : 0;
    });
    connect(&session, &Session::resultChanged, this, &ReadingPane::refresh);
    connect(&session, &Session::failureChanged, this, &ReadingPane::refresh);
    connect(&session.project(), &OpenProject::changed, this, &ReadingPane::refresh);
    connect(&session.project(), &OpenProject::currentChanged, this, &ReadingPane::refresh);
    connect(&session, &Session::revealRequested, this, [this](Span span) {
        if (!isVisible() || !text_->document())
            return;
        const bool isCleaned = text_->document().get() == &session_.result().document();
        text_->reveal(isCleaned ? span : session_.result().cleaned->map.toSource(span));
        placed_ = true;
    });
    connect(text_, &TextView::scrolled, this, [this] {
        if (!text_->document())
            return;
        placed_ = true;
        showPage(pageAt(*text_->document(), text_->topOffset()).value_or(1) - 1);
        if (text_->document().get() == &session_.result().document())
            session_.setPlace(text_->topOffset());
    });
    const auto followCaret = [this](std::size_t offset) {
        if (text_->document())
            showPage(pageAt(*text_->document(), offset).value_or(1) - 1);
    };
    connect(text_, &TextView::caretMoved, this, followCaret);
}

void ReadingPane::showEvent(QShowEvent*) {
    refresh();
}

std::vector<Problem> ReadingPane::openProblems() const {
    const auto& inspection = session_.result().inspection;
    std::vector<Problem> problems = inspection ? inspection->problems : std::vector<Problem>();
    std::erase_if(problems, [&](const Problem& problem) {
        return std::ranges::count(session_.project().current()->acceptedProblems, nameOf(problem.kind)) > 0;
    });
    return problems;
}

void ReadingPane::refresh() {
    const OpenProject& project = session_.project();
    const Result& result = session_.result();
    name_->setText(qs(project.wanted()));
    if (!isVisible() || !session_.hasText() || project.current() == nullptr ||
        project.current()->id != project.wanted()) {
        text_->setPlaceholder(project.wanted().empty()                              ? ""
                              : session_.failure() && !session_.openingJob().busy() ? Tr::tr("No text could be read.")
                                                                                    : Tr::tr("Reading…"));
        layer_->spans.clear();
        text_->setDocument(nullptr);
        caption_->hide();
        return showPage(page_);
    }

    const std::vector<Problem> problems = openProblems();
    // What cleaning has removed can only be marked in the text from before it.
    const bool beforeCleaning = !problems.empty() && problems.front().kind == ProblemKind::MostlyRemoved;
    places_.clear();
    for (const Problem& problem : problems)
        if (beforeCleaning == (problem.kind == ProblemKind::MostlyRemoved))
            places_.insert(places_.end(), problem.places.begin(), problem.places.end());
    std::sort(places_.begin(), places_.end());
    layer_->spans.clear();
    for (const Span place : places_)
        layer_->spans.push_back(beforeCleaning ? place : result.cleaned->map.fromSource(place));

    caption_->setVisible(beforeCleaning || !result.text().empty());
    text_->setPlaceholder(Tr::tr("No text was read."));
    const auto document =
        beforeCleaning ? result.extracted : std::shared_ptr<const Document>(result.cleaned, &result.document());
    if (document != text_->document()) {
        const std::size_t top = beforeCleaning ? 0 : session_.place();
        // The page stays in sight when it is read again, though the place in the text may have been on another.
        const bool readAgain = std::exchange(reading_, result.extracted).lock() != result.extracted && placed_;
        const std::size_t pageBefore = page_;
        text_->setDocument(document, top);
        page_ = top == 0 ? 0 : pageAt(*document, top).value_or(1) - 1;
        if (readAgain && page_ != pageBefore)
            turnTo(pageBefore);
    }
    text_->viewport()->update();
    showPage(page_);
    if (!problems.empty() && !placed_)
        goToFirstTrouble(problems.front());
}

void ReadingPane::goToFirstTrouble(const Problem& problem) {
    if (!problem.pages.empty())
        turnTo(problem.pages.front() - 1);
    if (!problem.places.empty() && !layer_->spans.empty())
        text_->reveal(layer_->spans.front());
    placed_ = true;
}

void ReadingPane::turnTo(std::size_t page) {
    if (!text_->document() || page >= text_->document()->pageStarts.size())
        return;
    text_->scrollTo(text_->document()->pageStarts[page]);
    showPage(page);
}

void ReadingPane::showPage(std::size_t page) {
    const std::size_t count = text_->document() ? text_->document()->pageStarts.size() : 0;
    const bool hasPictures = count > 0 && PageRenderer::supports(session_.result().extracted->format);
    page_ = count > 0 ? std::min(page, count - 1) : page;
    pager_->setVisible(count > 0);
    pageNumber_->setText(Tr::tr("page %1 of %2").arg(number(page_ + 1), number(count)));
    previous_->setEnabled(page_ > 0);
    next_->setEnabled(page_ + 1 < count);
    picture_->setPage(hasPictures ? session_.result() : Result(), page_, places_);
    picture_->setVisible(hasPictures);
    if (text_->document())
        caption_->setText(captionFor(*text_->document(), page_, text_->document() == session_.result().extracted));
}

} // namespace chunkscope::ui
