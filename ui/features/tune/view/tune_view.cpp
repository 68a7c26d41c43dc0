#include "ui/features/tune/tune.h"

#include "core/base/wording.h"
#include "core/retrieval/tuning/advice.h"
#include "ui/features/tune/questions/question_intake.h"
#include "ui/features/tune/sweep/sweep_chart.h"
#include "ui/features/tune/sweep/sweep_grid.h"
#include "ui/features/tune/sweep/sweeper.h"
#include "ui/features/tune/view/miss_table.h"
#include "ui/features/tune/view/question_panel.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/corpus.h"
#include "ui/session/open_project.h"
#include "ui/session/question_list.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

enum class Picture { BySize, ByCost, Grid };

QPushButton* addTightButton(QBoxLayout& row, const QString& text, const QString& tip,
                            const std::function<void()>& run) {
    QPushButton* button = makeButton(text, tip, run);
    button->setFixedWidth(button->fontMetrics().horizontalAdvance(text) + dp(22));
    row.addWidget(button);
    return button;
}

/// Two groups of buttons at the ends of one line, or on two lines where the view is too narrow for that.
class ButtonRow : public QWidget {
public:
    ButtonRow() : both_(new QHBoxLayout(this)) {
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        both_->setContentsMargins({});
        both_->setSpacing(5);
        both_->addLayout(first, 1);
        both_->addLayout(second);
        for (QBoxLayout* group : {first, second})
            group->setAlignment(Qt::AlignLeft);
    }

    QBoxLayout* const first = new QHBoxLayout;
    QBoxLayout* const second = new QHBoxLayout;

protected:
    void resizeEvent(QResizeEvent*) override {
        const bool fits = first->sizeHint().width() + both_->spacing() + second->sizeHint().width() <= width();
        both_->setDirection(fits ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    }

private:
    QBoxLayout* both_;
};

/// The advice, the sweep as a chart or a grid, and the questions.
class TuneView : public QWidget {
public:
    TuneView(Shell& shell, Sweeper& sweeper, QuestionIntake& intake)
        : shell_(shell), session_(shell.session()), sweeper_(sweeper), table_(new MissTable(session_.tuning())),
          panel_(new QuestionPanel(shell, *table_, intake)) {
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        setBackgroundRole(QPalette::Base);
        setAutoFillBackground(true);
        headline_->setObjectName("advice");
        headline_->setFont(scaled(font(), 1.4, true));
        reason_->setObjectName("advice-reason");
        notes_->setObjectName("advice-notes");
        for (QLabel* label : {headline_, reason_, empty_})
            label->setWordWrap(true);
        empty_->setAlignment(Qt::AlignCenter);
        empty_->setForegroundRole(QPalette::PlaceholderText);
        for (QWidget* picture : std::initializer_list<QWidget*>{empty_, chart_, grid_})
            pictures_->addWidget(picture);
        for (QWidget* part : std::initializer_list<QWidget*>{pictures_, table_})
            part->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(14, 10, 14, 0);
        column->setSpacing(5);
        for (QLabel* label : {headline_, reason_, notes_})
            column->addWidget(label);
        column->addWidget(makeAdviceRow());
        column->addWidget(pictures_, 6);
        column->addWidget(makeQuestionRow(intake));
        column->addWidget(table_, 5);

        chart_->picked = grid_->picked = [this](const ChunkOptions& options) { sweeper_.apply(options); };
        table_->changed = [this] { showQuestions(); };
        table_->keyPressed = [this](int key) { return panel_->handleKey(key); };
        connect(&sweeper, &Sweeper::changed, this, &TuneView::showSweep);
        connect(&session_, &Session::recipeChanged, this, &TuneView::showSweep);
        connect(&session_.questions(), &QuestionList::changed, this, &TuneView::showAdvice);
        connect(&session_.project(), &OpenProject::changed, this, &TuneView::coverWholeProject);
        connect(&intake, &QuestionIntake::unconfirmedAdded, this, [this] {
            shell_.views().showView(tuneView);
            table_->setFilter(MissTable::Filter::ToConfirm);
            table_->takeFocus();
        });
    }

protected:
    void showEvent(QShowEvent*) override {
        coverWholeProject();
        showSweep();
        showQuestions();
    }

