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
};

Notice noticeOf(const Error& error);

/// Shows one notice at a time, and is hidden otherwise.
class Banner : public QWidget {
public:
    Banner();

    void present(Notice notice);
    void dismiss(const QString& topic);
    QString text() const { return notice_.text; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void clear();

    Notice notice_;
    QWidget* content_ = nullptr;
};

} // namespace chunkscope::ui
