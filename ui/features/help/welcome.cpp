#include "ui/features/help/help.h"

#include "ui/session/base/preferences.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/sample.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

constexpr const char* welcomedPreference = "welcomed";

class Welcome : public QWidget {
public:
    explicit Welcome(Shell& shell) : shell_(shell) {
        setObjectName("welcome");
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        QLabel* text = makeLabel(
            Tr::tr("Below is a sample document, cut into chunks: the short passages that a search finds and hands to a "
                   "language model. Each colour is one chunk, stripes are text that two chunks share, and both follow "
                   "the sliders at the left."));
        text->setObjectName("welcome-text");
        text->setWordWrap(true);
        text->setFont(scaled(font(), 1.08));
        const auto offer = [&shell](const QString& label, const QString& tip, ActionId action) {
            return makeButton(label, tip, [&shell, action] { shell.menus().action(action).trigger(); });
        };
        auto* row = new QHBoxLayout;
        row->addWidget(offer(Tr::tr("Open Your Document…"), Tr::tr("Opens a PDF, a Word file, a web page or any text."),
                             ActionId::Open));
        row->addWidget(offer(Tr::tr("Take the Tour"), Tr::tr("Shows the window in a few steps."), ActionId::TakeTour));
        row->addStretch();
        QPushButton* close = makeButton(
            Tr::tr("Close"), Tr::tr("Takes this welcome away. The tour stays in the Learn menu."), [this] { end(); });
        close->setObjectName("close-welcome");
        row->addWidget(close);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(16, 10, 12, 11);
        column->setSpacing(8);
        column->addWidget(text);
        column->addLayout(row);
        shell.addPane(this);
        // It was fixed so as to stand outside the splitter, and now takes the height that its wrapped text needs.
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

        const Session& session = shell.session();
        connect(&session, &Session::sourceChanged, this, [this, &session] {
            if (session.source()->bytes != sampleSource()->bytes)
                end();
        });
        connect(&shell.menus().menu(Menu::Learn), &QMenu::triggered, this, &Welcome::end);
        connect(&shell.menus().action(ActionId::TakeTour), &QAction::triggered, this, &Welcome::end);
        connect(&shell.views(), &ViewStack::viewChanged, this, &Welcome::followWindow);
        shell.installEventFilter(this);
        followWindow();
    }

    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() == QEvent::WindowStateChange)
            followWindow();
        return false;
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.fillRect(rect(), theme().base);
        painter.fillRect(rect(), withAlpha(theme().accent, 26));
        painter.fillRect(0, height() - 1, width(), 1, theme().border);
    }

private:
    /// Its words are about the Chunks view, and are not for a presentation's audience.
    void followWindow() { setVisible(!ended_ && shell_.views().current().id == chunksView && !shell_.isFullScreen()); }

    void end() {
        if (!std::exchange(ended_, true))
            setPreference(welcomedPreference, true);
        hide();
    }

    Shell& shell_;
    bool ended_ = false;
};

} // namespace

void welcomeNewcomer(Shell& shell) {
    if (!preference(welcomedPreference).toBool())
        new Welcome(shell);
}

} // namespace chunkscope::ui
