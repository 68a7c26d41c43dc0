#pragma once

// This folder writes the HTML page of `tune --report` and Save Report. Start with `tuningReportHtml` below. The frame
// and the style sheet are in resources/tuning.

#include "core/retrieval/tuning/sweep.h"

namespace chunkscope {

/// What a tuning report is made from.
struct TuningReport {
    /// The documents, the recipe, the questions, the retrieval and the scorer that were swept. The report chunks and
    /// scores them once more with the advised recipe, for its remaining misses.
    SweepPlan plan;
    /// Finished, and of that plan. It may have been restored from a project.
    Sweep sweep;
    /// The file, folder or project, as a command line would name it. Its last part is the report's title.
    std::string input;
    /// Empty where the questions are the project's.
    std::string questionFile;
};

/// One self-contained HTML page for a colleague, without scripts: the advice with its uncertainty and cost, the charts
/// and the grid, the remaining misses, the corpus, questions and models, and the command that repeats it. It quotes
/// missed questions and their evidence, masked as the recipe masks the documents. Throws an Error, or Cancelled.
std::string tuningReportHtml(TuningReport report, const Work& work = {});

} // namespace chunkscope
