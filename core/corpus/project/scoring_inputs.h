#pragma once

#include "core/corpus/project/input.h"
#include "core/models/models.h"
#include "core/retrieval/scores/scorer.h"

namespace chunkscope {

/// A file, folder or project with its questions, as the command line and Python score and tune it.
class ScoringInputs {
public:
    /// Takes a message that starts with the name of the file that it is about.
    using Warn = std::function<void(const std::string&)>;

    /// Reads no document, so that wrong options are refused at once. It starts with the project's recipe and questions.
    ScoringInputs(Input opened, Services services, Warn warn);

    /// Warns of what fails. Tells whether any document has text.
    bool readDocuments(const Work& work);

    /// Warns of evidence that was not simply found, and of questions that are in no score. Throws an Error if none is.
    void reportEvidence(const Evaluation& evaluation) const;

    Input input;
    Recipe recipe;
    std::shared_ptr<const Models> models;
    std::vector<Question> questions;
    /// How messages name the place that the questions are from.
    std::string questionFile;
    /// Empty until `readDocuments`. Those that have text.
    std::vector<Tunable> documents;
    /// One of several documents could not be read. The others are still scored.
    bool failed = false;

private:
    Services services_;
    Warn warn_;
};

} // namespace chunkscope
