#include "ui/features/documents/documents.h"

#include "core/review/reviewed.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/corpus.h"
#include "ui/session/open_project.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/row_table.h"
#include "ui/widgets/theme.h"

#include <QAction>

namespace chunkscope::ui {

namespace {

using Status = Corpus::Status;

enum ColumnIndex { DocumentColumn, StatusColumn, ChunksColumn, FindingsColumn, ReviewColumn };

struct FindingCounts {
    std::size_t grave = 0;
    std::size_t others = 0;
};

FindingCounts findingsOf(const Corpus::Entry& entry) {
    FindingCounts counts;
    for (const auto& [finding, chunks] : entry.statistics.findings)
        (describe(finding).grave ? counts.grave : counts.others) += chunks;
    return counts;
}

Cell statusCell(const Corpus::Entry& entry) {
    const QString reason = messageText(entry.reason);
    switch (entry.status) {
    case Status::Failed:
        return {Tr::tr("failed"), reason, theme().danger};
    case Status::Locked:
        return {Tr::tr("locked"), reason, theme().danger};
    case Status::Empty:
        return {Tr::tr("empty"), reason, theme().warning};
    case Status::Unsupported:
        return {Tr::tr("unsupported"), reason, theme().warning};
    case Status::Ready:
        return {Tr::tr("ready"), reason, theme().text};
    case Status::Waiting:
        break;
    }
    return {Tr::tr("waiting"), reason, theme().muted};
}

Cell findingsCell(const Corpus::Entry& entry) {
    const auto [grave, others] = findingsOf(entry);
    QStringList parts;
    if (grave > 0)
        parts << "▲ " + number(grave);
    if (others > 0)
        parts << "△ " + number(others);
    QStringList lines;
    for (const auto& [finding, chunks] : entry.statistics.findings)
        lines << qs(describe(finding).label) + ": " + chunksText(chunks);
    return {parts.join("  "), lines.join('\n'), grave > 0 ? theme().danger : theme().warning};
}

std::size_t judgedIn(const Corpus::Entry& entry) {
    return entry.review ? entry.review->byChunk.size() : 0;
}

Cell reviewCell(const ProjectDocument& document, const Corpus::Entry& entry) {
    if (document.review.empty())
        return {};
    if (!entry.review)
        return {Tr::tr("%1 kept").arg(number(document.review.verdicts.size() + document.review.cuts.size())),
                Tr::tr("Review work that is kept until the document can be read."), theme().muted};
    const AppliedReview& review = *entry.review;
    const QString text = review.lost > 0 ? Tr::tr("%1 lost").arg(number(review.lost))
                         : review.stale > 0
                             ? Tr::tr("%1 stale").arg(number(review.stale))
                             : Tr::tr("%1 of %2").arg(number(judgedIn(entry)), number(entry.statistics.chunks));
    return {text,
            Tr::tr("%1 with a verdict or note, %2 excluded; %3; %4 stale, %5 lost.")
                .arg(chunksText(judgedIn(entry)), number(review.excluded),
                     Tr::tr("%Ln manual cut(s)", nullptr, review.cuts.size()), number(review.stale),
                     number(review.lost)),
            review.lost + review.stale > 0 ? theme().warning : theme().text};
}

class DocumentsTable : public RowTable {
public:
    explicit DocumentsTable(Shell& shell)
        : RowTable(Tr::tr("Documents")), shell_(shell), project_(shell.session().project()),
          corpus_(shell.session().corpus()) {
        add(Tr::tr("Document"), Tr::tr("Its path in the project's folder, which is its doc_id."), 0,
            [](const auto& document, const auto&) { return Cell{qs(document.id)}; });
        add(Tr::tr("Status"), Tr::tr("Sorts the worst first: by the text that a search loses, then by findings."), 92,
            [this](const ProjectDocument& document, const auto& entry) {
                if (document.leftOut)
                    return Cell{Tr::tr("left out"), Tr::tr("It is in no export, total or score."), theme().muted};
                const auto problem = entry.status == Status::Ready ? corpus_.openProblemOf(document) : std::nullopt;
                return problem ? Cell{Tr::tr("needs a look"), qs(problem->detail), theme().warning} : statusCell(entry);
            });
        add(Tr::tr("Chunks"), Tr::tr("How many chunks the recipe makes of it."), 62,
            [](const auto&, const auto& entry) {
                return Cell{entry.status == Status::Ready ? number(entry.statistics.chunks) : QString()};
            });
        add(Tr::tr("Findings"), Tr::tr("Filled: text is lost or a limit is broken. Hollow: matters of quality."), 92,
            [](const auto&, const auto& entry) { return findingsCell(entry); });
        add(Tr::tr("Review"), Tr::tr("How many of its chunks have a verdict, unless some work is stale or lost."), 72,
            reviewCell);
        add(Tr::tr("Problem"), Tr::tr("Its worst problem, why it is not ready, or what its reader warns of."), 0,
            [this](const auto& document, const auto& entry) {
                const auto problem = corpus_.openProblemOf(document);
                return Cell{messageText(problem ? problem->summary : entry.reason)};
            });
        picked = [this](std::size_t row) {
            chosen_ = true;
            project_.show(rows_[row]);
        };
        activated = [this](std::size_t) { shell_.menus().action(ActionId::DocumentSettings).trigger(); };
        sorted = [this](int column, Qt::SortOrder order) {
            column_ = column;
            order_ = order;
            arrange();
            scrollToTop();
        };
        shell.panels().addTable(this, 600, "Documents",
                                Tr::tr("The project's documents, the worst first. Click one to open it."),
                                {chunksView, pagesView});
        constexpr auto view = Menu::View;
        steps_ = {shell.menus().add(view, 140, Tr::tr("Next Do&cument"),
                                    Tr::tr("Opens the next document of the Documents tab."),
                                    QKeySequence("Ctrl+PgDown"), [this] { step(1); }),
                  shell.menus().add(view, 150, Tr::tr("Previous Doc&ument"), Tr::tr("Opens the document before."),
                                    QKeySequence("Ctrl+PgUp"), [this] { step(-1); })};

        connect(&corpus_, &Corpus::changed, this, &DocumentsTable::arrange);
        connect(&project_, &OpenProject::currentChanged, this, &DocumentsTable::markWanted);
        connect(&project_, &OpenProject::replaced, this, [this] {
            chosen_ = false;
            arrange();
        });
        arrange();
    }

private:
    void add(const QString& title, const QString& tip, int width,
             const std::function<Cell(const ProjectDocument&, const Corpus::Entry&)>& cell) {
        const auto ofRow = [this, cell](std::size_t row) {
            const ProjectDocument* document = project_.find(rows_[row]);
            const Corpus::Entry& entry = corpus_.entry(rows_[row]);
            Cell made = document != nullptr ? cell(*document, entry) : Cell();
            if (entry.outdated)
                made.color = theme().muted;
            return made;
        };
        addColumn({title, tip, width, ofRow, columns_ <= ReviewColumn,
                   columns_ == ReviewColumn || columns_ == FindingsColumn});
        ++columns_;
    }

