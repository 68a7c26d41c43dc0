#pragma once

#include "ui/session/session.h"
#include "ui/shell/shell.h"

#include <stdexcept>

class QSlider;

namespace chunkscope::test {

/// The real window, shown, and worked as a user works it. What cannot be done throws, which fails the test.
class Driver {
public:
    explicit Driver(Recipe recipe = {});

    /// The first widget or action of this type and object name.
    template <class Part>
    Part& find(const QString& name = {}) {
        for (QObject* object : window.findChildren<QObject*>(name))
            if (auto* part = dynamic_cast<Part*>(object))
                return *part;
        throw std::runtime_error("The window has no " + name.toStdString());
    }

    /// Waits until nothing is left to do.
    void settle();
    /// These settle too.
    void open(const std::filesystem::path& file);
    void openSample();
    /// By the action's text, without "&" and "…".
    void trigger(const QString& action);
    /// By the button's or checkbox's object name. For one in another view's panel, it goes there and comes back.
    void click(const QString& button);
    /// Picks the entry with this data in the combo box with this object name.
    void choose(const QString& box, const QString& value);
    /// Types into a spin box or line edit, in place of what it holds, and presses Enter.
    void enter(const QString& field, const QString& text);
    /// Answers the file dialog that is open.
    void chooseFile(const std::filesystem::path& file);

    /// Moves a slider's handle to a share of its length with the button held. Does not settle.
    void drag(QSlider& slider, double share);
    void release(QSlider& slider);

    QString label(const QString& name);
    /// The Chunks view's text.
    ui::TextView& text() const { return *textView("chunks"); }
    /// Views go by the names that --view takes.
    bool showView(const QString& name) const;
    QString currentView() const;
    ui::TextView* textView(const QString& name) const;
    /// The middle of a character that is in sight there.
    QPoint pointOf(std::size_t offset);

    ui::Shell window;
    ui::Session& session;
};

/// The default recipe at a size in tokens.
Recipe sized(std::size_t size);

} // namespace chunkscope::test
