#include "ui/widgets/chunks/chunk_table.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/recipe/options.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/widgets/chunks/chunk_wording.h"
#include "ui/widgets/theme.h"

#include <numeric>

namespace chunkscope::ui {

namespace {

constexpr int sizeColumn = 1;

template <class Key>
std::function<ChunkColumn::SortKey()> by(Key key) {
    return [key] {
        return [key](const Result& result, std::size_t chunk) { return static_cast<double>(key(result, chunk)); };
    };
}

template <class Figure>
ChunkColumn figureColumn(const QString& title, const QString& tip, int width, Figure figure) {
    return {title, tip, width,
            [figure](const Result& result, std::size_t i) { return Cell{number(figure(result, i))}; }, by(figure)};
}

Cell sectionCell(const Result& result, std::size_t chunk) {
    std::vector<std::string> path = result.measured->outline.sectionOf(result.chunks()[chunk].span);
    for (std::string& heading : path)
        heading = excerpt(heading, 120);
    return {path.empty() ? QString() : qs(path.back()), qs(joined(path, " > "))};
}

Cell openingCell(const Result& result, std::size_t chunk) {
    constexpr std::size_t shown = 240;
    const std::string_view text = result.chunks()[chunk].span.of(result.text());
    return {.text = qs(excerpt(text.substr(0, codePointStart(text, std::min(text.size(), 8 * shown))), shown))};
}

Cell findingsCell(const Result& result, std::size_t chunk) {
    const FindingSet findings = result.analysis->chunks[chunk].findings;
    if (findings.empty())
        return {};
    const bool grave = anyGrave(findings);
    return {(grave ? "▲ " : "△ ") + findingLabels(result, chunk), findingAdvice(result, chunk),
            grave ? theme().danger : theme().warning};
}

/// Ascending, the gravest come first.
int gravity(const Result& result, std::size_t chunk) {
    const std::vector<Finding> findings = result.analysis->chunks[chunk].findings.list();
    return findings.empty() ? static_cast<int>(allFindings().size()) : static_cast<int>(findings.front());
}

std::vector<ChunkColumn> builtInColumns() {
    using std::size_t;
    const auto inTextOrder = by([](const Result&, size_t i) { return i; });
    const auto numberCell = [](const Result&, size_t i) {
        return Cell{.text = QString::number(i), .swatch = theme().chunk(i).strong};
    };
    ChunkColumn tokens =
        figureColumn(Tr::tr("Tokens"), Tr::tr("Tokens of context and text, with the model's special ones."), 68,
                     [](const Result& r, size_t i) { return r.analysis->chunks[i].tokens; });
    tokens.shown = [](const Result& result) { return result.recipe.chunk.unit != Unit::Tokens; };
    ChunkColumn page =
        figureColumn(Tr::tr("Page"), Tr::tr("The page on which the chunk starts."), 50, [](const Result& r, size_t i) {
            return pageAt(r.document(), r.chunks()[i].span.start).value_or(0);
        });
    page.shown = [](const Result& result) { return !result.document().pageStarts.empty(); };
    return {
        {"#", Tr::tr("The chunk's number, from 0."), 64, numberCell, inTextOrder},
        figureColumn(Tr::tr("Size"), Tr::tr("The length of context and text."), 76,
                     [](const Result& r, size_t i) { return r.chunks()[i].size; }),
        tokens,
        figureColumn(Tr::tr("Overlap"), Tr::tr("The length shared with the chunk before."), 66,
                     [](const Result& r, size_t i) { return r.chunks()[i].shared; }),
        page,
        {Tr::tr("Section"), Tr::tr("The heading that the chunk stands under."), 180, sectionCell, inTextOrder,
         [](const Result& result) { return !result.measured->outline.headings().empty(); }, true},
        {Tr::tr("Text"), Tr::tr("How the chunk begins."), 0, openingCell},
        {Tr::tr("Findings"), Tr::tr("What is wrong or doubtful about the chunk."), 124, findingsCell, by(gravity),
         [](const Result& result) { return !result.analysis->statistics.findings.empty(); }, true},
    };
}

} // namespace

ChunkTable::ChunkTable(Session& session) : RowTable(Tr::tr("Chunks")), session_(session) {
    for (ChunkColumn& column : builtInColumns())
        addColumn(std::move(column));
    picked = [this](std::size_t row) {
        if (result_.set == session_.result().set)
            session_.select(chunkOf(row));
    };
    pickedMany = [this](std::vector<std::size_t> rows, std::size_t current) {
        std::ranges::transform(rows, rows.begin(), [this](std::size_t row) { return chunkOf(row); });
        if (result_.set == session_.result().set)
            session_.selectMany(std::move(rows), chunkOf(current));
    };
    isPicked = [this](std::size_t row) { return session_.isSelected(chunkOf(row)); };
    sorted = [this](int column, Qt::SortOrder order) {
        sortColumn_ = column;
        sortOrder_ = order;
        sortChanged_ = true;
        arrange();
    };
    connect(&session, &Session::resultChanged, this, &ChunkTable::arrange);
    connect(&session, &Session::selectionChanged, this, &ChunkTable::markSelected);
}

void ChunkTable::addColumn(ChunkColumn column) {
    RowTable::addColumn({column.title, column.tip, column.width,
                         [this, cell = column.cell](std::size_t row) { return cell(result_, chunkOf(row)); },
                         column.sortKey != nullptr, column.givesWay});
    setColumnVisible(static_cast<int>(columns_.size()), !column.shown);
    columns_.push_back(std::move(column));
}

void ChunkTable::arrange() {
    if (!session_.hasChunks() || (sortColumn_ == 0 && sortOrder_ == Qt::AscendingOrder)) {
        sorting_.cancel();
        return present(session_.result(), nullptr);
    }
    sorting_.queue([this, result = session_.result(), key = columns_[static_cast<std::size_t>(sortColumn_)].sortKey(),
                    sign = sortOrder_ == Qt::AscendingOrder ? 1 : -1](const Work&) {
        std::vector<double> keys(result.chunks().size());
        for (std::size_t chunk = 0; chunk < keys.size(); ++chunk)
            keys[chunk] = sign * key(result, chunk);
        auto order = std::make_shared<Order>();
        order->chunks.resize(keys.size());
        order->rows.resize(keys.size());
        std::iota(order->chunks.begin(), order->chunks.end(), 0);
        std::stable_sort(order->chunks.begin(), order->chunks.end(), [&](auto a, auto b) { return keys[a] < keys[b]; });
        for (std::uint32_t row = 0; row < keys.size(); ++row)
            order->rows[order->chunks[row]] = row;
        return [this, result, order] { present(result, order); };
    });
}

void ChunkTable::present(Result result, std::shared_ptr<const Order> order) {
    const bool reordered = result.set == result_.set && std::exchange(sortChanged_, false);
    result_ = std::move(result);
    order_ = std::move(order);
    setRowCount(result_.set ? result_.chunks().size() : 0);
    setWindowTitle(result_.set ? Tr::tr("Chunks %1").arg(number(rowCount())) : Tr::tr("Chunks"));
    if (!result_.set)
        return;
    for (std::size_t i = 0; i < columns_.size(); ++i)
        setColumnVisible(static_cast<int>(i), !columns_[i].shown || columns_[i].shown(result_));
    const QString tokens = result_.tokenizer->isEstimate() ? "~Tokens" : Tr::tr("Tokens");
    const Unit unit = result_.recipe.chunk.unit;
    setColumnTitle(sizeColumn, unit == Unit::Tokens ? tokens : qs(describe(unit).label));
    setColumnTitle(sizeColumn + 1, tokens);
    markSelected();
    // Who sorts wants to see the extremes, not where the selected chunk went.
    if (reordered && order_)
        scrollToTop();
}

void ChunkTable::markSelected() {
    const auto chunk = result_.set == session_.result().set ? session_.selected() : std::nullopt;
    setCurrentRow(chunk && order_ ? std::optional<std::size_t>(order_->rows[*chunk]) : chunk);
}

} // namespace chunkscope::ui
