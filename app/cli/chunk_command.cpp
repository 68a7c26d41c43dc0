#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/endpoint.h"
#include "core/export/json_lines.h"
#include "core/pipeline/pipeline.h"
#include "core/pipeline/records.h"
#include "core/text/error.h"
#include "core/text/wording.h"

namespace chunkscope::cli {

namespace {

RecordOptions recordOptionsOf(const Arguments& arguments) {
    RecordOptions options{arguments.value("doc-id"), {}, commaSeparated(arguments.value("fields"))};
    checkRecordFields(options.fields);
    for (const std::string& pair : arguments.values("meta")) {
        const std::size_t equals = pair.find('=');
        if (equals == 0 || equals == std::string::npos)
            throw Error(ErrorCode::Option, "--meta cannot be \"" + pair + "\".", "Write it as KEY=VALUE.");
        options.metadata[pair.substr(0, equals)] = pair.substr(equals + 1);
    }
    return options;
}

Exit runChunk(const Arguments& arguments) {
    const Recipe recipe = arguments.recipe();
    const RecordOptions options = recordOptionsOf(arguments);
    const Work work = terminalWork();
    Pipeline pipeline(loadSource(arguments.operands[0], recipe.read.maxFileMib));
    pipeline.setEmbedder(embedderFor(arguments, recipe));
    const Result result = pipeline.run(recipe, work);
    if (!announce(result))
        return Exit::Empty;

    Output output(arguments.value("output"));
    const std::size_t written =
        writeJsonLines(result, options, [&](std::string_view line) { output.write(line); }, work);
    output.finish();
    if (written < result.chunks().size())
        say("Left out " + counted(result.chunks().size() - written, "duplicate chunk") + ".");
    return Exit::Ready;
}

} // namespace

Command chunkCommand() {
    return {"chunk",
            "Writes a document's chunks.",
            "FILE",
            1,
            {{"output", "OUT", "Write to this file.", Flag::Count::Optional, 'o'},
             {"doc-id", "ID", "The records' doc_id. The file's name if not given."},
             {"fields", "NAME,...", "Write only these fields."},
             {"meta", "KEY=VALUE", "Add this to each record's metadata.", Flag::Count::Repeated}},
            runChunk};
}

} // namespace chunkscope::cli
