#pragma once

#include <QStringList>
#include <QWidget>

#include <functional>
#include <optional>
#include <vector>

namespace chunkscope {
class Error;
}

namespace chunkscope::ui {

/// Something that the user should know or decide, shown in place and never in the way.
struct Notice {
    /// What a notice is about. It is taken away when the window goes on to another.
    enum class About { Document, Project, Program };

    struct Input {
        QString name;
        bool secret = false;
        /// Suggestions; anything else can be typed.
        QStringList choices;
    };

    struct Action {
        QString label;
        /// Gets what was typed, if there is an input. The notice is gone by then.
        std::function<void(const QString& input)> run;
    };

    /// Plain text.
    QString text;
    bool isError = false;
    /// For taking it away once it no longer holds.
    QString topic;
    std::optional<Input> input;
    /// Enter in the input runs the first.
    std::vector<Action> actions;
    About about = About::Document;
};

Notice noticeOf(const Error& error, const QString& topic = {});

/// Shows one notice at a time, and is hidden otherwise.
class Banner : public QWidget {
public:
    Banner();

    void present(Notice notice);
    void dismiss(const QString& topic);
    void clear();
    /// Its text is empty if none is shown.
    const Notice& notice() const { return notice_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void placeControls();

    Notice notice_;
    QWidget* content_ = nullptr;
};

} // namespace chunkscope::ui
