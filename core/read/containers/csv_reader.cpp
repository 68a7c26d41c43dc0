#include "core/read/containers/csv_reader.h"

#include "core/base/utf8.h"
#include "core/read/containers/csv.h"
#include "core/read/containers/sheet_layout.h"
#include "core/read/decode.h"

namespace chunkscope {

namespace {

/// A table that was copied out of a chat or a README comes in a code fence. Lines keep their numbers.
std::string_view withoutFence(std::string_view text) {
    const std::string_view content = trimmed(text);
    const std::size_t firstBreak = content.find_first_of("\r\n");
    if (!content.starts_with("```") || !(content.ends_with("\n```") || content.ends_with("\r```")))
        return text;
    return content.substr(firstBreak, content.size() - 3 - firstBreak);
}

Document readSeparated(const Source& source, const ReadOptions& options, char usual, const Work& work) {
    const std::vector<CsvRow> rows = parseCsv(withoutFence(decodeText(source.bytes, options.encoding)), usual, work);
    std::vector<office::Cell> cells;
    std::size_t row = 0;
    std::size_t lastLine = 0;
    for (const CsvRow& record : rows) {
        row += record.line - lastLine;
        lastLine = record.lastLine;
        for (std::size_t column = 0; column < record.cells.size(); ++column)
            if (const std::string_view text = trimmed(record.cells[column]); !text.empty())
                cells.push_back({row, column, text});
    }
    DocumentBuilder builder;
    office::addSheet(builder, cells, work);
    return builder.finish();
}

} // namespace

Document readCsv(const Source& source, const ReadOptions& options, const Work& work) {
    return readSeparated(source, options, ',', work);
}

Document readTsv(const Source& source, const ReadOptions& options, const Work& work) {
    return readSeparated(source, options, '\t', work);
}

} // namespace chunkscope
