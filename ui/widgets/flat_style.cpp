#include "ui/widgets/flat_style.h"

#include "ui/widgets/theme.h"

#include <QApplication>
#include <QFontDatabase>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>

namespace chunkscope::ui {

namespace {

constexpr const char* styleName = "chunkscope";

bool has(const QStyleOption* option, QStyle::StateFlag flag) {
    return option->state.testFlag(flag);
}

void drawBox(QPainter* painter, const QRectF& rect, const QColor& fill, const QColor& line, qreal radius = 4) {
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(line);
    painter->setBrush(fill);
    painter->drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter->restore();
}

void drawStroke(QPainter* painter, const QPolygonF& points, const QColor& color) {
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(QPen(color, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter->drawPolyline(points);
    painter->restore();
}

QColor outline(const QStyleOption* option) {
    if (has(option, QStyle::State_HasFocus))
        return theme().accent;
    return has(option, QStyle::State_MouseOver) && has(option, QStyle::State_Enabled) ? theme().muted : theme().border;
}

/// Fusion's metrics and behaviour, without its gradients and bevels.
class FlatStyle : public QProxyStyle {
public:
    FlatStyle() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        const Theme& colors = theme();
        switch (element) {
        case PE_PanelButtonCommand:
        case PE_PanelButtonTool:
            return drawBox(painter, option->rect,
                           has(option, State_Sunken) || has(option, State_On) ? colors.highlight : colors.base,
                           outline(option));
        case PE_PanelLineEdit:
            if (const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option); frame && frame->lineWidth > 0)
                drawBox(painter, option->rect, colors.base, outline(option));
            return;
        case PE_IndicatorCheckBox:
            return drawCheck(option, painter);
        case PE_FrameStatusBarItem:
            return;
        default:
            QProxyStyle::drawPrimitive(element, option, painter, widget);
        }
    }

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
        const Theme& colors = theme();
        switch (element) {
        case CE_ComboBoxLabel: {
            QStyleOptionComboBox box = *qstyleoption_cast<const QStyleOptionComboBox*>(option);
            const int room = subControlRect(CC_ComboBox, &box, SC_ComboBoxEditField, widget).width() - 2;
            box.currentText = box.fontMetrics.elidedText(box.currentText, Qt::ElideRight, room);
            return QProxyStyle::drawControl(element, &box, painter, widget);
        }
        case CE_Splitter:
            return painter->fillRect(option->rect, colors.border);
        case CE_HeaderSection:
        case CE_HeaderEmptyArea:
            painter->fillRect(option->rect, colors.base);
            return painter->fillRect(option->rect.adjusted(0, option->rect.height() - 1, 0, 0), colors.track);
        case CE_TabBarTabShape:
            if (has(option, State_Selected))
                painter->fillRect(option->rect.adjusted(8, option->rect.height() - 2, -8, 0), colors.accent);
            return;
        default:
            QProxyStyle::drawControl(element, option, painter, widget);
        }
    }

    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override {
        const Theme& colors = theme();
        if (control == CC_ComboBox) {
            drawBox(painter, option->rect, colors.base, outline(option));
            const QPointF at = QRectF(subControlRect(control, option, SC_ComboBoxArrow, widget)).center();
            drawStroke(painter, {{at + QPointF(-4, -1.5), at + QPointF(-0.5, 2), at + QPointF(3, -1.5)}}, colors.muted);
        } else if (const auto* spin = qstyleoption_cast<const QStyleOptionSpinBox*>(option);
                   spin && spin->buttonSymbols == QAbstractSpinBox::NoButtons) {
            drawBox(painter, option->rect, colors.base, outline(option));
        } else if (control == CC_Slider) {
            drawSlider(option, painter, subControlRect(control, option, SC_SliderHandle, widget));
        } else if (control == CC_ScrollBar) {
            painter->fillRect(option->rect, colors.window);
            if (const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option); bar->minimum == bar->maximum)
                return;
            const QColor color = has(option, State_MouseOver) ? colors.muted : colors.border;
            drawBox(painter, subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(2, 2, -2, -2), color,
                    color, 3);
        } else {
            QProxyStyle::drawComplexControl(control, option, painter, widget);
        }
    }

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override {
        if (option && (metric == PM_SliderLength || metric == PM_SliderThickness))
            return std::max(15, option->fontMetrics.height() * 5 / 6);
        if (metric == PM_IndicatorWidth || metric == PM_IndicatorHeight)
            return dp(14);
        return metric == PM_ScrollBarExtent ? dp(10) : QProxyStyle::pixelMetric(metric, option, widget);
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override {
        switch (hint) {
        case SH_Slider_AbsoluteSetButtons:
            return Qt::LeftButton;
        case SH_ComboBox_Popup:
        case SH_EtchDisabledText:
        case SH_DialogButtonBox_ButtonsHaveIcons:
            return 0;
        default:
            return QProxyStyle::styleHint(hint, option, widget, data);
        }
    }

private:
    static void drawCheck(const QStyleOption* option, QPainter* painter) {
        const Theme& colors = theme();
        const QRectF box = option->rect;
        if (!has(option, State_On))
            return drawBox(painter, box, colors.base, has(option, State_HasFocus) ? colors.accent : colors.muted, 3);
        const QColor fill = has(option, State_Enabled) ? colors.accent : colors.muted;
        drawBox(painter, box, fill, fill, 3);
        const auto at = [&](qreal x, qreal y) { return box.topLeft() + QPointF(x * box.width(), y * box.height()); };
        drawStroke(painter, {{at(0.26, 0.53), at(0.44, 0.7), at(0.75, 0.32)}}, colors.base);
    }

    static void drawSlider(const QStyleOption* option, QPainter* painter, const QRectF& handle) {
        const Theme& colors = theme();
        const QColor color = has(option, State_Enabled) ? colors.accent : colors.muted;
        const QPointF center(handle.center().x(), QRectF(option->rect).center().y());
        const qreal half = qRound(handle.width() / 8);
        QRectF groove(option->rect.left(), center.y() - half, option->rect.width(), 2 * half);
        drawBox(painter, groove, colors.border, colors.border, half);
        groove.setRight(center.x());
        drawBox(painter, groove, color, color, half);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(QPen(color, 2));
        painter->setBrush(has(option, State_HasFocus) ? color : colors.base);
        painter->drawEllipse(center, handle.width() / 2 - 1.5, handle.width() / 2 - 1.5);
        painter->restore();
    }
};

} // namespace

void installFlatStyle() {
    if (QApplication::style()->objectName() == styleName)
        return;
    auto* style = new FlatStyle;
    style->setObjectName(styleName);
    QApplication::setStyle(style);
    // Where no desktop chooses a font, Qt falls back on a generic name that often means the very wide DejaVu Sans.
    if (QApplication::font().family() == "Sans Serif" && QFontDatabase::hasFamily("Noto Sans"))
        QApplication::setFont(QFont("Noto Sans", 10));
}

} // namespace chunkscope::ui
