#pragma once

#include <QDialog>
#include <QUrl>

class QLineEdit;
class QListWidget;
class QPushButton;

namespace chunkscope::ui {

class ManualPage;

/// The README and the pages under docs/, which are compiled in: a list of them that can be searched, beside one page.
class Manual : public QDialog {
public:
    explicit Manual(QWidget& window);

private:
    struct Visit {
        QUrl address;
        int scrolledTo = 0;
    };

    void listPages();
    void follow(const QUrl& link);
    void goBack();
    void markShownPage();
    void search();
    void findNext();

    QLineEdit* search_;
    QListWidget* pages_;
    QPushButton* back_;
    ManualPage* page_;
    QList<Visit> history_;
};

} // namespace chunkscope::ui
