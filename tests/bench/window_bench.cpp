// Times the real window on a text file, and prints JSON. Usage: window_bench FILE [STEPS]

#include "ui/state/state.h"
#include "ui/views/text_view.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QSlider>
#include <QTimer>

#include <sys/resource.h>

#include <algorithm>
#include <cstdio>
#include <ctime>

using namespace chunkscope;
using namespace chunkscope::ui;

namespace {

double threadMilliseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

double quantile(std::vector<double> values, double share) {
    std::sort(values.begin(), values.end());
    return values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

/// Notes the size whose chunks the text view last painted.
struct Witness : TextLayer {
    explicit Witness(const State& watched) : state(watched) {}
    void paintOver(QPainter&, const TextView&) override {
        painted = state.hasChunks() ? state.result().recipe.chunk.size : 0;
    }

    const State& state;
    std::size_t painted = 0;
};

/// Runs the event loop, and keeps the longest that one turn of it held the thread.
struct Loop {
    void until(const std::function<bool()>& done) {
        QTimer wake;
        wake.start(20);
        while (!done()) {
            const double start = threadMilliseconds();
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
            longestTurn = std::max(longestTurn, threadMilliseconds() - start);
        }
    }

    double longestTurn = 0;
};

} // namespace

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("QT_QPA_PLATFORM", "offscreen").toUtf8());
    const QApplication application(argc, argv);
    if (argc < 2) {
        std::fputs("Usage: window_bench FILE [STEPS]\n", stderr);
        return 2;
    }
    const int steps = argc > 2 ? std::max(1, QString(argv[2]).toInt()) : 200;
    MainWindow window;
    State& state = window.state();
    TextView& text = *window.textView("chunks");
    const Witness& witness = text.addLayer<Witness>(state);
    window.show();
    QApplication::processEvents();
    Loop loop;
    window.open(argv[1]);
    loop.until([&] { return !window.busy(); });
    if (state.failure()) {
        std::fprintf(stderr, "%s\n", state.failure()->what());
        return 1;
    }
    const double openingTurn = std::exchange(loop.longestTurn, 0);

    // Sizes from about 64 to about 1,024 and back, each step a new one.
    text.scrollTo(text.text().size() / 2);
    auto& slider = *window.findChild<QSlider*>("size-slider");
    std::vector<double> frames;
    for (int step = 0; step < steps; ++step) {
        QElapsedTimer timer;
        timer.start();
        slider.setValue(300 + 8 * std::abs(step % 100 - 50));
        loop.until([&] { return witness.painted == state.recipe().chunk.size; });
        frames.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
    }
    slider.setValue(600);
    loop.until([&] { return !window.busy(); });

    std::vector<double> scrolls;
    text.scrollTo(text.text().size() / 4);
    for (int step = 0; step < 200; ++step) {
        const double start = threadMilliseconds();
        text.scrollBy(72);
        QApplication::processEvents();
        scrolls.push_back(threadMilliseconds() - start);
    }
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::printf("{\"step_median_ms\": %.2f, \"step_p95_ms\": %.2f, \"longest_turn_ms\": %.2f, "
                "\"longest_opening_turn_ms\": %.2f, \"scroll_median_ms\": %.2f, \"peak_bytes\": %ld}\n",
                quantile(frames, 0.5), quantile(frames, 0.95), loop.longestTurn, openingTurn, quantile(scrolls, 0.5),
                usage.ru_maxrss * 1024);
}
