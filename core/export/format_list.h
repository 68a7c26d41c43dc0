#pragma once

// Every export format, one to a line: its enumerator, its name, its file ending, its label and its help.
// A format called Name defines `describeNameFormat()` in a file of its own under core/export/formats.
#define CHUNKSCOPE_EXPORT_FORMATS(X)                                                                                   \
    X(JsonLines, "jsonl", "jsonl", "JSON Lines", "One record a line, for programs.")                                   \
    X(Csv, "csv", "csv", "CSV", "Every field, for programs and spreadsheets.")                                         \
    X(Markdown, "md", "md", "Markdown", "For reading, and for comparing in version control.")                          \
    X(Html, "html", "html", "Review page", "One HTML file in which anyone with a browser can give verdicts.")          \
    X(Sheet, "sheet", "csv", "Review sheet",                                                                           \
      "A few columns for Excel and LibreOffice, to fill in with verdicts and notes.")
