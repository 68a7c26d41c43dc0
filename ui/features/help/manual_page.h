#pragma once

#include <QTextBrowser>

namespace chunkscope::ui {

/// Shows one Markdown page of the built-in manual, by an address such as qrc:/manual/docs/pdf.md#scans. It follows no
/// link itself, and loads nothing that is not compiled in.
class ManualPage : public QTextBrowser {
public:
    ManualPage();

    /// False if the page has no such heading; it is then shown from its top.
    bool showPage(const QUrl& address);
    /// Without the heading.
    const QUrl& address() const { return address_; }

    QVariant loadResource(int type, const QUrl& name) override;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void styleBlocks();
    void styleLinks();
    void fitPictures();

    QUrl address_;
};

/// The name under which QFile knows the page or picture at this address; empty if it is not compiled in.
QString manualFile(const QUrl& address);

} // namespace chunkscope::ui
