#include "core/export/exports.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/export/exporter.h"

#include <array>

namespace chunkscope {

namespace {

constexpr std::array<ExportFormatInfo, 4> formats{{
    {ExportFormat::JsonLines, "jsonl", "JSON Lines", "One record a line, for programs."},
    {ExportFormat::Csv, "csv", "CSV", "For Excel and LibreOffice, with columns for verdicts and notes."},
    {ExportFormat::Markdown, "md", "Markdown", "For reading, and for comparing in version control."},
    {ExportFormat::Html, "html", "Review page", "One HTML file in which anyone with a browser can give verdicts."},
}};

const ExportFormatInfo* findFormat(std::string_view name) {
    const auto* found = std::ranges::find(formats, name, &ExportFormatInfo::name);
    return found == formats.end() ? nullptr : found;
}

} // namespace

std::span<const ExportFormatInfo> allExportFormats() {
    return formats;
}

const ExportFormatInfo& describe(ExportFormat format) {
    return formats.at(static_cast<std::size_t>(format));
}

ExportFormat exportFormatNamed(std::string_view name) {
    if (const ExportFormatInfo* info = findFormat(name))
        return info->format;
    throw Error(ErrorCode::Option, "--format cannot be \"" + std::string(name) + "\".",
                "Choose from jsonl, csv, md, html.");
}

ExportFormat exportFormatOf(const std::filesystem::path& file) {
    const std::string ending = asciiLower(file.extension().string());
    const ExportFormatInfo* info = ending.empty() ? nullptr : findFormat(ending.substr(1));
    return info != nullptr ? info->format : ExportFormat::JsonLines;
}

void validate(const ExportOptions& options, const RecordOptions& records, const Recipe& recipe) {
    const auto require = [](bool holds, const char* cause, const char* remedy) {
        if (!holds)
            throw Error(ErrorCode::Option, cause, remedy);
    };
    using enum ExportFormat;
    require(records.fields.empty() || options.format == JsonLines || options.format == Csv,
            "Only JSON Lines and CSV have fields to choose.", "Leave out --fields.");
    require(options.separator == ',' || options.separator == ';' || options.separator == '\t',
            "That is no separator for CSV.", "Choose a comma, a semicolon or a tab.");
    require(options.separator == ',' || options.format == Csv, "Only CSV has a separator.",
            "Leave out --csv-separator, or add --format csv.");
    require(!options.pictures || options.format == Html, "Only the review page has pictures.",
            "Leave out --pictures, or add --format html.");
    require(!options.pictures || !recipe.clean.rules.has(Rule::Pii),
            "Pictures of the pages would show the personal data that pii masks.", "Export without pictures.");
}

std::vector<std::string> ExportSummary::remarks() const {
    std::vector<std::string> all = warnings;
    if (duplicates > 0)
        all.push_back("Left out " + counted(duplicates, "duplicate chunk") + ".");
    if (unsampled > 0)
        all.push_back("This is a random sample of " + grouped(written) + " of " +
                      counted(written + unsampled, "chunk") + ".");
    return all;
}

ExportSummary exportChunks(const Result& result, const RecordOptions& records, const ExportOptions& options,
                           const ByteSink& write, const Work& work) {
    Exporter exporter(options, result.recipe, Exporter::Scope::Document);
    exporter.write(result, records, write, work);
    return exporter.summary();
}

} // namespace chunkscope
