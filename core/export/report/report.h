#pragma once

// A report gives a document's figures without its text: sizes, cleaning, budget, findings and problems. `reportOn`
// makes one, and report_text.cpp and report_json.cpp write it for people and for programs.

#include "core/analyze/health/near_copies.h"
#include "core/base/error.h"
#include "core/export/report/twins.h"
#include "core/pipeline/pipeline.h"

#include <string>
#include <vector>

namespace chunkscope {

enum class Status { Ready, Empty, Failed, Unsupported };

/// "ready", "empty", "failed", "unsupported"
std::string_view nameOf(Status status);

/// The figures of one document. Of its text it holds only the cleaned words in which near twins differ.
struct DocumentReport {
    std::string name;
    Status status = Status::Ready;
    /// Why it is not ready.
    std::string reason;
    std::string format;
    std::string language;
    std::size_t pages = 0;
    std::vector<std::string> warnings;

    Statistics statistics;
    std::size_t overlapChunks = 0;
    std::size_t dropped = 0;
    /// The chunks that have each finding.
    std::map<Finding, std::vector<std::size_t>> findings;
    std::vector<Repeat> repeats;
    CleaningFigures cleaning;
    std::map<std::string, std::size_t> masked;
    Budget budget;
    /// The worst first.
    std::vector<Problem> problems;
    /// Of the cleaned text, for `addNearCopies`.
    TextSketch sketch;
};

/// Runs the recipe in full. Throws what the pipeline throws.
DocumentReport reportOn(Pipeline& pipeline, const Recipe& recipe, std::string name, const Work& work = {});

/// The same for a result that the pipeline gave, perhaps with review work applied.
DocumentReport reportOnResult(Pipeline& pipeline, const Result& result, std::string name, const Work& work = {});

/// Gives each document that is nearly the same as an earlier one that problem.
void addNearCopies(std::vector<DocumentReport>& documents);

/// The problems as the JSON array that reports and manifests hold.
std::string problemsJson(const std::vector<Problem>& problems);

/// The report of a document that could not be read.
DocumentReport reportOn(const Error& error, std::string name);

/// Each document and, for several, their totals: for people, and for programs.
std::string reportText(const std::vector<DocumentReport>& documents, const Recipe& recipe);
std::string reportJson(const std::vector<DocumentReport>& documents, const Recipe& recipe);

/// The ready documents added up. Has no budget, and no chunk numbers for its findings.
DocumentReport totalOf(const std::vector<DocumentReport>& documents);

} // namespace chunkscope
