// pictures FOLDER: follows docs/tutorial.md in the real window, and saves a picture of each step. scripts/pictures runs
// it.

#include "core/platform/files.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"
#include "tests/ui/support/driver.h"
#include "ui/features/export/export.h"
#include "ui/session/question_list.h"
#include "ui/widgets/row_table.h"

#include <QPlainTextEdit>
#include <QSlider>
#include <QTableView>

using namespace chunkscope;
using namespace chunkscope::test;

namespace fs = std::filesystem;

namespace {

void save(Driver& user, const fs::path& file) {
    user.settle();
    ui::savePicture(user.window, file, 1);
}

void dragTheSize(const fs::path& output) {
    Driver user(sized(96));
    user.openSample();
    user.session.select(1);
    save(user, output / "window.png");
    auto& slider = user.find<QSlider>("size-slider");
    constexpr int frames = 7;
    for (int frame = 0; frame < frames; ++frame) {
        user.drag(slider, 0.26 + 0.03 * frame);
        save(user, output / "frames" / QString::asprintf("%02d.png", frame).toStdString());
    }
    user.release(slider);
}

void showPages(const fs::path& output) {
    Driver user(sized(96));
    user.open(sourceFile("resources/samples/workshop-guide.pdf"));
    user.showView("pages");
    save(user, output / "pages.png");
}

void followTheTutorial(const fs::path& output) {
    const Scratch scratch;
    const fs::path folder = scratch.path() / "tutorial";
    fs::create_directory(folder);
    for (const fs::path file : fs::directory_iterator(sourceFile("docs")))
        if (file.extension() == ".md")
            fs::copy(file, folder);
    fs::copy(sourceFile("resources/samples/workshop-guide.pdf"), folder);

    Recipe recipe;
    recipe.read.ocr = Ocr::Off;
    Driver user(recipe);
    user.window.open(folder, recipe.read);
    save(user, output / "documents.png");

    user.showView("tune");
    user.click("Paste Questions");
    user.find<QPlainTextEdit>("pasted-questions").setPlainText(q(readFile(sourceFile("docs/tutorial-questions.txt"))));
    user.click("Add Questions");
    save(user, output / "questions.png");

    user.click("Run Sweep");
    user.click("filter-missed");
    save(user, output / "tune.png");
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 2) {
        std::fputs("Usage: pictures FOLDER\n", stderr);
        return 2;
    }
    const fs::path output = argv[1];
    const QApplication application(argc, argv);
    fs::create_directories(output / "frames");
    dragTheSize(output);
    showPages(output);
    followTheTutorial(output);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
