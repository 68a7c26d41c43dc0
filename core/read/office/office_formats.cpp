#include "core/read/office/office_formats.h"

#include "core/read/containers/csv_reader.h"
#include "core/read/containers/refusals.h"
#include "core/read/office/package.h"
#include "core/read/office/sheets/xlsx.h"
#include "core/read/office/slides/pptx.h"
#include "core/read/office/word/docx.h"

namespace chunkscope {

namespace {

using office::Package;
using office::PackageKind;

/// Also takes legacy, encrypted and OpenDocument files, whatever they are called, in order to say what they are.
bool isWord(std::string_view bytes) {
    return office::refusalOfOtherContainer(bytes) || Package::kindOf(bytes) == PackageKind::Word;
}

bool isPowerPoint(std::string_view bytes) {
    return Package::kindOf(bytes) == PackageKind::PowerPoint;
}

bool isExcel(std::string_view bytes) {
    const PackageKind kind = Package::kindOf(bytes);
    return kind == PackageKind::Excel || kind == PackageKind::BinaryExcel;
}

} // namespace

std::vector<Format> officeFormats() {
    return {
        {"docx", "Word", {".docx", ".docm", ".dotx", ".dotm"}, isWord, office::readDocx},
        {"pptx", "PowerPoint", {".pptx", ".pptm", ".ppsx", ".ppsm", ".potx", ".potm"}, isPowerPoint, office::readPptx},
        {"xlsx", "Excel", {".xlsx", ".xlsm", ".xltx", ".xltm"}, isExcel, office::readXlsx},
        {"csv", "CSV", {".csv"}, nullptr, readCsv},
        {"tsv", "TSV", {".tsv", ".tab"}, nullptr, readTsv},
    };
}

} // namespace chunkscope
