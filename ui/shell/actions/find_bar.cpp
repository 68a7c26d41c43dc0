#include "ui/shell/actions/actions.h"

#include "core/text/document.h"
#include "ui/session/base/job.h"
#include "ui/session/base/qt_text.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text/text_search.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QPointer>

#include <set>

namespace chunkscope::ui {

namespace {

/// Frames the matches that are in sight.
class MatchLayer : public TextLayer {
public:
    explicit MatchLayer(QLineEdit* field) : field_(field) {}

    void paintOver(QPainter& painter, const TextView& view) override {
        if (!field_)
            return;
        painter.setRenderHint(QPainter::Antialiasing);
        forEachMatch(view.text(), view.visibleSpan(), field_->text(), [&](Span match) {
            painter.setPen(QPen(theme().text, match == view.selection() ? 2 : 1));
            for (const QRectF& box : view.boxes(match))
                painter.drawRoundedRect(box.adjusted(-0.5, 0.5, 0.5, -0.5), 3, 3);
        });
    }

private:
    QPointer<QLineEdit> field_;
};

class FindField : public QLineEdit {
public:
    enum class Step { Stay, Next, Previous };

    FindField(Shell& shell, QLabel& count) : shell_(shell), count_(count) {
        setObjectName("find");
        setPlaceholderText(Tr::tr("Find in text"));
        setMaxLength(500);
        setFixedWidth(dp(276));
        setTextMargins(4, 1, 4, 1);
        describeControl(*this, Tr::tr("Find in text"),
                        Tr::tr("Finds words, ignoring case. Enter goes on, and Shift+Enter back."));
        connect(this, &QLineEdit::textChanged, this, [this] { find(Step::Stay); });
    }

    void find(Step step) {
        job_.cancel();
        TextView* view = shell_.views().current().text;
        for (TextView* each : marked_)
            each->viewport()->update();
        if (!view || !view->document() || text().isEmpty())
            return count_.clear();
        if (marked_.insert(view).second) {
            view->addLayer<MatchLayer>(this);
            connect(view, &TextView::documentChanged, &count_, [this] {
                job_.cancel();
                count_.clear();
            });
        }
        const Span selection = view->selection();
        const bool inSight = view->visibleSpan().contains(selection.start);
        const std::size_t from =
            inSight ? selection.start + (step == Step::Next && !selection.empty() ? 1 : 0) : view->visibleSpan().start;
        job_.start([this, view, document = view->document(), words = text(), from, step](const Work& work) {
            return [this, view, match = findMatch(document->text, words, from, step != Step::Previous, work)] {
                count_.setText(match.total == 0 ? Tr::tr("Not found")
                                                : Tr::tr("%1 of %2").arg(number(match.ordinal), number(match.total)));
                if (match.total == 0)
                    return;
                view->setSelection(match.span);
                view->reveal(match.span);
                emit view->caretMoved(match.span.start);
            };
        });
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            return find(event->modifiers().testFlag(Qt::ShiftModifier) ? Step::Previous : Step::Next);
        if (event->key() != Qt::Key_Escape)
            return QLineEdit::keyPressEvent(event);
        clear();
        if (TextView* view = shell_.views().current().text)
            view->setFocus();
    }

private:
    Shell& shell_;
    QLabel& count_;
    std::set<TextView*> marked_;
    Job job_;
};

} // namespace

void installFindBar(Shell& shell) {
    constexpr auto edit = Menu::Edit;
    QLabel* count = makeNote();
    count->setObjectName("find-count");
    count->setWordWrap(false);
    auto* field = new FindField(shell, *count);
    shell.addTool(Side::Right, 100, count);
    shell.addTool(Side::Right, 200, field);
    shell.menus().add(edit, 300, Tr::tr("&Find…"), Tr::tr("Finds words in the text."), QKeySequence::Find, [field] {
        field->setFocus();
        field->selectAll();
    });
    shell.menus().add(edit, 310, Tr::tr("Find &Next"), Tr::tr("Goes to the next match."), Qt::Key_F3,
                      [field] { field->find(FindField::Step::Next); });
    shell.menus().add(edit, 320, Tr::tr("Find Pre&vious"), Tr::tr("Goes to the match before."),
                      QKeySequence("Shift+F3"), [field] { field->find(FindField::Step::Previous); });
}

} // namespace chunkscope::ui
