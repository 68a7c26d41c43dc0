#include "core/read/containers/csv_reader.h"

#include "core/base/utf8.h"
#include "core/read/containers/csv.h"
#include "core/read/containers/sheet_layout.h"
#include "core/read/decode.h"
#include "core/read/inline_marks.h"
#include "core/read/picture_data.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// In bytes. A shorter cell is not searched for a picture.
constexpr std::size_t shortestPictureCell = 100;

/// A table that was copied out of a chat or a README comes in a code fence. Lines keep their numbers.
std::string_view withoutFence(std::string_view text) {
    const std::string_view content = trimmed(text);
    const std::size_t firstBreak = content.find_first_of("\r\n");
    if (!content.starts_with("```") || !(content.ends_with("\n```") || content.ends_with("\r```")))
        return text;
    return content.substr(firstBreak, content.size() - 3 - firstBreak);
}

std::string withPictureDataAsFurniture(std::string_view cell) {
    std::string text;
    std::size_t copied = 0;
    for (const Span data : findPictureData(cell)) {
        text.append(Span{copied, data.start}.of(cell)).append(asFurniture(data.of(cell)));
        copied = data.end;
    }
    return text.append(cell.substr(copied));
}

containers::Grid gridOf(std::string_view text, char usual, const Work& work) {
    containers::Grid grid;
    // Room that is never used takes no memory, while growing by doubling would hold the cells twice.
    grid.cells.reserve(static_cast<std::size_t>(std::count_if(
                           text.begin(), text.end(),
                           [](char c) { return c == ',' || c == ';' || c == '\t' || c == '|' || c == '\n'; })) +
                       1);
    std::size_t row = 0;
    std::size_t lastLine = 0;
    const auto add = [&](const CsvRow& record) {
        row += record.line - lastLine;
        lastLine = record.lastLine;
        for (std::size_t column = 0; column < record.cells.size(); ++column) {
            const std::string& cell = record.cells[column];
            if (cell.size() < shortestPictureCell)
                grid.add(row, column, cell);
            else
                grid.add(row, column, withPictureDataAsFurniture(cell));
        }
    };
    forEachCsvRow(text, usual, add, work);
    return grid;
}

template <char usual>
Document readSeparated(const Source& source, const ReadOptions& options, const Work& work) {
    containers::Grid grid = gridOf(withoutFence(decodeText(source.bytes, options.encoding)), usual, work);
    DocumentBuilder builder;
    addSheet(builder, grid.cells, grid.shape, work);
    return builder.finish();
}

} // namespace

Format csvFormat() {
    return {"csv", "CSV", {".csv"}, nullptr, readSeparated<','>};
}

Format tsvFormat() {
    return {"tsv", "TSV", {".tsv", ".tab"}, nullptr, readSeparated<'\t'>};
}

} // namespace chunkscope
