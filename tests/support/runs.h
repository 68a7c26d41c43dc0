#pragma once

#include "core/pipeline/pipeline.h"
#include "core/recipe/options.h"

#include <QStringList>

namespace chunkscope::test {

/// The default recipe with the settings, run over a text. The name's ending picks the reader.
Result chunked(std::string text, const Settings& settings, std::string name = "text.md");

/// The text of each chunk.
QStringList textsOf(const Result& result);

struct Finished {
    int status = 0;
    QString out;
    QString err;
};

/// Runs a program to its end. The status is -1 if it did not start, or crashed.
Finished run(const QString& program, const QStringList& arguments, const QByteArray& input = {});

/// Runs the built command-line program.
Finished runCli(const QStringList& arguments, const QByteArray& input = {});

} // namespace chunkscope::test
