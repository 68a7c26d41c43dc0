#include "core/base/wording.h"
#include "ui/panels/chunk_table.h"
#include "ui/review/review_features.h"
#include "ui/review/review_wording.h"
#include "ui/state/corpus.h"
#include "ui/state/open_project.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/views/theme.h"
#include "ui/window/workbench.h"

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
        const int urgency = at == nullptr ? 2 : std::array{3, 1, 4, 0}[static_cast<std::size_t>(at->standing)];
        return std::tuple(urgency, std::string_view(document), at == nullptr ? 0 : at->span.start);
    }
};

Cell standingCell(const Item& item) {
    if (item.placement() == nullptr)
        return {"unread", "Its document has not been read. The work is kept.", theme().muted};
    switch (item.placement()->standing) {
    case Standing::Lost:
        return {"lost",
                "Its text is no longer in the document, or cleaning removes it. It is kept, and holds again if the "
                "text comes back.",
                theme().danger};
    case Standing::Stale:
        return {"stale", item.isCut ? "The text at the cut has changed." : "The chunk has changed since.",
                theme().warning};
    case Standing::Overruled:
        return {"overruled", "Its author has judged these chunks again.", theme().muted};
    case Standing::Fresh:
        break;
    }
    return {"current", "It holds as it was given."};
}

Cell workCell(const Item& item) {
    if (!item.isCut)
        return {.text = labelOf(item.verdict().judgement), .color = colorOf(item.verdict().judgement)};
    return {std::array{"split", "merge", "moved start", "moved end"}[static_cast<std::size_t>(item.cut().kind)]};
}

Cell chunksCell(const Item& item) {
    if (item.placement() == nullptr || item.placement()->chunks.empty())
        return {};
    const std::vector<std::size_t>& chunks = item.placement()->chunks;
    return {QString::number(chunks.front()) + (chunks.size() > 1 ? "–" + QString::number(chunks.back()) : "")};
}

class ReviewTable : public RowTable {
public:
    explicit ReviewTable(Workbench& bench)
        : RowTable("Review"), bench_(bench), project_(OpenProject::of(bench.state())),
          corpus_(Corpus::of(bench.state())) {
        add("Document", "The document that it is about.", 0, [](const Item& item) { return Cell{qs(item.document)}; });
        add("#", "The chunks that a verdict holds for.", 62, chunksCell);
        add("State", "Lost and stale work comes first.", 76, standingCell);
        add("Work", "The verdict or the manual cut.", 100, workCell);
        add("By", "Who gave the verdict.", 84,
            [](const Item& item) { return Cell{item.isCut ? "" : qs(item.verdict().author)}; });
        add("Note", "The reviewer's note.", 0, [](const Item& item) {
            return item.isCut ? Cell()
                              : Cell{qs(excerpt(item.verdict().note, shownCharacters)), qs(item.verdict().note)};
        });
        add("Text", "How the text began when the work was done.", 0, [](const Item& item) {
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
        remove_ = addReviewAction(
            bench, "&Delete Listed Work",
            "Deletes the verdict or cut that is chosen in the Review tab, whoever made it.", QKeySequence::Delete,
            [this] { remove(); }, true);
        bench.addTab(this,
                     "Every verdict and manual cut of the project, lost and stale ones first. Delete removes one.");
        connect(&corpus_, &Corpus::changed, this, &ReviewTable::arrange);
        arrange();
    }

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
        setWindowTitle("Review " + number(items_.size()) + (stale > 0 ? " · " + number(stale) + " stale" : "") +
                       (lost > 0 ? " · " + number(lost) + " lost" : ""));
        bench_.setTabAvailable(this, !items_.empty());
        remove_->setEnabled(isVisible() && currentRow());
    }

    void remove() {
        const Item item = items_[*currentRow()];
        project_.change("deleting review work", [&](Project& project) {
            Review& review = project.find(item.document)->review;
            if (item.isCut)
                std::erase(review.cuts, item.cut());
            else
                std::erase(review.verdicts, item.verdict());
        });
    }

    Workbench& bench_;
    OpenProject& project_;
    Corpus& corpus_;
    std::vector<Item> items_;
    /// A window that is being destroyed hides its tabs after its actions have gone.
    QPointer<QAction> remove_;
};

Cell reviewCell(const Result& result, std::size_t chunk) {
    if (!result.review || result.review->on(chunk).empty())
        return {};
    const std::vector<std::size_t>& indexes = result.review->on(chunk);
    const Verdict& last = result.review->review.verdicts[indexes.back()];
    QString text = hasStaleVerdict(result, chunk) ? "stale " : "";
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

void installReviewTable(Workbench& bench) {
    const auto gravestFirst = [] {
        return [](const Result& result, std::size_t chunk) {
            return !result.review || result.review->on(chunk).empty()
                       ? 1.0
                       : -static_cast<double>(result.review->judgementOf(chunk));
        };
    };
    bench.addChunkColumn({"Review", "The verdicts on the chunk, and a note.", 0, reviewCell, gravestFirst,
                          [](const Result& result) { return result.review && !result.review->byChunk.empty(); }});
    new ReviewTable(bench);
}

} // namespace chunkscope::ui
