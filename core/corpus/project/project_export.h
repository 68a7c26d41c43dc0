#pragma once

#include "core/corpus/project/project.h"
#include "core/export/corpus_export.h"
#include "core/export/report/report.h"

namespace chunkscope {

/// The options with a document's id, unless they have one, and with its metadata under theirs.
RecordOptions recordOptionsFor(const ProjectDocument& document, RecordOptions options = {});

/// Reads each document in turn and adds it with its review work, but not those that are left out, nor `output`
/// itself. One that cannot be read does not stop the others. Gives the name, status, reason and warnings of each
/// that is not ready or has warnings.
std::vector<DocumentReport> addProject(CorpusExport& corpus, const Project& project, const RecordOptions& options,
                                       const std::filesystem::path& output, const Work& work = {},
                                       const Services& services = {});

/// Throws an Error if `output` is the same file as `input`.
void refuseToOverwrite(const std::filesystem::path& input, const std::filesystem::path& output);

} // namespace chunkscope