    void hideEvent(QHideEvent*) override { panel_->present(); }

private:
    QWidget* makeAdviceRow() {
        auto* row = new ButtonRow;
        run_ = addTightButton(*row->first, Tr::tr("Run Sweep"),
                              Tr::tr("Tries the recipes that are ticked on the left, in the background."),
                              [this] { sweeper_.start(); });
        apply_ = addTightButton(*row->first, Tr::tr("Apply"),
                                Tr::tr("Makes the recommended recipe yours. Undo takes it back."),
                                [this] { sweeper_.apply(*advice_.options); });
        compare_ = addTightButton(
            *row->first, Tr::tr("Compare with Mine"),
            Tr::tr("Pins your recipe as A, applies the recommended one as B, and lists the questions won and lost."),
            [this] {
                const ChunkOptions advised = *advice_.options;
                shell_.menus().action(ActionId::PinRecipeAsA).trigger();
                sweeper_.apply(advised);
            });
        report_ = addTightButton(*row->first, Tr::tr("Save Report…"),
                                 Tr::tr("Writes one HTML page that lets a colleague check the choice."),
                                 [this] { sweeper_.saveReport(); });
        const auto addPicture = [&](Picture picture, const QString& text, const QString& tip) {
            pictureButtons_.emplace_back(picture, addTightButton(*row->second, text, tip, [this, picture] {
                                             picture_ = picture;
                                             showSweep();
                                         }));
            pictureButtons_.back().second->setCheckable(true);
        };
        addPicture(Picture::BySize, Tr::tr("By Size"),
                   Tr::tr("Recall against the size of the chunks, with its uncertainty."));
        addPicture(Picture::ByCost, Tr::tr("By Cost"), Tr::tr("Recall against the tokens to embed."));
        addPicture(Picture::Grid, Tr::tr("Grid"), Tr::tr("Every recipe that was tried."));
        return row;
    }

    QWidget* makeQuestionRow(QuestionIntake& intake) {
        auto* row = new ButtonRow;
        const auto addFilter = [&](MissTable::Filter filter, const char* name, const QString& text,
                                   const QString& tip) {
            QPushButton* button = addTightButton(*row->first, text.arg(999), tip, [this, filter] {
                table_->setFilter(filter);
                table_->takeFocus();
            });
            button->setObjectName(name);
            button->setAccessibleName(text.arg("").trimmed());
            button->setCheckable(true);
            filters_.push_back({filter, text, button});
        };
        addFilter(MissTable::Filter::All, "filter-all", Tr::tr("All %1"), Tr::tr("Lists every question."));
        addFilter(MissTable::Filter::Missed, "filter-missed", Tr::tr("Missed %1"),
                  Tr::tr("Lists the questions whose evidence is not retrieved."));
        addFilter(MissTable::Filter::ToConfirm, "filter-unconfirmed", Tr::tr("To confirm %1"),
                  Tr::tr("Lists the questions whose evidence no person has checked."));
        const auto addAction = [&](QAction& action, const QString& text) {
            addTightButton(*row->second, text, {}, [&action] { action.trigger(); })->setToolTip(action.toolTip());
        };
        addAction(intake.pasteAction(), Tr::tr("Paste Questions…"));
        addAction(intake.draftAction(), Tr::tr("Draft…"));
        addAction(intake.importAction(), Tr::tr("Import…"));
        return row;
    }

    /// Production searches all documents, so tuning does too unless the user has said otherwise.
    void coverWholeProject() {
        if (isVisible() && !sweeper_.scopeIsChosen() && session_.project().documents().size() > 1)
            session_.corpus().setCoversAll(true);
    }

