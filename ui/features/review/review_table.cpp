#include "ui/features/review/review.h"

#include "core/base/wording.h"
#include "ui/features/review/review_wording.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/corpus.h"
#include "ui/session/open_project.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/chunks/chunk_table.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QPointer>

namespace chunkscope::ui {

namespace {

using Standing = Placement::Standing;

constexpr std::size_t shownCharacters = 200;

/// A verdict or a manual cut of any document.
struct Item {
    std::string document;
    /// The work with its places; without those where the document is not read.
    std::shared_ptr<const AppliedReview> applied;
    bool isCut = false;
    std::size_t index = 0;

    const Verdict& verdict() const { return applied->review.verdicts[index]; }
    const ManualCut& cut() const { return applied->review.cuts[index]; }

    const Placement* placement() const {
        const std::vector<Placement>& placements = isCut ? applied->cuts : applied->verdicts;
        return placements.empty() ? nullptr : &placements[index];
    }

    /// What needs a person comes first.
    auto key() const {
        const Placement* at = placement();
        const int urgency = at == nullptr                     ? 2
                            : at->standing == Standing::Lost  ? 0
                            : at->standing == Standing::Stale ? 1
                            : at->standing == Standing::Fresh ? 3
                                                              : 4;
        return std::tuple(urgency, std::string_view(document), at == nullptr ? 0 : at->span.start);
    }
};

Cell standingCell(const Item& item) {
    if (item.placement() == nullptr)
        return {Tr::tr("unread"), Tr::tr("Its document has not been read. The work is kept."), theme().muted};
    switch (item.placement()->standing) {
    case Standing::Lost:
        return {
            Tr::tr("lost"),
            Tr::tr("Its text is no longer in the document, or cleaning removes it. It is kept, and holds again if the "
                   "text comes back."),
            theme().danger};
    case Standing::Stale:
        return {Tr::tr("stale"),
                item.isCut ? Tr::tr("The text at the cut has changed.") : Tr::tr("The chunk has changed since."),
                theme().warning};
    case Standing::Overruled:
        return {Tr::tr("overruled"), Tr::tr("Its author has judged these chunks again."), theme().muted};
    case Standing::Fresh:
        break;
    }
    return {Tr::tr("current"), Tr::tr("It holds as it was given.")};
}

Cell workCell(const Item& item) {
    if (!item.isCut)
        return {.text = labelOf(item.verdict().judgement), .color = colorOf(item.verdict().judgement)};
    switch (item.cut().kind) {
    case ManualCut::Kind::Split:
        return {Tr::tr("split")};
    case ManualCut::Kind::Merge:
        return {Tr::tr("merge")};
    case ManualCut::Kind::Start:
        return {Tr::tr("moved start")};
    case ManualCut::Kind::End:
        break;
    }
    return {Tr::tr("moved end")};
}

Cell chunksCell(const Item& item) {
    if (item.placement() == nullptr || item.placement()->chunks.empty())
        return {};
    const std::vector<std::size_t>& chunks = item.placement()->chunks;
    return {QString::number(chunks.front()) + (chunks.size() > 1 ? "–" + QString::number(chunks.back()) : "")};
}

class ReviewTable : public RowTable {
public:
    explicit ReviewTable(Shell& shell)
        : RowTable(Tr::tr("Review")), shell_(shell), project_(shell.session().project()),
          corpus_(shell.session().corpus()) {
        add(Tr::tr("Document"), Tr::tr("The document that it is about."), 0,
            [](const Item& item) { return Cell{qs(item.document)}; });
        add("#", Tr::tr("The chunks that a verdict holds for."), 62, chunksCell);
        add(Tr::tr("State"), Tr::tr("Lost and stale work comes first."), 76, standingCell);
        add(Tr::tr("Verdict or cut"), Tr::tr("The verdict or the manual cut."), 104, workCell);
        add(Tr::tr("By"), Tr::tr("Who gave the verdict."), 84,
            [](const Item& item) { return Cell{item.isCut ? "" : qs(item.verdict().author)}; });
        add(Tr::tr("Note"), Tr::tr("The reviewer's note."), 0, [](const Item& item) {
            return item.isCut ? Cell()
                              : Cell{qs(excerpt(item.verdict().note, shownCharacters)), qs(item.verdict().note)};
        });
        add(Tr::tr("Text"), Tr::tr("How the text began when the work was done."), 0, [](const Item& item) {
            return Cell{.text =
                            qs(excerpt((item.isCut ? item.cut().quote : item.verdict().quote).text, shownCharacters)),
                        .color = theme().muted};
        });
        picked = [this](std::size_t row) {
            const Item item = items_[row];
            if (item.placement() != nullptr && !item.placement()->span.empty())
                project_.show(item.document, item.placement()->span);
            remove_->setEnabled(true);
        };
        remove_ = shell.menus().add(
            Menu::Review, 300, Tr::tr("&Delete Listed Verdict or Cut"),
            Tr::tr("Deletes the verdict or cut that is chosen in the table of them, whoever made it."),
            QKeySequence::Delete, [this] { remove(); });
        shell.panels().addTable(
            this, 500, "Review",
            Tr::tr("Every verdict and manual cut of the project, lost and stale ones first. Delete removes one."),
            {chunksView, pagesView, reviewView});
        inReviewView_ =
            shell.menus().add(Menu::Review, 300, Tr::tr("All &Verdicts and Cuts"),
                              Tr::tr("Shows or hides the table of all review work in the Review view."), {}, [this] {
                                  shell_.views().showView(reviewView);
                                  offer();
                              });
        inReviewView_->setCheckable(true);
        connect(&corpus_, &Corpus::changed, this, &ReviewTable::arrange);
        connect(&shell.views(), &ViewStack::viewChanged, this, &ReviewTable::offer);
        arrange();
    }

