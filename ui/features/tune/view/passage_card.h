#pragma once

#include "core/base/span.h"

#include <QFrame>

#include <functional>

class QBoxLayout;

namespace chunkscope::ui {

/// A framed passage of a document under a caption, with buttons below it.
class PassageCard : public QFrame {
public:
    /// Shows the `marked` part of the text highlighted, with a few words around it that lie `within` a span.
    PassageCard(const QString& caption, std::string_view text, Span marked, Span within);

    void addButton(const QString& label, const QString& tip, const std::function<void()>& run);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QBoxLayout* buttons_;
};

} // namespace chunkscope::ui
