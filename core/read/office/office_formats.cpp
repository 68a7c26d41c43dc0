#include "core/read/office/office_formats.h"

#include "core/read/csv.h"

namespace chunkscope {

std::vector<Format> officeFormats() {
    return {
        {"csv", "CSV", {".csv"}, nullptr, readCsv},
        {"tsv", "TSV", {".tsv", ".tab"}, nullptr, readTsv},
    };
}

} // namespace chunkscope
