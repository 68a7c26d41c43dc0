#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/corpus/batch/batch.h"
#include "core/corpus/batch/chunk_diff.h"

namespace chunkscope::cli {

namespace {

namespace fs = std::filesystem;

void announceEntry(const BatchEntry& entry) {
    if (entry.reused)
        return;
    for (const std::string& warning : entry.warnings)
        say(entry.docId + ": warning: " + warning);
    if (entry.status != Status::Ready)
        say(entry.docId + ": " + std::string(nameOf(entry.status)) + ": " + entry.reason +
            (entry.kept ? " Its earlier chunks are kept." : ""));
}

Exit runBatchCommand(const Arguments& arguments) {
    const fs::path input = arguments.operands[0];
    const fs::path out = arguments.value("output");
    const Input::Kind kind = inputKindOf(input);
    if (std::error_code ignored; kind == Input::Kind::File && fs::exists(input, ignored))
        throw Error(ErrorCode::Option, "This is neither a folder nor a project.", "For one document, use chunk.",
                    input.string());
    if (out.empty() || out == "-")
        throw Error(ErrorCode::Option, "A batch is written to a folder.", "Name one with -o.");

    // The manifest lists every file of a plain folder, our own too, so only a project is opened as an Input.
    Input project =
        kind == Input::Kind::Project ? arguments.input(input) : Input{.project = {.recipe = arguments.recipe()}};
    const Recipe recipe = project.project.recipe;
    BatchOptions options{.jobs = arguments.count("jobs").value_or(0),
                         .workers = arguments.workerOptions(),
                         .redo = arguments.has("redo"),
                         .vectors = arguments.has("vectors"),
                         .consent = arguments.services(project).models->consent(),
                         .onDocument = announceEntry};
    if (arguments.has("meta-file"))
        options.metadata = loadMetadataFile(arguments.value("meta-file"));

    const Work work = terminalWork();
    const FolderOptions choice{arguments.values("include"), arguments.values("exclude"), out};
    std::vector<BatchDocument> documents = kind == Input::Kind::Project
                                               ? batchDocuments(std::move(project), choice, work)
                                               : batchDocuments(input, choice, work);
    if (const std::string stray = strayMetadata(options.metadata, documents); !stray.empty())
        say(arguments.value("meta-file") + ": warning: " + stray);
    const BatchTotals totals = runBatch(std::move(documents), recipe, out, options, work);
    say(summaryOf(totals));
    return totals.failed > 0 ? Exit::Failed : totals.ready == 0 ? Exit::Empty : Exit::Ready;
}

Exit runRollback(const Arguments& arguments) {
    rollBack(arguments.operands[0]);
    say("\"current\" and \"previous\" have changed places.");
    return Exit::Ready;
}

Exit runDiff(const Arguments& arguments) {
    const Work work = terminalWork();
    std::vector<ChunkStub> before = loadChunkStubs(arguments.operands[0], work);
    const ChunkDiff diff = diffChunks(std::move(before), loadChunkStubs(arguments.operands[1], work));
    Output output;
    (arguments.has("json") ? writeDiffJson : writeDiffText)(diff, [&](std::string_view bytes) { output.write(bytes); });
    output.finish();
    return Exit::Ready;
}

} // namespace

std::vector<Command> corpusCommands() {
    using enum Flag::Count;
    return {
        {"batch", "Chunks a folder or a project into a new generation, reading only what has changed.",
         "FOLDER|PROJECT", 1,
         withWorkerFlags(
             {{"output", "OUT", "The batch folder. OUT/current is always one whole generation.", Required, 'o'},
              {"jobs", "N", "Read so many documents at once. One for each core if not given.", Optional, 'j'},
              {"meta-file", "CSV", "Add each row's columns to the metadata of the document that its doc_id names."},
              {"include", "PATTERN", "Take only files whose path or name matches, such as '*.pdf'.", Repeated},
              {"exclude", "PATTERN", "Leave out files and folders whose path or name matches.", Repeated},
              {"vectors", "",
               "Store each chunk's vector, and compute only the new ones. Needs a model or an endpoint."},
              {"redo", "", "Reuse no document and no vector of an earlier run."}}),
         runBatchCommand},
        {"rollback", "Makes a batch folder's previous generation the current one.", "OUT", 1, {}, runRollback, false},
        {"diff",
         "Compares two sets of chunks, old and new, by content, and says what needs embedding again.",
         "CHUNKS",
         2,
         {{"json", "", "Print JSON, with the unchanged chunks too."}},
         runDiff,
         false}};
}

} // namespace chunkscope::cli
