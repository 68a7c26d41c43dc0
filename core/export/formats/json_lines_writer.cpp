#include "core/export/formats/format_writer.h"
#include "core/export/json_lines.h"

namespace chunkscope {

FormatWriter describeJsonLinesFormat() {
    return {.write =
                [](const DocumentExport& document) {
                    const std::vector<std::string>& fields = document.fields.empty() ? recordFields() : document.fields;
                    document.writeEach([&](const Record& record) { return jsonLine(record, fields); });
                },
            .takesFields = true};
}

} // namespace chunkscope
