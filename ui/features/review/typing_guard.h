#pragma once

#include <QObject>

class QKeyEvent;
class QWidget;

namespace chunkscope::ui {

class Shell;

/// Keeps the Review menu's single keys from acting on someone who is still typing. A field can lose the focus in many
/// ways that a typist does not notice: it is hidden, a notice takes its place, or Tab leaves it. So the keys stay off
/// until the user has left the field on purpose, by Enter, Esc, F6, a step to another chunk, or a click.
class TypingGuard : public QObject {
public:
    /// Space is kept from the buttons in `verdictButtons` in the same way.
    TypingGuard(Shell& shell, const QWidget& verdictButtons);

    /// The user has been invited to type, whether or not a field could take the focus.
    void expectTyping() { typing_ = true; }

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void follow(const QKeyEvent& key, const QWidget& focused);
    bool wouldReview(const QKeyEvent& key) const;

    Shell& shell_;
    const QWidget& verdictButtons_;
    bool typing_ = false;
};

} // namespace chunkscope::ui
