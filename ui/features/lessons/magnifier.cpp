#include "ui/features/lessons/magnifier.h"

#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QHeaderView>
#include <QLayout>
#include <QToolTip>

namespace chunkscope::ui {

namespace {

/// A larger length is Qt's way to say "no limit".
constexpr int longestRealLength = 10'000;

QFont resized(const QFont& font, double factor) {
    QFont sized = scaled(font, factor);
    sized.setWeight(font.weight());
    return sized;
}

/// Widgets would otherwise take the application's new font only when the event loop next runs.
void deliverFonts() {
    QCoreApplication::sendPostedEvents(nullptr, QEvent::ApplicationFontChange);
}

/// Works out a widget's new font and lengths, and sets them later. Setting one widget's font changes those of its
/// children, so all are measured before any is set. A length that is enlarged and reduced again is what it was.
class Rescaling {
public:
    Rescaling(const QWidget& window, double factor) : factor_(factor) {
        for (QWidget* widget : window.findChildren<QWidget*>()) {
            if (widget->testAttribute(Qt::WA_SetFont))
                changes_.emplace_back([widget, font = resized(widget->font(), factor)] { widget->setFont(font); });
            if (auto* header = qobject_cast<QHeaderView*>(widget))
                addSections(*header);
            else if (!widget->isWindow())
                addLimits(*widget);
            if (auto* text = qobject_cast<TextView*>(widget))
                changes_.emplace_back([text, width = length(text->gutterWidth())] { text->setGutterWidth(width); });
        }
    }

    void apply() const {
        for (const auto& change : changes_)
            change();
    }

private:
    int length(int pixels) const { return pixels > longestRealLength ? pixels : qRound(pixels * factor_); }
    QSize size(QSize pixels) const { return {length(pixels.width()), length(pixels.height())}; }

    void addLimits(QWidget& widget) {
        const QSize least = size(widget.minimumSize());
        const QSize most = size(widget.maximumSize());
        if (least != widget.minimumSize() || most != widget.maximumSize())
            changes_.emplace_back([&widget, least, most] {
                widget.setMaximumSize(most);
                widget.setMinimumSize(least);
            });
    }

    void addSections(QHeaderView& header) {
        std::vector<std::pair<int, int>> widths;
        for (int column = 0; header.orientation() == Qt::Horizontal && column < header.count(); ++column) {
            if (header.sectionResizeMode(column) != QHeaderView::Interactive)
                continue;
            // A hidden column keeps its width, but does not tell it.
            const bool hidden = header.isSectionHidden(column);
            header.showSection(column);
            widths.emplace_back(column, length(header.sectionSize(column)));
            header.setSectionHidden(column, hidden);
        }
        changes_.emplace_back([&header, widths, usual = length(header.defaultSectionSize())] {
            if (header.orientation() == Qt::Vertical)
                header.setDefaultSectionSize(usual);
            for (const auto& [column, width] : widths)
                header.resizeSection(column, width);
        });
    }

    double factor_;
    std::vector<std::function<void()>> changes_;
};

} // namespace

Magnifier::Magnifier(QWidget& window, double factor)
    : window_(window), factor_(factor), applicationFont_(QApplication::font()), tooltipFont_(QToolTip::font()) {
    const Rescaling larger(window, factor);
    setMagnification(factor);
    QApplication::setFont(resized(applicationFont_, factor));
    QToolTip::setFont(resized(tooltipFont_, factor));
    larger.apply();
    deliverFonts();
}

Magnifier::~Magnifier() {
    const Rescaling smaller(window_, 1 / factor_);
    setMagnification(1);
    QApplication::setFont(applicationFont_);
    QToolTip::setFont(tooltipFont_);
    smaller.apply();
    deliverFonts();
}

} // namespace chunkscope::ui