    /// The lower, the earlier.
    using Key = std::array<double, 5>;

    Key keyOf(const ProjectDocument& document) const {
        const Corpus::Entry& entry = corpus_.entry(document.id);
        const auto most = [](std::size_t count) { return -static_cast<double>(count); };
        const auto [grave, others] = findingsOf(entry);
        switch (column_) {
        case StatusColumn:
            return {-corpus_.lossOf(document), static_cast<double>(entry.status), most(grave),
                    most(entry.reason.empty() ? 0 : 1), most(others)};
        case ChunksColumn:
            return {-most(entry.statistics.chunks)};
        case FindingsColumn:
            return {most(grave), most(others)};
        case ReviewColumn:
            return {most(entry.review ? entry.review->lost : 0), most(entry.review ? entry.review->stale : 0),
                    most(judgedIn(entry))};
        default:
            return {};
        }
    }

    void arrange() {
        std::vector<std::pair<Key, const std::string*>> keyed;
        for (const ProjectDocument& document : project_.documents())
            keyed.emplace_back(keyOf(document), &document.id);
        std::ranges::stable_sort(keyed, {}, [](const auto& each) { return each.first; });
        if (order_ == Qt::DescendingOrder)
            std::ranges::reverse(keyed);
        rows_.clear();
        for (const auto& [key, id] : keyed)
            rows_.push_back(*id);
        setRowCount(rows_.size());
        // Rows change places while the table fills, which must not move the part that the user is looking at.
        setCurrentRow(rowOfWanted(), Scroll::No);

        const std::size_t waiting = rows_.size() > 1 ? corpus_.waiting() : 0;
        setWindowTitle(waiting > 0
                           ? Tr::tr("Documents %1 of %2").arg(number(rows_.size() - waiting), number(rows_.size()))
                           : Tr::tr("Documents %1").arg(number(rows_.size())));
        shell_.panels().setTableAvailable(this, rows_.size() > 1);
        for (QAction* action : steps_)
            action->setEnabled(rows_.size() > 1);
        openAnyIfFirstFailed();
    }

    /// A folder whose first file cannot be read should not look as if none could.
    void openAnyIfFirstFailed() {
        if (chosen_ || project_.current() != nullptr || !shell_.session().failedOpening())
            return;
        const auto ready = std::ranges::find_if(project_.documents(), [&](const auto& document) {
            return corpus_.entry(document.id).status == Status::Ready;
        });
        chosen_ = ready != project_.documents().end();
        if (chosen_)
            project_.show(ready->id);
    }

    std::optional<std::size_t> rowOfWanted() const {
        const auto found = std::ranges::find(rows_, project_.wanted());
        return found == rows_.end() ? std::nullopt : std::optional<std::size_t>(found - rows_.begin());
    }

    void markWanted() { setCurrentRow(rowOfWanted(), chosen_ ? Scroll::Yes : Scroll::No); }

    void step(int by) {
        const std::size_t row = rowOfWanted().value_or(0) + static_cast<std::size_t>(by);
        if (row < rows_.size())
            picked(row);
        else
            shell_.say(by > 0 ? Tr::tr("This is the last document.") : Tr::tr("This is the first document."));
    }

    Shell& shell_;
    OpenProject& project_;
    Corpus& corpus_;
    std::vector<std::string> rows_;
    int columns_ = 0;
    int column_ = StatusColumn;
    Qt::SortOrder order_ = Qt::AscendingOrder;
    /// The user has gone to a document of this project.
    bool chosen_ = false;
    std::array<QAction*, 2> steps_{};
};

} // namespace

void installDocumentsTable(Shell& shell) {
    new DocumentsTable(shell);
}

} // namespace chunkscope::ui
