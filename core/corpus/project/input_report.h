#pragma once

#include "core/corpus/project/input.h"
#include "core/export/report/report.h"

namespace chunkscope {

/// A document that fails is part of the report. Wrong options would fail every document, and are thrown.
DocumentReport reportOnDocument(const Input& input, const ProjectDocument& document, const Services& services,
                                const Work& work);

/// The names of the problems of a document that the user has answered with "It is fine".
using AcceptedProblems = std::vector<std::string>;

/// Adds the problems that only the whole list shows, and removes the accepted ones, which are given for each report.
void settleProblems(std::vector<DocumentReport>& reports, const std::vector<AcceptedProblems>& accepted);

} // namespace chunkscope
