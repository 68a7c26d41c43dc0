#include "ui/window/presentation.h"

#include "ui/panels/presentation_bar.h"
#include "ui/views/text_view.h"
#include "ui/window/workbench.h"

#include <QAction>
#include <QFontInfo>
#include <QScreen>

namespace chunkscope::ui {

namespace {

/// The type size as a share of the screen's height: 21 pixels for the controls of a 1024x768 projector.
constexpr int linesOnScreen = 36;
constexpr double leastZoom = 1.4;

class Presentation : public QObject {
public:
    explicit Presentation(Workbench& bench) : QObject(&bench.window()), bench_(bench) {
        bench.addAction(Workbench::Menu::View, 350, "Pr&esentation",
                        "Fills the screen with the text in large type, the main controls and the budget bar.",
                        Qt::Key_F11, [this] { restorers_.empty() ? enter() : leave(); });
    }

private:
    void enter() {
        using Part = Workbench::Part;
        QWidget& window = bench_.window();
        restorers_.emplace_back([&window, before = window.windowState(), size = window.size()] {
            window.setWindowState(before);
            // On a small screen the returning parts have already resized it.
            if (before == Qt::WindowNoState)
                window.resize(size);
        });
        for (const Part part : {Part::MenuBar, Part::Toolbar, Part::Left, Part::Right, Part::Tables, Part::StatusBar}) {
            QWidget& widget = bench_.part(part);
            restorers_.emplace_back([&widget, hidden = widget.isHidden()] { widget.setHidden(hidden); });
            widget.hide();
        }

        QFont font = window.font();
        const double usual = QFontInfo(font).pixelSize();
        const double zoom = std::max(leastZoom, window.screen()->size().height() / (linesOnScreen * usual));
        font.setPixelSize(qRound(usual * zoom));
        for (const QString& name : bench_.viewNames()) {
            if (TextView* text = bench_.textView(name)) {
                restorers_.emplace_back([text, before = text->zoom()] { text->setZoom(before); });
                text->setZoom(zoom);
            }
        }
        QWidget* bar = makePresentationBar(bench_.state(), font, [this] { leave(); });
        bench_.addPane(bar);
        restorers_.emplace_back([bar] {
            // Its own button may be what is calling.
            bar->hide();
            bar->deleteLater();
        });
        window.showFullScreen();
        bar->findChild<QWidget*>("size-slider")->setFocus();
    }

    void leave() {
        for (; !restorers_.empty(); restorers_.pop_back())
            restorers_.back()();
        bench_.window().findChild<QWidget*>("views")->setFocus();
    }

    Workbench& bench_;
    /// Each takes back one thing that entering changed. Empty outside a presentation.
    std::vector<std::function<void()>> restorers_;
};

} // namespace

void installPresentation(Workbench& bench) {
    new Presentation(bench);
}

} // namespace chunkscope::ui
