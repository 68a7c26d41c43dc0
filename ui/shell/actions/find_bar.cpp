#include "ui/shell/actions/actions.h"

#include "core/text/document.h"
#include "ui/session/base/job.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/corpus.h"
#include "ui/session/open_project.h"
#include "ui/session/session.h"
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

/// The matches in the project's other documents.
struct Elsewhere {
    std::size_t documents = 0;
    /// The nearest of those documents in the direction of the search, and its nearest match.
    std::string id;
    Span match;
};

/// A function for another thread.
std::function<Elsewhere(const Work&)> searchOfOthers(Session& session, const QString& words, bool forward) {
    std::vector<std::pair<std::string, std::shared_ptr<const Cleaned>>> texts;
    const std::string shown = session.corpus().docId();
    for (const ProjectDocument& document : session.project().documents())
        if (const auto& result = session.corpus().entry(document.id).result; result && document.id != shown)
            texts.emplace_back(document.id, result->cleaned);
    std::ranges::rotate(texts, std::ranges::find_if(texts, [&](const auto& text) { return text.first > shown; }));
    if (!forward)
        std::ranges::reverse(texts);
    return [texts = std::move(texts), words, forward](const Work& work) {
        Elsewhere found;
        for (const auto& [id, cleaned] : texts)
            if (const Match match = findMatch(cleaned->document.text, words, 0, forward, work);
                match.total > 0 && ++found.documents == 1)
                found = {1, id, match.span};
        return found;
    };
}

class FindField : public QLineEdit {
public:
    enum class Step { Stay, Next, Previous };

    FindField(Shell& shell, QLabel& count) : shell_(shell), count_(count) {
        setObjectName("find");
        setPlaceholderText(Tr::tr("Find in text"));
        setMaxLength(500);
        setMinimumWidth(dp(90));
        setMaximumWidth(dp(230));
        setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
        setTextMargins(4, 1, 4, 1);
        describeControl(
            *this, Tr::tr("Find in text"),
            Tr::tr("Finds words, ignoring case. Enter goes on, also to the next document, and Shift+Enter back."));
        OpenProject& project = shell.session().project();
        connect(&project, &OpenProject::changed, this, [this, &project] {
            setPlaceholderText(project.documents().size() > 1 ? Tr::tr("Find in all documents")
                                                              : Tr::tr("Find in text"));
        });
        // The views show the place first.
        connect(&shell.session(), &Session::revealRequested, this, [this](Span place) {
            if (awaited_ == place)
                QMetaObject::invokeMethod(this, [this, place] { arriveAt(place); }, Qt::QueuedConnection);
        });
        connect(this, &QLineEdit::textChanged, this, [this] { find(Step::Stay); });
    }

    QSize sizeHint() const override { return {dp(276), QLineEdit::sizeHint().height()}; }

    void find(Step step) {
        job_.cancel();
        awaited_.reset();
        TextView* view = shell_.views().current().text;
        for (TextView* each : marked_)
            each->viewport()->update();
        if (!view || text().isEmpty())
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
            const bool forward = step != Step::Previous;
            const Match match = document ? findMatch(document->text, words, from, forward, work) : Match();
            const bool ranOut = match.total == 0 || (match.span.start >= from) != forward;
            return [this, view, match, forward, leave = ranOut && step != Step::Stay] {
                if (!leave)
                    showMatch(*view, match);
                findElsewhere(*view, match, forward, leave);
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
    void showMatch(TextView& view, const Match& match) {
        count_.setText(match.total == 0 ? Tr::tr("Not found")
                                        : Tr::tr("%1 of %2").arg(number(match.ordinal), number(match.total)));
        if (match.total == 0)
            return;
        view.setSelection(match.span);
        view.reveal(match.span);
        emit view.caretMoved(match.span.start);
    }

    /// Counts the other documents that hold the words. With `leave` it goes to the nearest, or else round this one.
    void findElsewhere(TextView& view, const Match& here, bool forward, bool leave) {
        job_.start(
            [this, &view, here, leave, search = searchOfOthers(shell_.session(), text(), forward)](const Work& work) {
                return [this, &view, here, leave, others = search(work)] {
                    if (leave && others.documents == 0) {
                        showMatch(view, here);
                    } else if (leave) {
                        awaited_ = others.match;
                        shell_.session().project().show(others.id, others.match);
                    } else if (others.documents > 0) {
                        count_.setText(Tr::tr("%1 · in %Ln more", nullptr, others.documents)
                                           .arg(here.total == 0 ? Tr::tr("Not here") : count_.text()));
                    }
                };
            });
    }

    /// Selects the match that another document was opened for.
    void arriveAt(Span place) {
        TextView* view = shell_.views().current().text;
        if (awaited_ != place || view == nullptr)
            return;
        if (view->document().get() == &shell_.session().result().document())
            view->setSelection(place);
        find(Step::Stay);
    }

    Shell& shell_;
    QLabel& count_;
    std::optional<Span> awaited_;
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
