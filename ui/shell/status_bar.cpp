#include "ui/shell/status_bar.h"

#include "core/base/wording.h"
#include "core/read/formats.h"
#include "core/recipe/options.h"
#include "core/text/language.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/open_project.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/chunks/chunk_wording.h"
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

QString sizeText(const Recipe& recipe) {
    QString size = lengthText(recipe.chunk.unit, recipe.chunk.size);
    if (recipe.chunk.unit != Unit::Tokens)
        return size;
    const QString tokenizer = qs(recipe.embedder.tokenizer);
    return QString("%1 (%2)").arg(size, tokenizer.startsWith("estimate-")
                                            ? Tr::tr("estimated")
                                            : tokenizer.section('/', -1, -1, QString::SectionSkipEmpty));
}

QString overlapText(const ChunkOptions& options) {
    if (options.overlap.value == 0)
        return Tr::tr("no overlap");
    return options.overlap.percent ? Tr::tr("%1% overlap").arg(options.overlap.value)
                                   : Tr::tr("overlap of %1").arg(number(options.overlap.value));
}

/// "standard cleaning + Personal data": the nearest preset, and the rules in which the recipe differs from it.
QString cleaningText(const CleanOptions& options) {
    constexpr qsizetype mostChangesNamed = 2;
    const QString preset = qs(options.rules.toString()).section(',', 0, 0);
    const RuleSet usual = RuleSet::parse(preset.toStdString());
    QStringList words{preset == "none" ? Tr::tr("no cleaning") : Tr::tr("%1 cleaning").arg(preset)};
    for (const RuleInfo& info : allRules()) {
        const bool runs = info.rule == Rule::Replace ? !options.replacements.empty() : options.rules.has(info.rule);
        if (runs != usual.has(info.rule))
            words << (runs ? "+ " : "− ") + qs(info.label);
    }
    return words.size() > 1 + mostChangesNamed ? Tr::tr("custom cleaning") : words.join(' ');
}

} // namespace

StatusBar::StatusBar(Shell& shell)
    : shell_(shell), recipe_(makeElidedLabel()), summary_(makeElidedLabel(Tr::tr("No document"))),
      message_(makeElidedLabel()), activity_(makeElidedLabel()), progress_(new QProgressBar),
      messageTimer_(new QTimer(this)), progressTimer_(new QTimer(this)) {
    summary_->setObjectName("status");
    message_->setObjectName("message");
    recipe_->setObjectName("recipe-summary");
    summary_->setForegroundRole(QPalette::PlaceholderText);
    for (QLabel* label : {summary_, message_}) {
        label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }
    message_->hide();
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
    row->setSpacing(dp(12));
    row->addWidget(recipe_);
    row->addWidget(summary_, 1);
    row->addWidget(message_, 1);
    row->addWidget(warnings_);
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
    connect(messageTimer_, &QTimer::timeout, this, [this] { say({}); });
    connect(progressTimer_, &QTimer::timeout, this, [this] {
        for (Watched& each : watched_)
            each.ticks += each.job && each.job->busy() ? 1 : 0;
        showProgress();
    });
    connect(&shell.session(), &Session::resultChanged, this, &StatusBar::describeDocument);
    connect(&shell.session(), &Session::figuresChanged, this, &StatusBar::describeDocument);
    connect(&shell.session(), &Session::sourceChanged, this, [this] { shell_.dismiss("warnings"); });
    connect(&shell.session(), &Session::recipeChanged, this, &StatusBar::describeRecipe);
    connect(&shell.session().project(), &OpenProject::changed, this, &StatusBar::describeRecipe);
    describeRecipe();
}

void StatusBar::say(const QString& text) {
    setNote(*message_, text);
    message_->setToolTip(plainTip(text));
    summary_->setVisible(text.isEmpty());
    if (!text.isEmpty())
        messageTimer_->start(messageMilliseconds);
}

void StatusBar::describeRecipe() {
    const Recipe& recipe = shell_.session().recipe();
    QStringList parts{qs(describe(recipe.chunk.strategy).label), sizeText(recipe), overlapText(recipe.chunk)};
    if (const std::size_t documents = shell_.session().project().documents().size(); documents > 1)
        parts.prepend(Tr::tr("%Ln document(s)", nullptr, documents));
    if (recipe.chunk.parentSize > 0)
        parts << Tr::tr("parents of %1").arg(number(recipe.chunk.parentSize));
    parts << cleaningText(recipe.clean);
    if (recipe.dedupe.mode != Dedupe::Off)
        parts << Tr::tr("duplicates left out");
    recipe_->setText(parts.join(" · "));
    recipe_->setToolTip(
        plainTip(Tr::tr("The recipe, which is how the text is cleaned and cut: %1").arg(recipe_->text())));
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
