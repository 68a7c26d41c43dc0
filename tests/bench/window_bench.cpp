// Times the real window on a file or a folder, and prints JSON. Usage: window_bench PATH [STEPS]

#include "core/corpus/worker_main.h"
#include "ui/features.h"
#include "ui/session/sample.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/text/text_view.h"

#include <QApplication>
#include <QSlider>
#include <QTimer>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <fstream>

using namespace chunkscope;
using namespace chunkscope::ui;

namespace {

/// Milliseconds on one of the system's clocks, since it was made.
class Watch {
public:
    explicit Watch(clockid_t clock) : clock_(clock), start_(now()) {}
    double elapsed() const { return now() - start_; }

private:
    double now() const {
        timespec time{};
        clock_gettime(clock_, &time);
        return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
    }

    clockid_t clock_;
    double start_;
};

double quantile(std::vector<double> values, double share) {
    std::sort(values.begin(), values.end());
    return values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

/// Of this program alone. `getrusage` would give the peak of the process that started it, if that is higher.
double peakBytes() {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word;)
        if (double kibibytes = 0; word == "VmHWM:" && status >> kibibytes)
            return kibibytes * 1024;
    throw std::runtime_error("/proc/self/status has no VmHWM");
}

/// Notes what the text view last painted.
struct Witness : TextLayer {
    explicit Witness(const Session& watched) : session(watched) {}
    void paintOver(QPainter&, const TextView&) override {
        text = true;
        size = session.hasChunks() ? session.result().recipe.chunk.size : 0;
    }

    const Session& session;
    bool text = false;
    std::size_t size = 0;
};

class Trial {
public:
    Trial() {
        window_.show();
        QApplication::processEvents();
    }

    void load(const char* file) {
        const Watch wall(CLOCK_MONOTONIC);
        const Watch cpu(CLOCK_PROCESS_CPUTIME_ID);
        window_.open(file);
        if (std::filesystem::is_directory(file)) {
            rest();
            window_.views().showView(chunksView);
        }
        until([&] { return witness_.text || !window_.busy(); });
        figures["text_shown_ms"] = wall.elapsed();
        until([&] { return witness_.size > 0 || !window_.busy(); });
        figures["chunks_shown_ms"] = wall.elapsed();
        figures["load_cpu_ms"] = cpu.elapsed();
        rest();
        if (session_.failure())
            throw Error(*session_.failure());
    }

    /// Sizes from about 1,024 to about 64 and back, each step a new one.
    void drag(int steps) {
        text_.scrollTo(text_.text().size() / 2);
        auto& slider = *window_.findChild<QSlider*>("size-slider");
        std::vector<double> walls;
        std::vector<double> cpus;
        for (int step = 0; step < steps; ++step) {
            const Watch wall(CLOCK_MONOTONIC);
            const Watch cpu(CLOCK_PROCESS_CPUTIME_ID);
            const int lap = std::min(steps, 100);
            slider.setValue(300 + 400 * std::abs(2 * (step % lap) - lap) / lap);
            until([&] { return witness_.size == session_.recipe().chunk.size; });
            walls.push_back(wall.elapsed());
            cpus.push_back(cpu.elapsed());
        }
        figures["step_median_ms"] = quantile(walls, 0.5);
        figures["step_p95_ms"] = quantile(walls, 0.95);
        figures["step_cpu_p95_ms"] = quantile(cpus, 0.95);
        slider.setValue(600);
        rest();
    }

    /// A notch of the wheel at a time, and then a screen at a time, which leaves nothing to reuse.
    void scroll() {
        for (const auto& [name, pixels] : {std::pair("scroll_ms", 72), std::pair("page_ms", text_.height())}) {
            std::vector<double> times;
            text_.scrollTo(0);
            for (int step = 0; step < 40; ++step) {
                const Watch cpu(CLOCK_THREAD_CPUTIME_ID);
                text_.scrollBy(pixels);
                QApplication::processEvents();
                times.push_back(cpu.elapsed());
            }
            figures[name] = std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
        }
    }

    void leave() {
        figures["peak_bytes"] = peakBytes();
        session_.open({.source = sampleSource()});
        rest();
    }

    std::map<std::string, double> figures;

private:
    /// Runs the event loop, and keeps the longest that one turn of it held the thread.
    void until(const std::function<bool()>& done) {
        QTimer wake;
        wake.start(20);
        while (!done()) {
            const Watch cpu(CLOCK_THREAD_CPUTIME_ID);
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
            figures["longest_turn_ms"] = std::max(figures["longest_turn_ms"], cpu.elapsed());
        }
    }

    void rest() {
        until([&] { return !window_.busy(); });
    }

    Shell window_{{}, installFeatures};
    Session& session_ = window_.session();
    TextView& text_ = *window_.views().textOf(chunksView);
    const Witness& witness_ = text_.addLayer<Witness>(session_);
};

} // namespace

int main(int argc, char** argv) try {
    serveWorkerIfAsked(argc, argv);
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("QT_QPA_PLATFORM", "offscreen").toUtf8());
    const QApplication application(argc, argv);
    if (argc < 2) {
        std::fputs("Usage: window_bench PATH [STEPS]\n", stderr);
        return 2;
    }
    Trial trial;
    trial.load(argv[1]);
    trial.drag(argc > 2 ? std::max(1, QString(argv[2]).toInt()) : 200);
    trial.scroll();
    trial.leave();
    const char* separator = "{";
    for (const auto& [name, value] : trial.figures)
        std::printf("%s\"%s\": %.2f", std::exchange(separator, ", "), name.c_str(), value);
    std::puts("}");
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
