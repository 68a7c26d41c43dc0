#pragma once

// Every export format, one to a line: its enumerator, its name (which is also its file ending), its label and its
// help. A format called Name defines `describeNameFormat()` in a file of its own under core/export/formats.
#define CHUNKSCOPE_EXPORT_FORMATS(X)                                                                                   \
    X(JsonLines, "jsonl", "JSON Lines", "One record a line, for programs.")                                            \
    X(Csv, "csv", "CSV", "For Excel and LibreOffice, with columns for verdicts and notes.")                            \
    X(Markdown, "md", "Markdown", "For reading, and for comparing in version control.")                                \
    X(Html, "html", "Review page", "One HTML file in which anyone with a browser can give verdicts.")
