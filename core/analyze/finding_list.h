#pragma once

// Every finding, one to a line, from the gravest down: its enumerator, its name in records, its label, and whether it
// is grave (text is lost to a search, or a limit is broken). A finding called Name defines `describeNameFinding()` in
// a file under core/analyze/findings.
#define CHUNKSCOPE_FINDINGS(X)                                                                                         \
    X(OverSize, "over-size", "Over the size", true)                                                                    \
    X(Truncated, "truncated", "Truncated by the model", true)                                                          \
    X(Garbled, "garbled", "Garbled text", true)                                                                        \
    X(Unspaced, "unspaced", "Unspaced text as one word", true)                                                         \
    X(MidWord, "mid-word", "Cut mid-word", false)                                                                      \
    X(TableCut, "table-cut", "Table cut", false)                                                                       \
    X(CodeCut, "code-cut", "Code cut", false)                                                                          \
    X(EndsOnHeading, "ends-on-heading", "Ends on a heading", false)                                                    \
    X(MidSentence, "mid-sentence", "Cut mid-sentence", false)                                                          \
    X(Tiny, "tiny", "Tiny", false)                                                                                     \
    X(OverlapMissing, "overlap-missing", "Overlap missing", false)                                                     \
    X(OverlapExceeded, "overlap-exceeded", "More overlap than asked", false)                                           \
    X(NoProgress, "no-progress", "Adds no text", false)                                                                \
    X(Untrimmed, "untrimmed", "White space at its ends", false)                                                        \
    X(Duplicate, "duplicate", "Duplicate", false)                                                                      \
    X(NearDuplicate, "near-duplicate", "Near duplicate", false)
