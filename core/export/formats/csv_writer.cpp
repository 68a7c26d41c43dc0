#include "core/export/formats/csv_writer.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/export/formats/format_writer.h"
#include "core/export/text/field_text.h"
#include "core/review/anchor.h"
#include "core/text/letters.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// Records as CSV for spreadsheets, with empty `verdict`, `note` and `reviewer` columns to fill in.
class CsvWriter {
public:
    /// Excel's limit for a cell, in UTF-16 units. A longer one would spill into the following rows.
    static constexpr std::size_t cellLimit = 32'767;

    /// With no `fields`, all of them, those that a reviewer reads coming first.
    CsvWriter(std::vector<std::string> fields, char separator, std::string_view verdictHeading);

    /// Starts with the byte-order mark, without which Excel does not read UTF-8.
    std::string header() const;
    /// `place` is the last column: one word that leads a verdict back to the chunk's text.
    std::string row(const Record& record, std::string_view place);

    /// How many cells have been cut at `cellLimit`.
    std::size_t cutCells() const { return cutCells_; }

private:
    std::vector<std::string> columns_;
    char separator_;
    std::string_view verdictHeading_;
    std::size_t cutCells_ = 0;
};

const std::vector<std::string> reviewerColumns{"verdict", "note", "reviewer"};

bool holds(const std::vector<std::string>& names, const std::string& name) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

bool needsGuard(std::string_view text) {
    while (text.starts_with('\''))
        text.remove_prefix(1);
    if (text.starts_with('\t') || text.starts_with('\r'))
        return true;
    text = trimmed(text);
    if (text.empty())
        return false;
    const bool formula =
        std::u32string_view(U"=+-@＝＋－＠").find(decodeAt(text, 0).point) != std::u32string_view::npos;
    const bool numberOrDate = isAsciiDigit(text[0]) && text.find_first_not_of("0123456789 .,:/-%eE") == text.npos;
    return formula || numberOrDate;
}

/// Says whether it had to.
bool cutToLimit(std::string& text) {
    if (text.size() <= CsvWriter::cellLimit)
        return false;
    std::size_t lastFitting = 0;
    std::size_t units = 0;
    for (std::size_t at = 0; at < text.size() && units <= CsvWriter::cellLimit;) {
        const auto [point, size] = decodeAt(text, at);
        units += point > 0xFFFF ? 2 : 1;
        at += size;
        lastFitting = units < CsvWriter::cellLimit ? at : lastFitting;
    }
    if (units <= CsvWriter::cellLimit)
        return false;
    text.replace(lastFitting, std::string::npos, "…");
    return true;
}

void appendQuoted(std::string& row, std::string_view text) {
    row += '"';
    for (const char byte : text)
        row.append(byte == '"' ? 2 : 1, byte);
    row += '"';
}

CsvWriter::CsvWriter(std::vector<std::string> fields, char separator, std::string_view verdictHeading)
    : columns_(std::move(fields)), separator_(separator), verdictHeading_(verdictHeading) {
    const bool all = columns_.empty();
    if (all)
        columns_ = {"doc_id", "index", "text"};
    columns_.insert(columns_.end(), reviewerColumns.begin(), reviewerColumns.end());
    if (!all)
        return;
    columns_.insert(columns_.end(), {"review", "findings", "context", "section", "page", "page_end", "size"});
    for (const std::string& field : recordFields())
        if (!holds(columns_, field))
            columns_.push_back(field);
}

std::string CsvWriter::header() const {
    std::vector<std::string> headings = columns_;
    std::ranges::replace(headings, "verdict", verdictHeading_);
    return "\uFEFF" + joined(headings, {&separator_, 1}) + separator_ + "place\r\n";
}

std::string CsvWriter::row(const Record& record, std::string_view place) {
    std::string row;
    for (const std::string& column : columns_) {
        row.append(&column == columns_.data() ? 0 : 1, separator_);
        std::string text = holds(reviewerColumns, column) ? "" : fieldText(record, column);
        if (text.empty())
            continue;
        const FieldValue value = fieldOf(record, column);
        if (std::holds_alternative<const std::size_t*>(value) ||
            std::holds_alternative<const std::optional<std::size_t>*>(value)) {
            row += text;
            continue;
        }
        text.insert(0, needsGuard(text) ? "'" : "");
        cutCells_ += cutToLimit(text) ? 1 : 0;
        appendQuoted(row, text);
    }
    return row.append(1, separator_).append(place) + "\r\n";
}

void writeRows(const DocumentExport& document, CsvWriter csv) {
    if (document.isFirst)
        document.write(csv.header());
    const AnchorMaker anchors(document.records.result());
    document.writeEach([&](const Record& record) { return csv.row(record, placeText(anchors.ofChunk(record.index))); });
    if (csv.cutCells() > 0)
        document.warnings.push_back("Shortened " + counted(csv.cutCells(), "cell") + " to a spreadsheet's limit of " +
                                    grouped(CsvWriter::cellLimit) + " characters. JSON Lines holds all of the text.");
}

void writeCsv(const DocumentExport& document) {
    writeRows(document, {document.fields, document.options.separator, "verdict"});
}

void writeSheet(const DocumentExport& document) {
    writeRows(document,
              {{"doc_id", "page", "section", "text"}, document.options.separator, "verdict (accept / flag / exclude)"});
}

} // namespace

FormatWriter describeSheetFormat() {
    return {.write = writeSheet, .takesSeparator = true};
}

FormatWriter describeCsvFormat() {
    return {.write = writeCsv, .takesFields = true, .takesSeparator = true};
}

std::string_view unguardedCell(std::string_view cell) {
    return cell.substr(cell.starts_with('\'') && needsGuard(cell) ? 1 : 0);
}

} // namespace chunkscope
