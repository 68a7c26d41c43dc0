#include "ui/window/export_actions.h"

#include "core/pipeline/pipeline.h"
#include "core/pipeline/records.h"
#include "ui/panels/banner.h"
#include "ui/panels/controls.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/window/file_dialogs.h"
#include "ui/window/workbench.h"

#include <QAction>
#include <QToolButton>

namespace chunkscope::ui {

namespace {

void exportTo(const std::filesystem::path& file, Workbench& bench, Job& job) {
    const State& state = bench.state();
    std::error_code unknown;
    if (std::filesystem::equivalent(file, state.source()->path, unknown))
        throw Error(ErrorCode::Io, "This is the open document itself.", "Export under another name.", file.string());
    job.start([&bench, file, inspect = state.inspection()](const Work& work) {
        const Result result = inspect(work);
        AtomicFile output(file);
        const std::size_t written =
            writeJsonLines(result, {}, [&](std::string_view line) { output.write(line); }, work);
        work.throwIfStopped();
        output.commit();
        QString report = "Exported " + number(written, "chunk") + " to " + pathText(file.filename());
        if (const std::size_t dropped = result.chunks().size() - written; dropped > 0)
            report += ", leaving out " + number(dropped, "duplicate");
        return [&bench, report] { bench.say(report + '.'); };
    });
}

} // namespace

void installExportActions(Workbench& bench) {
    auto* job = new Job(&bench.window());
    bench.showProgressOf(*job, "Exporting");
    QObject::connect(job, &Job::failed, job, [&bench](const Error& error) { bench.notify(noticeOf(error)); });
    QAction* action =
        bench.addAction(Workbench::Menu::File, 300, "&Export…", "Writes the chunks as JSON Lines.",
                        QKeySequence("Ctrl+E"), [&bench, job] {
                            const std::filesystem::path name = bench.state().source()->name;
                            chooseFileToSave(bench.window(), "Export Chunks", "JSON Lines (*.jsonl)",
                                             pathText(name.stem()) + ".chunks.jsonl", [&bench, job](const auto& file) {
                                                 bench.attempt([&] { exportTo(file, bench, *job); });
                                             });
                        });
    const auto enable = [action, job, &state = bench.state()] {
        action->setEnabled(state.hasChunks() && !state.result().chunks().empty() && !job->busy());
    };
    enable();
    QObject::connect(&bench.state(), &State::resultChanged, action, enable);
    QObject::connect(job, &Job::busyChanged, action, enable);
    bench.addTool(Workbench::Side::Left, makeToolButton(*action));
}

} // namespace chunkscope::ui
