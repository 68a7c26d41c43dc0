#pragma once

// The commands that work with questions: `eval`, `tune` and `questions`. Each starts from TuningInputs.

#include "app/cli/command.h"
#include "core/corpus/project/input.h"
#include "core/models/models.h"
#include "core/retrieval/scores/scorer.h"

namespace chunkscope::cli {

/// A file, folder or project, with the command line's options over its own.
struct TuningInputs {
    Input input;
    Recipe recipe;
    std::shared_ptr<const Models> models;
    /// Those of --questions, or else the project's; and the file that they are from.
    std::vector<Question> questions;
    std::string questionFile;
    /// Empty until `readDocuments`. Those that have text.
    std::vector<Tunable> documents;
    /// One of several documents could not be read. The others are still scored.
    bool failed = false;

    /// Reads no document, so that wrong options are refused at once.
    explicit TuningInputs(const Arguments& arguments);

    /// Says what fails. Tells whether any document has text.
    bool readDocuments(const Work& work);

    /// Says which evidence was not simply found, and which questions are in no score. Throws an Error if none is.
    void reportEvidence(const Evaluation& evaluation) const;

    Exit status() const { return failed ? Exit::Failed : documents.empty() ? Exit::Empty : Exit::Ready; }

private:
    Services services_;
};

/// The tokens of --budget. Without it: 0 if --top-k is given, else `usual`.
std::size_t budgetOf(const Arguments& arguments, std::size_t usual);

Exit runEval(const Arguments& arguments);
Exit runTune(const Arguments& arguments);
Exit runQuestions(const Arguments& arguments);

} // namespace chunkscope::cli
