#include "ui/features/review/view/review_list.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "ui/features/review/review_wording.h"
#include "ui/features/review/view/progress_meter.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/corpus.h"
#include "ui/session/open_project.h"
#include "ui/session/session.h"
#include "ui/widgets/chunks/chunk_wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

constexpr std::size_t openingCharacters = 100;

struct Filter {
    const char* name;
    QString label;
    /// Null for all chunks. It is called off the GUI thread.
    bool (*lists)(const Result& result, std::size_t chunk, const std::string& reviewer);
};

template <Judgement Wanted>
bool isJudgedAs(const Result& result, std::size_t chunk, const std::string&) {
    return result.review && result.review->judgementOf(chunk) == Wanted;
}

const std::vector<Filter>& filters() {
    static const std::vector<Filter> all{
        {"all", Tr::tr("All chunks"), nullptr},
        {"unreviewed", Tr::tr("Unreviewed by you"),
         [](const Result& result, std::size_t chunk, const std::string& reviewer) {
             return !result.review || currentJudgement(*result.review, chunk, reviewer) == Judgement::None;
         }},
        {"findings", Tr::tr("With findings"),
         [](const Result& result, std::size_t chunk, const std::string&) {
             return !result.analysis->chunks[chunk].findings.empty();
         }},
        {"accepted", Tr::tr("Accepted"), isJudgedAs<Judgement::Accept>},
        {"flagged", Tr::tr("Flagged"), isJudgedAs<Judgement::Flag>},
        {"excluded", Tr::tr("Excluded"), isJudgedAs<Judgement::Exclude>},
        {"stale", Tr::tr("With a stale verdict"),
         [](const Result& result, std::size_t chunk, const std::string&) { return hasStaleVerdict(result, chunk); }}};
    return all;
}

Cell numberAndVerdict(const Result& result, std::size_t chunk) {
    if (!result.review || result.review->on(chunk).empty())
        return {.text = QString::number(chunk), .color = theme().muted};
    const Judgement judgement = result.review->judgementOf(chunk);
    return {QString::number(chunk) + ' ' + markOf(judgement), verdictLines(result, chunk),
            hasStaleVerdict(result, chunk) ? theme().muted : colorOf(judgement)};
}

Cell openingOf(const Result& result, std::size_t chunk) {
    const std::string_view text = result.chunks()[chunk].span.of(result.text());
    const QString opening = qs(
        excerpt(text.substr(0, codePointStart(text, std::min(text.size(), 8 * openingCharacters))), openingCharacters));
    const FindingSet findings = result.analysis->chunks[chunk].findings;
    if (findings.empty())
        return {opening};
    return {(anyGrave(findings) ? "▲ " : "△ ") + opening, findingAdvice(result, chunk)};
}

} // namespace

ReviewList::ReviewList(Session& session, QAction& listsAll)
    : session_(session), documents_(makeComboBox()), ofDocument_(new ProgressMeter("review-progress")),
      ofProject_(new ProgressMeter("review-progress-all")), filter_(makeComboBox()),
      table_(new RowTable(Tr::tr("Chunks to review"))), hint_(makeNote()) {
    documents_->setObjectName("review-document");
    describeControl(*documents_, Tr::tr("Document"), Tr::tr("Chooses the document to review."));
    filter_->setObjectName("review-filter");
    describeControl(*filter_, Tr::tr("Chunks to list"),
                    Tr::tr("Narrows the list. After a verdict you go on to the next chunk that is listed."));
    for (const Filter& filter : filters())
        filter_->addItem(filter.label, filter.name);
    hint_->setObjectName("review-hint");
    QPushButton* all = makeButton(Tr::tr("All Verdicts and Cuts"),
                                  Tr::tr("Shows or hides the table of all review work, including stale and lost work."),
                                  [&listsAll] { listsAll.trigger(); });
    all->setCheckable(true);
    all->setEnabled(listsAll.isEnabled());
    connect(&listsAll, &QAction::changed, all, [all, &listsAll] {
        all->setChecked(listsAll.isChecked());
        all->setEnabled(listsAll.isEnabled());
    });
    addColumns();
    setFocusProxy(table_);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    const auto addGroup = [column](const QList<QWidget*>& parts) {
        auto* group = new QVBoxLayout;
        group->setContentsMargins(dp(10), dp(8), dp(10), dp(8));
        group->setSpacing(dp(7));
        for (QWidget* part : parts)
            group->addWidget(part);
        column->addLayout(group);
    };
    addGroup({ofProject_, documents_, ofDocument_, filter_});
    column->addWidget(makeRule());
    column->addWidget(table_, 1);
    column->addWidget(makeRule());
    addGroup({hint_, all});

    // The letters are verdicts only while no list of choices has the focus.
    connect(filter_, &QComboBox::currentIndexChanged, this, [this] { arrange(true); });
    connect(filter_, &QComboBox::activated, table_, qOverload<>(&QWidget::setFocus));
    connect(documents_, &QComboBox::activated, this, [this] {
        session_.project().show(documents_->currentData().toString().toStdString());
        table_->setFocus();
    });
    connect(&session, &Session::resultChanged, this, [this] { arrange(false); });
    connect(&session, &Session::selectionChanged, this, &ReviewList::markSelected);
    connect(&session.corpus(), &Corpus::changed, this, &ReviewList::showDocuments);
    connect(&session.project(), &OpenProject::currentChanged, this, &ReviewList::showDocuments);
}

