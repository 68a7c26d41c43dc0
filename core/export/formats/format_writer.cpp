#include "core/export/formats/format_writer.h"

#include <array>

namespace chunkscope {

void DocumentExport::writeEach(const std::function<std::string(const Record&)>& bytesOf) const {
    for (std::size_t done = 0; done < chosen.size(); ++done) {
        work.report("Exporting", static_cast<double>(done) / static_cast<double>(chosen.size()));
        write(bytesOf(records.at(chosen[done])));
    }
}

const FormatWriter& writerOf(ExportFormat format) {
#define CHUNKSCOPE_DESCRIBE(id, name, ending, label, help) describe##id##Format(),
    static const std::array writers{CHUNKSCOPE_EXPORT_FORMATS(CHUNKSCOPE_DESCRIBE)};
#undef CHUNKSCOPE_DESCRIBE
    return writers.at(static_cast<std::size_t>(format));
}

} // namespace chunkscope
