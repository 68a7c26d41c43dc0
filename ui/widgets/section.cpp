#include "ui/widgets/section.h"

#include "ui/session/base/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QTimer>

#include <algorithm>

namespace chunkscope::ui {

namespace {

constexpr int layoutMilliseconds = 30;

/// Checked while its section is open.
class Title : public QAbstractButton {
public:
    explicit Title(bool isMain) : isMain_(isMain) {
        setCheckable(true);
        setChecked(true);
        setFocusPolicy(Qt::TabFocus);
        setAttribute(Qt::WA_Hover);
        setFont(scaled(font(), 0.9, isMain));
    }

    QSize sizeHint() const override { return {0, fontMetrics().height() + 2}; }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        const bool lit = underMouse() || hasFocus();
        painter.setPen(QPen(hasFocus() || !isMain_ ? theme().accent : theme().muted, 1.4));
        painter.setFont([&] {
            QFont face = font();
            face.setUnderline(lit && !isMain_);
            return face;
        }());
        const QString words = isMain_ ? text().toUpper() : text();
        painter.drawText(rect().adjusted(isMain_ ? 0 : arrowRoom, 0, 0, 0), Qt::AlignVCenter,
                         fontMetrics().elidedText(words, Qt::ElideRight, width() - arrowRoom));
        if (isMain_ && isChecked() && !lit)
            return;
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(isMain_ ? width() - 6 : 5, height() / 2.0);
        painter.rotate(isChecked() ? 0 : -90);
        painter.drawPolyline(QPolygonF({QPointF(-3.5, -2), QPointF(0, 1.5), QPointF(3.5, -2)}));
    }

private:
    static constexpr int arrowRoom = 14;

    bool isMain_;
};

template <class Layout>
Layout* bareLayout(QWidget* owner, int spacing) {
    auto* layout = new Layout(owner);
    layout->setContentsMargins({});
    layout->setSpacing(spacing);
    return layout;
}

} // namespace

Section::Section(const QString& name, const QString& title, Rank rank)
    : title_(new Title(rank == Rank::Main)), body_(new QWidget) {
    setObjectName(name);
    title_->setObjectName("fold-" + name);
    setTitle(title);
    auto* column = bareLayout<QVBoxLayout>(this, 4);
    column->addWidget(title_);
    column->addWidget(body_);
    bareLayout<QVBoxLayout>(body_, 4);
    connect(title_, &QAbstractButton::toggled, body_, &QWidget::setVisible);
}

QString Section::title() const {
    return title_->text();
}

void Section::setTitle(const QString& title) {
    if (title == title_->text())
        return;
    title_->setText(title);
    describeControl(*title_, title, Tr::tr("Folds or unfolds this section."));
}

void Section::setFolded(bool folded) {
    title_->setChecked(!folded);
}

void Section::focusTitle() {
    title_->setFocus(Qt::TabFocusReason);
}

void Section::bringIntoSight() {
    setFolded(false);
    for (Section* more : more_)
        more->setFolded(false);
    // Its rows, and then the panel, take their new heights only when their layouts' events come.
    QTimer::singleShot(layoutMilliseconds, this, [this] {
        auto& panel = dynamic_cast<SidePanel&>(*parentWidget()->parentWidget()->parentWidget());
        panel.ensureVisible(0, geometry().bottom(), 0, 8);
        panel.ensureVisible(0, y(), 0, 8);
    });
}

void Section::addWidget(QWidget* widget) {
    body_->layout()->addWidget(widget);
}

QLabel* Section::addRow(const QString& label, QWidget* control) {
    QLabel* name = makeLabel(label);
    name->setToolTip(control->toolTip());
    auto* row = bareLayout<QHBoxLayout>(add(new QWidget), 6);
    row->addWidget(name);
    row->addStretch();
    row->addWidget(control);
    return name;
}

QLabel* Section::addFigure(const QString& label, const QString& tip) {
    QLabel* value = makeLabel();
    value->setObjectName(label);
    value->setToolTip(plainTip(tip));
    addRow(label, value);
    return value;
}

QWidget* Section::addSideBySide(const QList<QWidget*>& widgets) {
    auto* row = bareLayout<QHBoxLayout>(add(new QWidget), 8);
    for (QWidget* widget : widgets)
        row->addWidget(widget, 1);
    return row->parentWidget();
}

Section& Section::addMore(const QString& name, const QString& title) {
    more_.push_back(add(new Section(name, title, Rank::More)));
    more_.back()->setFolded(true);
    return *more_.back();
}

SidePanel::SidePanel(const QString& name, int width) {
    setAccessibleName(name);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // The bar's room is the right margin, so that rows keep their width when it comes and goes.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setMinimumWidth(width);
    auto* content = new QWidget;
    content->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    column_ = new QVBoxLayout(content);
    column_->setContentsMargins(14, 12, 4, 12);
    column_->setSpacing(13);
    column_->addStretch(1);
    setWidget(content);
}

void SidePanel::addSection(Section* section, int order) {
    const auto added = sections_.emplace(order, section);
    column_->insertWidget(static_cast<int>(std::distance(sections_.begin(), added)), section);
    section->changed = [this] { followSections(); };
    followSections();
}

void SidePanel::followSections() {
    setInView(std::ranges::any_of(sections_,
                                  [](const auto& each) { return each.second->isWanted() && each.second->isInView(); }));
}

std::vector<Section*> SidePanel::sections() const {
    std::vector<Section*> all;
    all.reserve(sections_.size());
    for (const auto& [order, section] : sections_)
        all.push_back(section);
    return all;
}

} // namespace chunkscope::ui
