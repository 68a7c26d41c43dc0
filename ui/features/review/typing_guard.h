#pragma once

#include <QObject>

#include <optional>
#include <set>
#include <vector>

class QKeyEvent;
class QWidget;

namespace chunkscope::ui {

class Shell;

/// Keeps the Review menu's single keys from acting on someone who is still typing. A field can lose the focus in many
/// ways that a typist does not notice: it is hidden, a notice takes its place, or Tab leaves it. So the keys stay off
/// until the user has left the field on purpose, by Enter, Esc, F6, a step to another chunk, a click, or by going to
/// the Review view.
///
/// A word may also begin with review keys, as "also" does. Its first other letter gives it away, and what those keys
/// did is then undone.
class TypingGuard : public QObject {
public:
    explicit TypingGuard(Shell& shell);

    /// Space is kept from a verdict's button in the same way.
    void keepSpaceFrom(const QWidget& button) { buttons_.insert(&button); }

    /// The user has been invited to type, whether or not a field could take the focus.
    void expectTyping() { typing_ = true; }

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Review keys that have come as quickly as the letters of a word, and how things stood before the first.
    struct Burst {
        int undoIndex = 0;
        std::size_t chunk = 0;
        std::vector<std::size_t> chunks;
        std::string document;
        int lastKey = 0;
        quint64 lastTime = 0;
    };

    void followBurst(const QKeyEvent& key, bool types);
    void takeBack(const Burst& burst);
    void follow(const QKeyEvent& key, const QWidget& focused);
    bool wouldReview(const QKeyEvent& key) const;

    Shell& shell_;
    std::set<const QWidget*> buttons_;
    std::optional<Burst> burst_;
    bool typing_ = false;
};

} // namespace chunkscope::ui
