#include "core/read/office/omissions.h"

#include "core/base/wording.h"

namespace chunkscope::office {

namespace {

std::string warning(Omission kind, std::size_t count) {
    const auto of = [&](std::string_view noun) { return counted(count, noun); };
    switch (kind) {
    case Omission::Picture:
        return "Any text in " + of("picture") + " is not read. To read it, export the file as PDF and use OCR.";
    case Omission::Object:
        return "The content of " + of("embedded object") + " is not read. To read it, export the file as PDF.";
    case Omission::ImportedFile:
        return "Some or all of " + of("imported file") + " is not read. Saving the document in Word merges it in.";
    case Omission::MissingPart:
        return "The file refers to " + of("part") + " that it does not hold, so content may be missing.";
    case Omission::ChartData:
        return "The file stores no data for " + of("chart") + ".";
    case Omission::Symbol:
        return "No Unicode character is known for " + of("symbol") + " from symbol fonts, left out of the text.";
    case Omission::Field:
        return "The file stores no result for " + of("field") + ", left out of the text.";
    case Omission::Formula:
        return "The file stores no result for " + of("formula") +
               ", so the formula stands in its place. Saving the workbook in a spreadsheet program stores results.";
    case Omission::HiddenText:
        return "Hidden text in " + of("paragraph") + " is furniture, which the furniture rule removes.";
    case Omission::HiddenShape:
        return "The text of " + of("hidden shape") + " is furniture, which the furniture rule removes.";
    case Omission::HiddenSlide:
        return "The text includes " + of("slide") + " that the slide show skips.";
    case Omission::HiddenSheet:
        return "The text leaves out " + of("hidden sheet") + ". Unhide a sheet to have it read.";
    case Omission::HiddenCell:
        return "The text leaves out " + of("cell") +
               " in hidden or filtered rows and columns. Show them to have them read.";
    }
    return {};
}

} // namespace

void Omissions::addWarningsTo(std::vector<std::string>& warnings) const {
    for (const auto& [kind, count] : counts_)
        warnings.push_back(warning(kind, count));
}

} // namespace chunkscope::office
