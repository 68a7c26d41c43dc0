#include "core/export/exports.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/export/exporter.h"
#include "core/export/formats/format_writer.h"

#include <array>

namespace chunkscope {

namespace {

#define CHUNKSCOPE_INFO(id, name, ending, label, help) ExportFormatInfo{ExportFormat::id, name, ending, label, help},
constexpr std::array formats{CHUNKSCOPE_EXPORT_FORMATS(CHUNKSCOPE_INFO)};
#undef CHUNKSCOPE_INFO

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
    std::vector<std::string> names;
    names.reserve(formats.size());
    for (const ExportFormatInfo& info : formats)
        names.emplace_back(info.name);
    throw Error(ErrorCode::Option, "--format cannot be \"" + std::string(name) + "\".",
                "Choose from " + joined(names, ", ") + ".");
}

ExportFormat exportFormatOf(const std::filesystem::path& file) {
    const std::string ending = asciiLower(file.extension().string());
    const ExportFormatInfo* info = ending.empty() ? nullptr : findFormat(ending == ".htm" ? "html" : ending.substr(1));
    return info != nullptr ? info->format : ExportFormat::JsonLines;
}

void validate(const ExportOptions& options, const RecordOptions& records, const Recipe& recipe) {
    const auto require = [](bool holds, const char* cause, const char* remedy) {
        if (!holds)
            throw Error(ErrorCode::Option, cause, remedy);
    };
    const FormatWriter& writer = writerOf(options.format);
    require(records.fields.empty() || writer.takesFields, "Only JSON Lines and CSV have fields to choose.",
            "Leave out --fields.");
    require(options.separator == ',' || options.separator == ';' || options.separator == '\t',
            "That is no separator for CSV.", "Choose a comma, a semicolon or a tab.");
    require(options.separator == ',' || writer.takesSeparator, "Only CSV has a separator.",
            "Leave out --csv-separator, or add --format csv.");
    require(!options.pictures || writer.writesPages, "Only the review page has pictures.",
            "Leave out --pictures, or add --format html.");
    require(options.message.empty() || writer.writesPages, "Only the review page has a message.",
            "Leave out --message, or add --format html.");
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
