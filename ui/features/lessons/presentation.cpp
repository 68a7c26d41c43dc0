#include "ui/features/lessons/lessons.h"

#include "ui/features/lessons/presentation_bar.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text/text_view.h"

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
    explicit Presentation(Shell& shell) : QObject(&shell), shell_(shell) {
        shell.menus().add(Menu::View, 350, Tr::tr("Pr&esentation"),
                          Tr::tr("Fills the screen with the text in large type, the main controls and the budget bar."),
                          Qt::Key_F11, [this] { restorers_.empty() ? enter() : leave(); });
    }

private:
    void enter() {
        QWidget& window = shell_;
        restorers_.emplace_back([&window, before = window.windowState(), size = window.size()] {
            window.setWindowState(before);
            // On a small screen the returning parts have already resized it.
            if (before == Qt::WindowNoState)
                window.resize(size);
        });
        for (const Part part : {Part::MenuBar, Part::Toolbar, Part::Left, Part::Right, Part::Tables, Part::StatusBar}) {
            QWidget& widget = shell_.part(part);
            restorers_.emplace_back([&widget, on = shell_.isOn(part)] { widget.setVisible(on); });
            widget.hide();
        }

        QFont font = window.font();
        const double usual = QFontInfo(font).pixelSize();
        const double zoom = std::max(leastZoom, window.screen()->size().height() / (linesOnScreen * usual));
        font.setPixelSize(qRound(usual * zoom));
        for (TextView* text : shell_.views().texts()) {
            restorers_.emplace_back([text, before = text->zoom()] { text->setZoom(before); });
            text->setZoom(zoom);
        }
        QWidget* bar = makePresentationBar(shell_.session(), font, [this] { leave(); });
        shell_.addPane(bar);
        restorers_.emplace_back([bar] {
            // Its own button may be what is calling.
            bar->hide();
            bar->deleteLater();
        });
        window.showFullScreen();
        if (!isTyping(shell_))
            bar->setFocus();
    }

    void leave() {
        for (; !restorers_.empty(); restorers_.pop_back())
            restorers_.back()();
        if (!isTyping(shell_))
            shell_.views().setFocus();
    }

    Shell& shell_;
    /// Each takes back one thing that entering changed. Empty outside a presentation.
    std::vector<std::function<void()>> restorers_;
};

} // namespace

void installPresentation(Shell& shell) {
    new Presentation(shell);
}

} // namespace chunkscope::ui
