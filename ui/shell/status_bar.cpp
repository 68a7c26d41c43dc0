#include "ui/shell/status_bar.h"

#include "core/base/wording.h"
#include "core/read/formats.h"
#include "core/text/language.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>

namespace chunkscope::ui {

namespace {

constexpr int tickMilliseconds = 100;
/// Separates work that feels immediate from work that needs a progress bar.
constexpr int slowTicks = 3;
constexpr int messageMilliseconds = 8000;
constexpr std::size_t warningsListed = 8;

QString formatLabel(const Document& document) {
    QString label = qs(document.format);
    for (const Format& format : allFormats())
        if (format.name == document.format)
            label = qs(format.label);
    if (!label.isEmpty())
        label[0] = label[0].toUpper();
    return document.pageStarts.empty() ? label
                                       : label + ", " + Tr::tr("%Ln page(s)", nullptr, document.pageStarts.size());
}

} // namespace

StatusBar::StatusBar(Shell& shell)
    : shell_(shell), summary_(makeLabel(Tr::tr("No document"))), message_(makeLabel()), activity_(makeLabel()),
      progress_(new QProgressBar), messageTimer_(new QTimer(this)), progressTimer_(new QTimer(this)) {
    summary_->setObjectName("status");
    message_->setObjectName("message");
    message_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    message_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    warnings_ = makeButton(Tr::tr("Warnings"), Tr::tr("Shows the warnings about this document."),
                           [this] { shell_.notify({.text = warningText(), .topic = "warnings"}); });
    warnings_->setFlat(true);
    warnings_->setFont(scaled(font(), 1, true));
    progress_->setAccessibleName(Tr::tr("Progress"));
    progress_->setTextVisible(false);
    progress_->setFixedSize(dp(160), 8);
    cancel_ = makeButton(Tr::tr("Cancel"), Tr::tr("Stops this work."), [this] {
        if (const Watched* slow = slowJob()) {
            slow->job->cancel();
            if (slow->cancelled)
                slow->cancelled();
        }
    });

    auto* row = new QHBoxLayout;
    row->setContentsMargins(12, 1, 12, 1);
    row->addStrut(dp(23));
    row->addWidget(summary_);
    row->addWidget(warnings_);
    row->addWidget(message_, 1);
    for (QWidget* widget : QList<QWidget*>{activity_, progress_, cancel_})
        row->addWidget(widget);
    for (QWidget* widget : QList<QWidget*>{warnings_, activity_, progress_, cancel_}) {
        widget->setMaximumHeight(std::min(widget->maximumHeight(), dp(22)));
        widget->hide();
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(makeRule());
    column->addLayout(row);

    messageTimer_->setSingleShot(true);
    connect(messageTimer_, &QTimer::timeout, message_, &QLabel::clear);
    connect(progressTimer_, &QTimer::timeout, this, [this] {
        for (Watched& each : watched_)
            each.ticks += each.job && each.job->busy() ? 1 : 0;
        showProgress();
    });
    connect(&shell.session(), &Session::resultChanged, this, &StatusBar::describeDocument);
    connect(&shell.session(), &Session::figuresChanged, this, &StatusBar::describeDocument);
    connect(&shell.session(), &Session::sourceChanged, this, [this] { shell_.dismiss("warnings"); });
}

void StatusBar::say(const QString& text) {
    message_->setText(text);
    messageTimer_->start(messageMilliseconds);
}

void StatusBar::describeDocument() {
    const Session& session = shell_.session();
    const Result& result = session.result();
    QStringList parts{!session.hasChunks()      ? Tr::tr("Not chunked yet")
                      : result.chunks().empty() ? Tr::tr("Empty")
                                                : Tr::tr("Ready"),
                      formatLabel(result.document()), qs(languageName(result.cleaned->language))};
    if (session.hasChunks()) {
        parts << tokensText(result.analysis->statistics.textTokens, result.tokenizer->isEstimate());
        if (session.figures() && session.figures()->tokensBefore != session.figures()->tokensAfter)
            parts.back() = Tr::tr("%1 (%2 before cleaning)").arg(parts.back(), number(session.figures()->tokensBefore));
    }
    summary_->setText(parts.join(" · "));
    const std::size_t count = result.document().warnings.size();
    warnings_->setVisible(count > 0);
    warnings_->setText("⚠ " + Tr::tr("%Ln warning(s)", nullptr, count));
    if (count > 0)
        describeControl(*warnings_, Tr::tr("%Ln warning(s)", nullptr, count), warningText());
}

QString StatusBar::warningText() const {
    std::vector<std::string> warnings = shell_.session().result().document().warnings;
    if (const std::size_t count = warnings.size(); count > warningsListed) {
        warnings.resize(warningsListed);
        warnings.push_back(
            Tr::tr("And %Ln more, which chunkscope-cli report lists.", nullptr, count - warningsListed).toStdString());
    }
    return messageText(joined(warnings, "\n"));
}

void StatusBar::watch(Job& job, const QString& activity, std::function<void()> cancelled) {
    watched_.push_back({&job, activity, std::move(cancelled)});
    connect(&job, &Job::busyChanged, this, [this, index = watched_.size() - 1] {
        watched_[index].ticks = 0;
        showProgress();
    });
}

StatusBar::Watched* StatusBar::slowJob() {
    for (Watched& each : watched_)
        if (each.job && each.job->busy() && each.ticks >= slowTicks)
            return &each;
    return nullptr;
}

void StatusBar::showProgress() {
    if (std::none_of(watched_.begin(), watched_.end(),
                     [](const Watched& each) { return each.job && each.job->busy(); }))
        progressTimer_->stop();
    else if (!progressTimer_->isActive())
        progressTimer_->start(tickMilliseconds);
    const Watched* slow = slowJob();
    for (QWidget* widget : QList<QWidget*>{activity_, progress_, cancel_})
        widget->setVisible(slow != nullptr);
    if (!slow)
        return;
    const Job::Progress progress = slow->job->progress();
    activity_->setText((progress.activity.isEmpty() ? slow->activity : progress.activity) + u'…');
    progress_->setRange(0, progress.done < 0 ? 0 : 100);
    progress_->setValue(qRound(100 * progress.done));
}

} // namespace chunkscope::ui