    void showAdvice() {
        const std::optional<Sweep>& sweep = sweeper_.sweep();
        const Recipe& recipe = session_.recipe();
        const bool finished = sweep && !sweep->partial && !sweeper_.isRunning() && !sweeper_.isOutdated();
        const auto questions = std::ranges::count_if(session_.questions().all(), [](const Question& each) {
            return !each.question.empty() && !each.unanswerable;
        });
        const auto say = [this](const QString& headline, const QString& reason) {
            advice_ = {headline.toStdString(), reason.toStdString()};
        };
        if (finished)
            advice_ = adviceOf(sweeper_.recommendation(), *sweep, recipe);
        else if (sweeper_.isRunning())
            say(Tr::tr("Trying recipes…"),
                Tr::tr("The chart fills in as they are measured. Cancel keeps what is done."));
        else if (sweep && sweeper_.isOutdated())
            say(Tr::tr("Run the sweep again"),
                Tr::tr("The documents, the questions or the search have changed since the chart below was made."));
        else if (sweep)
            say(Tr::tr("The sweep is unfinished"), Tr::tr("Run Sweep goes on with the recipes that are left."));
        else if (questions > 0)
            say(Tr::tr("Run the sweep to find a better recipe"),
                Tr::tr("It measures how much of the evidence each recipe retrieves for your %Ln question(s).", nullptr,
                       static_cast<int>(questions)));
        else
            advice_ = ruleOfThumb(recipe);

        const bool applied = advice_.options && cutsAlike(*advice_.options, recipe.chunk);
        QStringList notes{qs(joined(advice_.notes, " "))};
        if (finished && sweeper_.recommendation() && !cutsAlike(sweep->current.options, recipe.chunk))
            notes.prepend((applied ? Tr::tr("Applied. Above, “your recipe” is the one that you had: %1.")
                                   : Tr::tr("Above, “your recipe” is the one that you had: %1."))
                              .arg(qs(describe(sweep->current.options))));
        headline_->setText(qs(advice_.headline));
        setNote(*reason_, messageText(advice_.reason));
        setNote(*notes_, notes.join(' ').trimmed());
        empty_->setText(
            questions > 0 ? Tr::tr("Run the sweep, and a chart of recall against size appears here.")
                          : Tr::tr("1. Paste the questions that people ask.\n2. Confirm the passage that answers each "
                                   "one.\n3. Run the sweep, and a chart of recall against size appears here."));
        run_->setEnabled(!sweeper_.isRunning());
        apply_->setEnabled(advice_.options && !applied);
        compare_->setEnabled(advice_.options && !applied);
        report_->setEnabled(finished);
        QPushButton* next = apply_->isEnabled() && finished ? apply_ : questions > 0 && !finished ? run_ : nullptr;
        for (QPushButton* button : {run_, apply_})
            button->setFont(scaled(font(), button == next ? 0.96 : 1, button == next));
    }

    void showSweep() {
        if (!isVisible())
            return;
        showAdvice();
        const std::optional<Sweep>& sweep = sweeper_.sweep();
        const bool hasRecall = sweep && sweep->current.evaluation.scores.asked > 0;
        const Picture shown = hasRecall ? picture_ : Picture::Grid;
        for (const auto& [picture, button] : pictureButtons_) {
            button->setEnabled(sweep && (hasRecall || picture == Picture::Grid));
            button->setChecked(sweep && picture == shown);
        }
        const Recipe& recipe = session_.recipe();
        if (!sweep) {
            pictures_->setCurrentWidget(empty_);
        } else if (shown == Picture::Grid) {
            grid_->present(*sweep, sweeper_.recommendation(), recipe.chunk, recipe.embedder.price);
            pictures_->setCurrentWidget(grid_);
        } else {
            chart_->setChart((shown == Picture::BySize ? sizeChart : costChart)(*sweep, sweeper_.recommendation(),
                                                                                recipe.embedder.price));
            chart_->setCurrent(recipe.chunk);
            pictures_->setCurrentWidget(chart_);
        }
    }

    void showQuestions() {
        if (!isVisible())
            return;
        for (const FilterButton& each : filters_) {
            each.button->setText(each.text.arg(number(table_->count(each.filter))));
            each.button->setChecked(each.filter == table_->filter());
        }
        panel_->present();
    }

    struct FilterButton {
        MissTable::Filter filter;
        QString text;
        QPushButton* button;
    };

    Shell& shell_;
    Session& session_;
    Sweeper& sweeper_;
    Advice advice_;
    Picture picture_ = Picture::BySize;
    QLabel* headline_ = makeLabel();
    QLabel* reason_ = makeLabel();
    QLabel* notes_ = makeNote();
    QPushButton* run_ = nullptr;
    QPushButton* apply_ = nullptr;
    QPushButton* compare_ = nullptr;
    QPushButton* report_ = nullptr;
    std::vector<std::pair<Picture, QPushButton*>> pictureButtons_;
    std::vector<FilterButton> filters_;
    QStackedWidget* pictures_ = new QStackedWidget;
    QLabel* empty_ = makeLabel();
    SweepChart* chart_ = new SweepChart;
    SweepGrid* grid_ = new SweepGrid;
    MissTable* table_;
    QuestionPanel* panel_;
};

} // namespace

void installTuneView(Shell& shell, Sweeper& sweeper, QuestionIntake& intake) {
    shell.views().add({.id = tuneView,
                       .title = Tr::tr("Tune"),
                       .tip = Tr::tr("Finds the recipe that retrieves the answers to your questions."),
                       .order = 450,
                       .digit = 6,
                       .widget = new TuneView(shell, sweeper, intake)});
    shell.menus().add(Menu::Recipe, 400, Tr::tr("S&weep"),
                      Tr::tr("Tries strategies, sizes and overlaps in the background."), QKeySequence("Ctrl+Shift+W"),
                      [&shell, &sweeper] {
                          shell.views().showView(tuneView);
                          sweeper.start();
                      });
}

} // namespace chunkscope::ui
