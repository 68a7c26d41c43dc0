#include "ui/panels/findings_table.h"

#include "core/export/report/twins.h"
#include "ui/panels/row_table.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/views/theme.h"
#include "ui/window/workbench.h"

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
    explicit FindingsTable(State& state) : RowTable("Findings"), state_(state) {
        addColumn({"Chunk", "The chunk's number.", 74, [this](std::size_t row) {
                       const std::size_t chunk = entries()[row].chunk;
                       return Cell{.text = QString::number(chunk), .swatch = theme().chunk(chunk).strong};
                   }});
        addColumn(
            {"Finding", "A filled mark means that text is lost or a limit is broken.", 200, [this](std::size_t row) {
                 const FindingInfo& info = describe(entries()[row].finding);
                 const std::size_t count = state_.result().analysis->statistics.count(info.finding);
                 return Cell{(info.grave ? "▲ " : "△ ") + qs(info.label),
                             qs(info.name) + ", in " + number(count, "chunk"),
                             info.grave ? theme().danger : theme().warning};
             }});
        addColumn(
            {"Advice", "What would help.", 0, [this](std::size_t row) { return Cell{adviceFor(entries()[row])}; }});
        picked = [this](std::size_t row) {
            const Entry entry = entries()[row];
            state_.select(entry.chunk, State::Reveal::No);
            state_.reveal(placeOf(state_.result(), entry));
        };
        activated = [this](std::size_t row) {
            if (const auto repeat = repeatIn(entries()[row]))
                state_.select(repeat->twin.index);
        };
        connect(&state, &State::resultChanged, this, [this] {
            setRowCount(entries().size());
            setWindowTitle(state_.hasChunks() ? "Findings " + number(rowCount()) : "Findings");
        });
        connect(&state, &State::selectionChanged, this, &FindingsTable::markSelected);
    }

private:
    const std::vector<Entry>& entries() const { return state_.findings()->entries; }

    std::optional<Repeat> repeatIn(Entry entry) const {
        const bool repeats = entry.finding == Finding::Duplicate || entry.finding == Finding::NearDuplicate;
        return repeats ? repeatOf(state_.result(), entry.chunk) : std::nullopt;
    }

    QString adviceFor(Entry entry) const {
        if (const auto repeat = repeatIn(entry))
            return qs(describe(*repeat)) + " Double-click to see its twin.";
        return qs(describe(entry.finding).advice);
    }

    void markSelected() {
        const auto chunk = state_.selected();
        if (currentRow() && entries()[*currentRow()].chunk == chunk)
            return;
        if (!chunk || state_.result().analysis->chunks[*chunk].findings.empty())
            return setCurrentRow(std::nullopt);
        const Entry gravest{state_.result().analysis->chunks[*chunk].findings.list().front(),
                            static_cast<std::uint32_t>(*chunk)};
        setCurrentRow(std::lower_bound(entries().begin(), entries().end(), gravest) - entries().begin());
    }

    State& state_;
};

} // namespace

void installFindingsTable(Workbench& bench) {
    bench.addTab(new FindingsTable(bench.state()),
                 "What is wrong or doubtful, the gravest first. Click a row to see it.");
}

} // namespace chunkscope::ui
