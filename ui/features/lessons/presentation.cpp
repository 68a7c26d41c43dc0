#include "ui/features/lessons/lessons.h"

#include "ui/features/lessons/lesson_player.h"
#include "ui/features/lessons/magnifier.h"
#include "ui/features/lessons/presentation_bar.h"
#include "ui/features/lessons/step_display.h"
#include "ui/session/base/qt_text.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QFontInfo>
#include <QPointer>
#include <QScreen>
#include <QSplitter>

namespace chunkscope::ui {

namespace {

/// The least room in which a lesson, a view and the controls fit at their usual size. It is enlarged to the screen.
constexpr QSize roomNeeded(910, 520);
/// The document's type as a share of the screen's height: 24 pixels on a 1024x768 projector.
constexpr double linesOnScreen = 32;

class Presentation : public QObject {
public:
    Presentation(Shell& shell, LessonPlayer& player, StepDisplay& display, QWidget& lessonPane)
        : QObject(&shell), shell_(shell), player_(player), display_(display), lessonPane_(lessonPane) {
        shell.menus().add(Menu::View, 350, Tr::tr("Pr&esentation"),
                          Tr::tr("Fills the screen with the lesson, the view and the main controls, in large type."),
                          Qt::Key_F11, [this] { magnifier_ ? leave() : enter(); });
    }

private:
    void enter() {
        display_.returnParts();
        restorers_.emplace_back([&window = shell_, before = shell_.windowState(), size = shell_.size()] {
            window.setWindowState(before);
            // The window's least size is that of the enlarged parts until its layouts have run.
            QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
            if (before == Qt::WindowNoState)
                window.resize(size);
        });
        for (const Part part : {Part::MenuBar, Part::Toolbar, Part::Left, Part::Right, Part::Tables, Part::StatusBar}) {
            QWidget& widget = shell_.part(part);
            restorers_.emplace_back([&widget, on = shell_.isOn(part)] { widget.setVisible(on); });
            widget.hide();
        }
        keepSplitters();
        keepWithinScreen();
        PresentationBar& bar = addBar();
        magnify();
        shell_.showFullScreen();
        player_.setPresenting(true);
        if (!isTyping(shell_))
            bar.focusSize();
    }

    void leave() {
        display_.returnParts();
        magnifier_.reset();
        for (; !restorers_.empty(); restorers_.pop_back())
            restorers_.back()();
        player_.setPresenting(false);
        if (!isTyping(shell_))
            shell_.views().setFocus();
    }

    /// Enlarged panels push the splitters' handles, which would stay there.
    void keepSplitters() {
        for (QSplitter* splitter : shell_.findChildren<QSplitter*>())
            restorers_.emplace_back([kept = QPointer(splitter), state = splitter->saveState()] {
                if (kept)
                    kept->restoreState(state);
            });
    }

    /// The view gives way to panels, since a window that outgrew the screen would stop filling it.
    void keepWithinScreen() {
        for (QWidget* widget : std::initializer_list<QWidget*>{shell_.centralWidget(), &shell_.views()}) {
            restorers_.emplace_back([widget, least = widget->minimumSize()] { widget->setMinimumSize(least); });
            widget->setMinimumSize(dp(160), dp(80));
        }
    }

    /// The lesson goes above all else and the controls below, so that both keep the full width beside a panel.
    PresentationBar& addBar() {
        auto& rows = dynamic_cast<QBoxLayout&>(*shell_.centralWidget()->layout());
        auto* bar = new PresentationBar(shell_, [this] { leave(); });
        rows.addWidget(bar);
        // Each step starts with the arrow keys on the size, wherever the step before has left the focus.
        connect(&player_, &LessonPlayer::arrived, bar, &PresentationBar::focusSize);
        restorers_.emplace_back([bar] {
            // Its own button may be what is calling.
            bar->hide();
            bar->deleteLater();
        });
        move(lessonPane_, rows);
        move(*shell_.views().switcher(), bar->roomForViews());
        return *bar;
    }

    /// To the start of another layout, until the presentation ends.
    void move(QWidget& widget, QBoxLayout& to) {
        const auto put = [&widget](QBoxLayout& layout, int index) {
            const bool hidden = widget.isHidden();
            layout.insertWidget(index, &widget);
            widget.setHidden(hidden);
        };
        for (QBoxLayout* from : widget.parentWidget()->findChildren<QBoxLayout*>())
            if (const int index = from->indexOf(&widget); index >= 0)
                restorers_.emplace_back([put, from, index] { put(*from, index); });
        put(to, 0);
    }

    void magnify() {
        const QSizeF screen = shell_.screen()->size();
        const double factor =
            std::max(1.0, std::min(screen.width() / dp(roomNeeded.width()), screen.height() / dp(roomNeeded.height())));
        const TextView& main = *shell_.views().textOf(chunksView);
        const double usual = QFontInfo(main.textFont()).pixelSize() / main.zoom();
        const double zoom = std::max(1.0, screen.height() / linesOnScreen / (usual * factor));
        magnifier_.emplace(shell_, factor);

        // Views that zoom together would otherwise take each other's new zoom for their old one.
        const QList<TextView*> texts = shell_.findChildren<TextView*>();
        for (TextView* text : texts)
            restorers_.emplace_back([kept = QPointer(text), before = text->zoom()] {
                if (kept)
                    kept->setZoom(before);
            });
        for (TextView* text : texts)
            text->setZoom(zoom);
    }

    Shell& shell_;
    LessonPlayer& player_;
    StepDisplay& display_;
    QWidget& lessonPane_;
    std::optional<Magnifier> magnifier_;
    /// Each takes back one thing that entering changed.
    std::vector<std::function<void()>> restorers_;
};

} // namespace

void installPresentation(Shell& shell, LessonPlayer& player, StepDisplay& display, QWidget& lessonPane) {
    new Presentation(shell, player, display, lessonPane);
}

} // namespace chunkscope::ui
