#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/export/formats/format_writer.h"
#include "core/export/text/field_text.h"
#include "core/export/text/recipe_text.h"

#include <fmt/core.h>

#include <algorithm>

// Chunks as Markdown for people. No text of a document or of a reviewer becomes markup.
namespace chunkscope {

namespace {

/// For the middle or the end of a line, where only inline markup and a heading's closing marks count.
std::string escaped(std::string_view text) {
    std::string line;
    for (const char byte : printable(collapsed(text)))
        line.append(std::string_view("\\`*_[]<&~#|$").find(byte) == std::string_view::npos ? 0 : 1, '\\') += byte;
    return line;
}

std::string item(std::string_view label, std::string_view text) {
    return text.empty() ? "" : fmt::format("- {}: {}\n", label, escaped(text));
}

std::string fenceAround(std::string_view text) {
    std::size_t longest = 2;
    std::size_t run = 0;
    for (const char byte : text) {
        run = byte == '`' ? run + 1 : 0;
        longest = std::max(longest, run);
    }
    std::string fence(longest + 1, '`');
    return fence;
}

/// What stands above a document's chunks. `record` is any of them, for the fields that all share.
std::string markdownHead(const Record& record, const Recipe& recipe, const std::vector<std::string>& notices) {
    std::string head = "# " + escaped(record.docTitle.empty() ? record.docId : record.docTitle) + "\n\n" +
                       item("Document", record.docId) + item("Recipe", recipeText(recipe)) +
                       item("Metadata", fieldText(record, "metadata")) + item("SHA-256 of the file", record.rawSha256) +
                       item("SHA-256 of the cleaned text", record.textSha256);
    for (const std::string& notice : notices)
        head += item("Note", notice);
    return head + "\n";
}

std::string markdownChunk(const Record& record, Unit unit) {
    std::string facts = sizeText(record.size, unit);
    if (record.shared > 0)
        facts += ", " + grouped(record.shared) + " shared with the chunk before";
    std::string lines = fmt::format("## Chunk {}\n\n", record.index) + item("Size", facts) +
                        item("Section", fieldText(record, "section")) + item("Source", pagesText(record)) +
                        item("Parent", parentText(record)) + item("Findings", fieldText(record, "findings"));
    for (const RecordVerdict& verdict : record.review)
        lines += item("Review", verdictText(verdict));
    const std::string embedded = record.context + record.text;
    return fmt::format("{0}\n{1}text\n{2}\n{1}\n\n", lines, fenceAround(embedded), embedded);
}

void writeMarkdown(const DocumentExport& document) {
    const Recipe& recipe = document.records.result().recipe;
    if (document.records.size() > 0)
        document.write(markdownHead(document.records.at(0), recipe, document.notices));
    document.writeEach([&](const Record& record) { return markdownChunk(record, recipe.chunk.unit); });
}

} // namespace

FormatWriter describeMarkdownFormat() {
    return {.write = writeMarkdown};
}

} // namespace chunkscope
