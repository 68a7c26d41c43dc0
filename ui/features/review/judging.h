#pragma once

#include "core/review/reviewed.h"

#include <QList>
#include <QObject>

#include <functional>

class QAction;

namespace chunkscope::ui {

class OpenProject;
class Section;
class Session;
class Shell;
class TypingGuard;
class VerdictBox;

/// Gives verdicts on the selected chunks: the Review menu's keys, and the section with a `VerdictBox` beside the Chunks
/// and Pages views. The Review view adds a box of its own.
class Judging : public QObject {
public:
    /// Chunks as they were seen, which the session may since have left.
    struct Target {
        std::string document;
        Result result;
        std::vector<std::size_t> chunks;
    };

    explicit Judging(Shell& shell);

    /// False where the view does not show which chunks are selected, so that none is judged unseen.
    bool possible() const;
    /// The selected chunks. Needs `possible`.
    Target selection() const;
    /// One step of Undo, however many chunks there are. `label` names it.
    void change(const Target& target, const VerdictChange& change, const QString& label);
    /// Judges the selected chunks. Then it asks why, after a flag, or else goes on to the next chunk.
    void judge(Judgement judgement);
    void goToUnreviewed();

    /// `next` gives the chunk that the view lists after another, if any.
    void setReviewView(VerdictBox& box, std::function<std::optional<std::size_t>(std::size_t chunk)> next);
    TypingGuard& guard() const { return *guard_; }

private:
    void addKey(QAction* action);
    void goOn(const Target& judged);
    VerdictBox& currentBox() const;
    void editNote();
    void askName();
    void follow();

    Shell& shell_;
    Session& session_;
    OpenProject& project_;
    Section& section_;
    TypingGuard* guard_;
    VerdictBox* sectionBox_ = nullptr;
    VerdictBox* viewBox_ = nullptr;
    std::function<std::optional<std::size_t>(std::size_t)> nextListed_;
    QList<QAction*> keys_;
};

} // namespace chunkscope::ui
