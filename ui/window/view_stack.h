#pragma once

#include <QStackedWidget>

#include <vector>

class QAbstractButton;

namespace chunkscope::ui {

class TextView;

/// The views, one shown at a time, and the row of buttons that switches between them.
class ViewStack : public QStackedWidget {
public:
    ViewStack();

    /// For the toolbar. It is hidden while there is nothing to choose.
    QWidget* switcher() const { return switcher_; }

    void add(const QString& name, const QString& title, const QString& tip, QWidget* view, TextView* text);
    void setAvailable(const QString& name, bool available);
    bool showNamed(const QString& name);
    QString currentName() const;
    QStringList names() const;
    TextView* textOf(const QString& name) const;

private:
    struct Entry {
        QString name;
        QAbstractButton* button;
        TextView* text;
        bool available = true;
    };

    void showButtons();

    QWidget* switcher_;
    std::vector<Entry> entries_;
};

} // namespace chunkscope::ui
