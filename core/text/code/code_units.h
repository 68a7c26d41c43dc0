#pragma once

// core/text/code finds what belongs together in source code and JSON, so that a chunker can cut between definitions
// and records. It needs no grammar: code_lines.h follows strings, comments and brackets, and code_units.cpp groups the
// lines by brackets or, in Python, by indentation. Code that does not parse still gives an answer.

#include "core/base/offsets.h"
#include "core/base/span.h"
#include "core/base/work.h"

#include <string>
#include <string_view>
#include <vector>

namespace chunkscope {

/// Lines that are best kept in one chunk: a definition with its comments, a statement, or a value of JSON.
struct CodeUnit {
    SentenceRange lines;
    /// For a definition or a member of JSON, what names it in the context of the lines inside it: "class Loan(Base)".
    std::string signature;
    /// The first line that gets the signature as context.
    std::size_t firstInside = 0;
};

/// How a line stands to the one before it.
enum class CodeJoint : std::uint8_t {
    Inside,     ///< they are parts of one statement, string or comment
    Bound,      ///< the line before is its comment, decorator or signature, or the line only closes a bracket
    Statement,  ///< it starts a statement inside a function
    Definition, ///< it starts or follows a definition or a record, or starts a statement outside all of them
};

struct CodeStructure {
    /// The trimmed lines that are not blank. A long line of JSON is divided between its values.
    std::vector<Span> lines;
    /// One for each line.
    std::vector<CodeJoint> joints;
    /// By their first line, and of those that start together the longest first. They nest, and count in `lines`.
    std::vector<CodeUnit> units;
};

/// `language` is named as after a Markdown fence: "python", "ts", "c++", "json". Empty for one that is not known.
CodeStructure findCodeStructure(std::string_view text, Span code, std::string_view language, const Work& work = {});

/// The part of `findCodeStructure` that reads JSON and JSON Lines.
CodeStructure findJsonStructure(std::string_view text, Span json, const Work& work);

} // namespace chunkscope