    QAction& inReviewView() const { return *inReviewView_; }

protected:
    void showEvent(QShowEvent*) override { remove_->setEnabled(currentRow().has_value()); }

    void hideEvent(QHideEvent*) override {
        if (remove_)
            remove_->setEnabled(false);
    }

private:
    void add(const QString& title, const QString& tip, int width, const std::function<Cell(const Item&)>& cell) {
        addColumn({title, tip, width, [this, cell](std::size_t row) { return cell(items_[row]); }});
    }

    void arrange() {
        items_.clear();
        std::size_t stale = 0;
        std::size_t lost = 0;
        for (const ProjectDocument& document : project_.documents()) {
            if (document.review.empty())
                continue;
            auto applied = corpus_.entry(document.id).review;
            if (!applied)
                applied = std::make_shared<AppliedReview>(AppliedReview{document.review});
            for (std::size_t i = 0; i < applied->review.verdicts.size(); ++i)
                items_.push_back({document.id, applied, false, i});
            for (std::size_t i = 0; i < applied->review.cuts.size(); ++i)
                items_.push_back({document.id, applied, true, i});
            stale += applied->stale;
            lost += applied->lost;
        }
        std::ranges::stable_sort(items_, {}, &Item::key);
        setRowCount(items_.size());
        setColumnVisible(0, project_.documents().size() > 1);
        QStringList title{Tr::tr("Verdicts and cuts %1").arg(number(items_.size()))};
        if (stale > 0)
            title << Tr::tr("%1 stale").arg(number(stale));
        if (lost > 0)
            title << Tr::tr("%1 lost").arg(number(lost));
        setWindowTitle(title.join(" · "));
        offer();
        remove_->setEnabled(isVisible() && currentRow());
    }

    /// In the Review view the table waits to be asked for, or the first verdict would move the buttons.
    void offer() {
        inReviewView_->setEnabled(!items_.empty());
        shell_.panels().setTableAvailable(
            this, !items_.empty() && (shell_.views().current().id != reviewView || inReviewView_->isChecked()));
    }

    void remove() {
        const Item item = items_[*currentRow()];
        project_.change(Tr::tr("deleting review work"), [&](Project& project) {
            Review& review = project.find(item.document)->review;
            if (item.isCut)
                std::erase(review.cuts, item.cut());
            else
                std::erase(review.verdicts, item.verdict());
        });
    }

    Shell& shell_;
    OpenProject& project_;
    Corpus& corpus_;
    std::vector<Item> items_;
    /// A window that is being destroyed hides its tabs after its actions have gone.
    QPointer<QAction> remove_;
    QAction* inReviewView_ = nullptr;
};

Cell reviewCell(const Result& result, std::size_t chunk) {
    if (!result.review || result.review->on(chunk).empty())
        return {};
    const std::vector<std::size_t>& indexes = result.review->on(chunk);
    const Verdict& last = result.review->review.verdicts[indexes.back()];
    QString text = hasStaleVerdict(result, chunk) ? Tr::tr("stale") + ' ' : QString();
    if (indexes.size() == 1 && last.note.empty()) {
        text += labelOf(last.judgement);
    } else {
        std::string note;
        for (const std::size_t index : indexes) {
            const Verdict& verdict = result.review->review.verdicts[index];
            text += markOf(verdict.judgement) + ' ';
            note = verdict.note.empty() ? note : verdict.note;
        }
        text += qs(excerpt(note, shownCharacters));
    }
    return {text, verdictLines(result, chunk), colorOf(result.review->judgementOf(chunk))};
}

} // namespace

QAction& installReviewTable(Shell& shell) {
    const auto gravestFirst = [] {
        return [](const Result& result, std::size_t chunk) {
            return !result.review || result.review->on(chunk).empty()
                       ? 1.0
                       : -static_cast<double>(result.review->judgementOf(chunk));
        };
    };
    shell.chunkTable().addColumn(
        {Tr::tr("Verdict"), Tr::tr("The verdicts on the chunk, and a note."), 0, reviewCell, gravestFirst,
         [](const Result& result) { return result.review && !result.review->byChunk.empty(); }});
    return (new ReviewTable(shell))->inReviewView();
}

} // namespace chunkscope::ui
