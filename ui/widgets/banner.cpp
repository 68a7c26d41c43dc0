#include "ui/widgets/banner.h"

#include "core/base/error.h"
#include "ui/session/base/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QAccessible>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

QLineEdit* addInput(QBoxLayout& row, const Notice::Input& input) {
    auto* field = new QLineEdit;
    QWidget* control = field;
    if (!input.choices.isEmpty()) {
        QComboBox* box = makeComboBox();
        box->addItems(input.choices);
        box->setLineEdit(field);
        control = box;
    }
    field->setObjectName("notice-input");
    field->setEchoMode(input.secret ? QLineEdit::Password : QLineEdit::Normal);
    field->setPlaceholderText(input.name);
    control->setFixedWidth(dp(150));
    describeControl(*control, input.name, input.name);
    row.addWidget(control);
    return field;
}

} // namespace

Notice noticeOf(const Error& error, const QString& topic) {
    return {.text = qs(error.what()), .isError = true, .topic = topic};
}

Banner::Banner() {
    setObjectName("banner");
    (new QVBoxLayout(this))->setContentsMargins({});
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    hide();
}

void Banner::present(Notice notice) {
    clear();
    notice_ = std::move(notice);
    notice_.text = messageText(notice_.text.toStdString());
    content_ = new QWidget;
    auto* parts = new QHBoxLayout(content_);
    parts->setContentsMargins(16, 8, 10, 9);
    QLabel* label = makeLabel(notice_.text);
    label->setWordWrap(true);
    label->setMinimumWidth(dp(120));
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    parts->addWidget(label, 1);
    auto* row = new QHBoxLayout;
    row->addStretch();
    parts->addLayout(row);
    QLineEdit* field = notice_.input ? addInput(*row, *notice_.input) : nullptr;
    for (const Notice::Action& action : notice_.actions) {
        QPushButton* button = makeButton(action.label, action.label, [this, field, run = action.run] {
            const QString input = field ? field->text() : QString();
            clear();
            run(input);
        });
        if (field && &action == &notice_.actions.front())
            connect(field, &QLineEdit::returnPressed, button, &QPushButton::click);
        row->addWidget(button);
    }
    row->addWidget(makeButton(Tr::tr("Close"), Tr::tr("Takes this notice away."), [this] { clear(); }));
    layout()->addWidget(content_);
    show();
    placeControls();
    if (field)
        field->setFocus();
    setAccessibleName(notice_.text);
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

void Banner::dismiss(const QString& topic) {
    if (notice_.topic == topic)
        clear();
}

void Banner::clear() {
    notice_ = {};
    hide();
    if (!content_)
        return;
    // One of its buttons may be what is calling.
    content_->setParent(nullptr);
    std::exchange(content_, nullptr)->deleteLater();
}

/// The field and the buttons go below the text where they would leave it too little width.
void Banner::placeControls() {
    constexpr int leastTextWidth = 300;
    if (!content_)
        return;
    auto& parts = static_cast<QBoxLayout&>(*content_->layout());
    const bool beside = width() - parts.itemAt(1)->sizeHint().width() >= dp(leastTextWidth);
    parts.setDirection(beside ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
}

void Banner::resizeEvent(QResizeEvent*) {
    placeControls();
}

void Banner::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const QColor color = notice_.isError ? theme().danger : theme().accent;
    painter.fillRect(rect(), theme().base);
    painter.fillRect(rect(), withAlpha(color, 26));
    painter.fillRect(0, 0, 4, height(), color);
    painter.fillRect(0, height() - 1, width(), 1, theme().border);
}

} // namespace chunkscope::ui
