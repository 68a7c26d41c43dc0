#include "tests/support/runs.h"

#include "tests/support/checks.h"
#include "tests/support/places.h"

#include <QProcess>

namespace chunkscope::test {

Result chunked(std::string text, const Settings& settings, std::string name) {
    return Pipeline(Source{std::move(name), std::move(text)}).run(withSettings({}, settings));
}

QStringList textsOf(const Result& result) {
    QStringList texts;
    for (const Chunk& chunk : result.chunks())
        texts << q(chunk.span.of(result.text()));
    return texts;
}

Finished run(const QString& program, const QStringList& arguments, const QByteArray& input) {
    QProcess process;
    process.start(program, arguments);
    process.write(input);
    process.closeWriteChannel();
    const bool ended = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError())};
}

Finished runCli(const QStringList& arguments, const QByteArray& input) {
    return run(q(program("chunkscope-cli").string()), arguments, input);
}

} // namespace chunkscope::test
