#include "core/read/containers/csv.h"

#include "core/base/error.h"
#include "core/base/utf8.h"

#include <csv.h>

#include <algorithm>
#include <map>
#include <new>
#include <optional>
#include <utility>

namespace chunkscope {

namespace {

/// How much of the text decides on the separator.
constexpr std::size_t sampleLines = 200;
/// An unusual separator must divide one row in so many. In fewer, it is punctuation in a single column.
constexpr std::size_t rarestDividedRow = 3;
constexpr std::size_t linesBetweenReports = 16384;

using RowVisitor = std::function<void(const CsvRow&)>;

std::size_t nextLine(std::string_view text, std::size_t at) {
    while (at < text.size() && text[at] != '\n' && text[at] != '\r')
        ++at;
    return std::min(text.size(), at + (text.substr(at, 2) == "\r\n" ? 2 : 1));
}

class Parser {
public:
    /// A `quote` of NUL, which text never holds, turns quoting off.
    Parser(char separator, char quote) {
        csv_init(&parser_, strict);
        csv_set_delim(&parser_, static_cast<unsigned char>(separator));
        csv_set_quote(&parser_, static_cast<unsigned char>(quote));
    }
    ~Parser() { csv_free(&parser_); }
    Parser(const Parser&) = delete;
    Parser& operator=(const Parser&) = delete;

    /// Stops at a broken quote, and gives the line where its row starts.
    std::optional<std::size_t> read(std::string_view text, std::size_t firstLine, const RowVisitor& visit,
                                    const Work& work) {
        // libcsv grows its buffer by a fixed step, which would make a huge cell quadratic.
        csv_set_blk_size(&parser_, text.size() / 16 + 128);
        line_ = firstLine;
        for (std::size_t at = 0; at < text.size(); ++line_) {
            if (line_ % linesBetweenReports == 0)
                work.report("Reading rows", static_cast<double>(at) / static_cast<double>(text.size()));
            if (row_.cells.empty() && parser_.quoted == 0)
                row_.line = line_;
            const std::size_t end = nextLine(text, at);
            if (!feed(text.substr(at, end - at)))
                return row_.line;
            handOver(visit);
            at = end;
        }
        --line_;
        if (csv_fini(&parser_, endCell, endRow, this) != 0)
            return row_.line;
        handOver(visit);
        return std::nullopt;
    }

private:
    static constexpr unsigned char strict = CSV_STRICT | CSV_STRICT_FINI;

    /// Not called from libcsv's callback, since an exception must not pass through C.
    void handOver(const RowVisitor& visit) {
        if (!std::exchange(rowHasEnded_, false))
            return;
        visit(row_);
        row_.cells.clear();
    }

    bool feed(std::string_view line) {
        for (;;) {
            line.remove_prefix(csv_parse(&parser_, line.data(), line.size(), endCell, endRow, this));
            if (line.empty())
                return true;
            if (csv_error(&parser_) != CSV_EPARSE)
                throw std::bad_alloc();
            if (parser_.quoted != 0)
                return false;
            // Strict mode also stops at a quote inside an unquoted cell, which has only one reading.
            csv_set_opts(&parser_, 0);
            line.remove_prefix(csv_parse(&parser_, line.data(), 1, endCell, endRow, this));
            csv_set_opts(&parser_, strict);
        }
    }

    static void endCell(void* bytes, std::size_t size, void* self) {
        static_cast<Parser*>(self)->row_.cells.emplace_back(std::string_view(static_cast<const char*>(bytes), size));
    }

    static void endRow(int /*terminator*/, void* self) {
        Parser& parser = *static_cast<Parser*>(self);
        parser.row_.lastLine = parser.line_;
        parser.rowHasEnded_ = true;
    }

    csv_parser parser_{};
    std::size_t line_ = 0;
    CsvRow row_;
    /// A line ends one row at most.
    bool rowHasEnded_ = false;
};

/// Spreadsheets quote tab-separated cells, but the format as registered with IANA has no quoting.
char quoteOf(std::string_view text, char separator, const Work& work) {
    const bool isUnquoted = separator == '\t' && text.find('"') != std::string_view::npos &&
                            Parser(separator, '"').read(text, 1, [](const CsvRow& /*row*/) {}, {work.stop});
    return isUnquoted ? '\0' : '"';
}

char separatorOf(std::string_view text, char usual, const Work& work) {
    std::size_t end = 0;
    for (std::size_t line = 0; line < sampleLines; ++line)
        end = nextLine(text, end);

    char best = usual;
    std::size_t bestScore = 0;
    bool bestIgnoresQuotes = false;
    // Of equals the first wins: commas stand inside the cells of the others far more often than the reverse.
    for (const char separator : {'\t', ';', ',', '|'}) {
        const char quote = quoteOf(text.substr(0, end), separator, work);
        // Lines are counted, not rows: a wrong separator makes a row of each line in a quoted cell.
        std::map<std::size_t, std::size_t> linesOfWidth;
        std::size_t divided = 0;
        std::size_t regular = 0;
        std::size_t rows = 0;
        const auto count = [&](const CsvRow& row) {
            ++rows;
            if (row.cells.size() > 1) {
                const std::size_t lines = row.lastLine - row.line + 1;
                divided += lines;
                regular = std::max(regular, linesOfWidth[row.cells.size()] += lines);
            }
        };
        const auto brokenLine = Parser(separator, quote).read(text.substr(0, end), 1, count, work);
        // Tabs inside well-quoted cells can look more regular than the real separator.
        const bool explainsQuotes = bestIgnoresQuotes && text.starts_with('"') && !brokenLine && divided >= rows;
        if (explainsQuotes ||
            (divided + regular > bestScore && (separator == usual || divided * rarestDividedRow >= rows))) {
            best = separator;
            bestIgnoresQuotes = quote == '\0';
            bestScore = divided + regular;
        }
    }
    return best;
}

/// The separator of a line such as `sep=;`, which a spreadsheet may have quoted or padded with empty cells.
std::optional<char> declaredSeparator(std::string_view line) {
    if (line.starts_with('"'))
        line.remove_prefix(1);
    if (line.size() < 5 || asciiLower(line.substr(0, 4)) != "sep=")
        return std::nullopt;
    const char separator = line[4];
    const bool usable = separator == '\t' || (separator >= ' ' && separator <= '~' && separator != '"');
    if (!usable || line.find_first_not_of(std::string("\" \r\n") + separator, 5) != std::string_view::npos)
        return std::nullopt;
    return separator;
}

} // namespace

void forEachCsvRow(std::string_view text, char usual, const RowVisitor& visit, const Work& work) {
    work.throwIfStopped();
    const std::size_t secondLine = nextLine(text, 0);
    const std::optional<char> declared = declaredSeparator(text.substr(0, secondLine));
    const char separator = declared ? *declared : separatorOf(text, usual, work);
    text.remove_prefix(declared ? secondLine : 0);
    if (const auto brokenLine =
            Parser(separator, quoteOf(text, separator, work)).read(text, declared ? 2 : 1, visit, work))
        throw Error(ErrorCode::Damaged,
                    "The row at line " + std::to_string(*brokenLine) +
                        " has a quoted cell that is not closed, or that goes on after its closing quote.",
                    "Close the quote, and write a quote inside a quoted cell twice (\"\").");
}

std::vector<CsvRow> parseCsv(std::string_view text, char usual, const Work& work) {
    std::vector<CsvRow> rows;
    forEachCsvRow(text, usual, [&](const CsvRow& row) { rows.push_back(row); }, work);
    return rows;
}

} // namespace chunkscope
