#include "ui/features/chunks/chunks.h"

#include "core/export/report/twins.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/row_table.h"
#include "ui/widgets/theme.h"

namespace chunkscope::ui {

namespace {

using Entry = FindingIndex::Entry;

/// Where in the text a finding is to be seen.
Span placeOf(const Result& result, Entry entry) {
    const Span span = result.chunks()[entry.chunk].span;
    return entry.finding == Finding::Truncated ? result.analysis->chunks[entry.chunk].truncated : span;
}

class FindingsTable : public RowTable {
public:
    explicit FindingsTable(Session& session) : RowTable(Tr::tr("Findings")), session_(session) {
        addColumn({Tr::tr("Chunk"), Tr::tr("The chunk's number."), 64, [this](std::size_t row) {
                       const std::size_t chunk = entries()[row].chunk;
                       return Cell{.text = QString::number(chunk), .swatch = theme().chunk(chunk).strong};
                   }});
        addColumn({Tr::tr("Finding"), Tr::tr("A filled mark means that text is lost or a limit is broken."), 160,
                   [this](std::size_t row) {
                       const FindingInfo& info = describe(entries()[row].finding);
                       const std::size_t count = session_.result().analysis->statistics.count(info.finding);
                       return Cell{(info.grave ? "▲ " : "△ ") + qs(info.label),
                                   Tr::tr("%1, in %2").arg(qs(info.label), chunksText(count)),
                                   info.grave ? theme().danger : theme().warning};
                   }});
        addColumn({Tr::tr("Advice"), Tr::tr("What would help."), 0,
                   [this](std::size_t row) { return Cell{adviceOn(entries()[row])}; }});
        picked = [this](std::size_t row) {
            const Entry entry = entries()[row];
            session_.select(entry.chunk, Session::Reveal::No);
            session_.reveal(placeOf(session_.result(), entry));
        };
        activated = [this](std::size_t row) {
            if (const auto repeat = repeatIn(entries()[row]))
                session_.select(repeat->twin.index);
        };
        connect(&session, &Session::resultChanged, this, [this] {
            setRowCount(entries().size());
            setWindowTitle(session_.hasChunks() ? Tr::tr("Findings %1").arg(number(rowCount())) : Tr::tr("Findings"));
        });
        connect(&session, &Session::selectionChanged, this, &FindingsTable::markSelected);
    }

private:
    const std::vector<Entry>& entries() const { return session_.findings()->entries; }

    std::optional<Repeat> repeatIn(Entry entry) const {
        const bool repeats = entry.finding == Finding::Duplicate || entry.finding == Finding::NearDuplicate;
        return repeats ? repeatOf(session_.result(), entry.chunk) : std::nullopt;
    }

    QString adviceOn(Entry entry) const {
        if (const auto repeat = repeatIn(entry))
            return Tr::tr("%1 Double-click to see the chunk that it repeats.").arg(qs(describe(*repeat)));
        return messageText(adviceFor(entry.finding, session_.result().recipe));
    }

    void markSelected() {
        const auto chunk = session_.selected();
        if (currentRow() && entries()[*currentRow()].chunk == chunk)
            return;
        if (!chunk || session_.result().analysis->chunks[*chunk].findings.empty())
            return setCurrentRow(std::nullopt);
        const Entry gravest{session_.result().analysis->chunks[*chunk].findings.list().front(),
                            static_cast<std::uint32_t>(*chunk)};
        setCurrentRow(std::lower_bound(entries().begin(), entries().end(), gravest) - entries().begin());
    }

    Session& session_;
};

} // namespace

void installFindingsTable(Shell& shell) {
    shell.panels().addTable(new FindingsTable(shell.session()), 200, "Findings",
                            Tr::tr("What is wrong or doubtful, the gravest first. Click a row to see it."),
                            {chunksView, pagesView});
}

} // namespace chunkscope::ui
