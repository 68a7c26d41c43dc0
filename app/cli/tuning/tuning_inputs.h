#pragma once

// The commands that work with questions: `eval`, `tune` and `questions`. Each starts from TuningInputs.

#include "app/cli/command.h"
#include "core/corpus/project/scoring_inputs.h"

namespace chunkscope::cli {

/// A file, folder or project, with the command line's options and questions over its own.
struct TuningInputs : ScoringInputs {
    explicit TuningInputs(const Arguments& arguments);

    Exit status() const { return failed ? Exit::Failed : documents.empty() ? Exit::Empty : Exit::Ready; }
};

/// The tokens of --budget. Without it: 0 if --top-k is given, else `usual`.
std::size_t budgetOf(const Arguments& arguments, std::size_t usual);

Exit runEval(const Arguments& arguments);
Exit runTune(const Arguments& arguments);
Exit runQuestions(const Arguments& arguments);

} // namespace chunkscope::cli