void ReviewList::addColumns() {
    table_->addColumn({"#", Tr::tr("The chunk's number, from 0, and its verdict."), 62,
                       [this](std::size_t row) { return numberAndVerdict(result_, chunkOf(row)); }});
    table_->addColumn({Tr::tr("Text"), Tr::tr("How the chunk begins. A triangle marks a finding."), 0,
                       [this](std::size_t row) { return openingOf(result_, chunkOf(row)); }});
    table_->picked = [this](std::size_t row) { table_->pickedMany({row}, row); };
    table_->pickedMany = [this](Chunks rows, std::size_t current) {
        std::ranges::transform(rows, rows.begin(), [this](std::size_t row) { return chunkOf(row); });
        if (result_.set == session_.result().set)
            session_.selectMany(std::move(rows), chunkOf(current));
    };
    table_->isPicked = [this](std::size_t row) { return session_.isSelected(chunkOf(row)); };
}

void ReviewList::showEvent(QShowEvent*) {
    arrange(false);
    showDocuments();
}

void ReviewList::hideEvent(QHideEvent*) {
    // The result may be large, and is soon outdated.
    filtering_.cancel();
    table_->setRowCount(0);
    result_ = {};
}

void ReviewList::arrange(bool filterIsNew) {
    if (!isVisible())
        return;
    const auto lists = filters()[static_cast<std::size_t>(filter_->currentIndex())].lists;
    if (lists == nullptr || !session_.hasChunks()) {
        filtering_.cancel();
        return present(session_.result(), nullptr);
    }
    filtering_.start(
        [this, lists, filterIsNew, result = session_.result(), reviewer = OpenProject::reviewer()](const Work&) {
            auto listed = std::make_shared<Chunks>();
            for (std::size_t chunk = 0; chunk < result.chunks().size(); ++chunk)
                if (lists(result, chunk, reviewer))
                    listed->push_back(chunk);
            return [this, result, listed, filterIsNew] {
                present(result, listed);
                // No chunk stays selected that the user has just put out of sight.
                if (filterIsNew && session_.selected())
                    session_.select(listed->empty() || table_->currentRow() ? *session_.selected() : listed->front());
            };
        });
}

void ReviewList::present(Result result, std::shared_ptr<const Chunks> listed) {
    result_ = std::move(result);
    listed_ = std::move(listed);
    Tally tally;
    tally.add(result_.set ? result_.chunks().size() : 0, result_.review.get());
    ofDocument_->present(tally, Tr::tr("%1 of %2 reviewed"));
    table_->setRowCount(listed_ ? listed_->size() : tally.chunks);
    markSelected();
}

void ReviewList::showDocuments() {
    if (!isVisible())
        return;
    const std::vector<ProjectDocument>& documents = session_.project().documents();
    documents_->setVisible(documents.size() > 1);
    ofProject_->setVisible(documents.size() > 1);
    ofProject_->present(tallyOfProject(session_), Tr::tr("All documents: %1 of %2"));
    bool same = std::ssize(documents) == documents_->count();
    for (int row = 0; same && row < documents_->count(); ++row)
        same = documents_->itemData(row) == qs(documents[static_cast<std::size_t>(row)].id);
    if (!same) {
        documents_->clear();
        for (const ProjectDocument& document : documents)
            documents_->addItem(qs(document.id), qs(document.id));
    }
    documents_->setCurrentIndex(documents_->findData(qs(session_.corpus().docId())));
}

std::size_t ReviewList::rowFrom(std::size_t chunk) const {
    return listed_ ? static_cast<std::size_t>(std::ranges::lower_bound(*listed_, chunk) - listed_->begin()) : chunk;
}

std::optional<std::size_t> ReviewList::listedBeside(std::size_t chunk, bool after) const {
    const std::size_t row = after ? rowFrom(chunk + 1) : rowFrom(chunk) - 1;
    return row < table_->rowCount() ? std::optional(chunkOf(row)) : std::nullopt;
}

void ReviewList::markSelected() {
    if (!isVisible())
        return;
    const auto chunk = session_.selected();
    const std::size_t row = rowFrom(chunk.value_or(0));
    table_->setCurrentRow(row < table_->rowCount() && chunkOf(row) == chunk ? std::optional(row) : std::nullopt);
    hint_->setText(listed_ && listed_->empty() ? Tr::tr("This document has no such chunk.")
                                               : Tr::tr("Shift or Ctrl selects many chunks."));
    moved();
}

} // namespace chunkscope::ui
