#include "ui/features/lessons/presentation_bar.h"

#include "core/recipe/options.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/chunks/budget_bar.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/recipe_controls.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QShortcut>
#include <QSlider>
#include <QSpinBox>

namespace chunkscope::ui {

namespace {

QString totalsOf(const Session& session) {
    if (!session.hasChunks())
        return {};
    const Statistics& totals = session.result().analysis->statistics;
    return chunksText(totals.chunks) + " · " + tokensText(totals.chunkTokens, session.result().tokenizer->isEstimate());
}

/// The letter after "&" in the text, with Alt, goes to the control.
QLabel* addLabelled(QBoxLayout& row, const QString& text, QWidget* control, int stretch = 0) {
    QLabel* label = makeLabel(text);
    label->setBuddy(control);
    if (row.count() > 0)
        row.addSpacing(dp(8));
    row.addWidget(label);
    row.addWidget(control, stretch);
    return label;
}

template <class Control>
Control* withWidth(Control* control, int width) {
    control->setFixedWidth(dp(width));
    return control;
}

/// The tokenizers that are built in, and those that the recipe has named since the presentation began.
QComboBox* makeTokenizerChoice(Session& session) {
    QComboBox* box = makeComboBox();
    box->setObjectName("presentation-tokenizer");
    describeControl(*box, Tr::tr("Tokenizer"), messageText(findOption("tokenizer").help));
    box->addItem("cl100k_base", "cl100k_base");
    box->addItem("o200k_base", "o200k_base");
    box->addItem(Tr::tr("Words × 1.3"), "estimate-words");
    box->addItem(Tr::tr("Characters ÷ 4"), "estimate-chars");
    followRecipe(session, *box, [&session, box] {
        const QString name = qs(session.recipe().embedder.tokenizer);
        if (box->findData(name) < 0)
            box->addItem(name.section('/', name.startsWith("hf:") ? -1 : -2), name);
        box->setCurrentIndex(box->findData(name));
    });
    QObject::connect(box, &QComboBox::currentIndexChanged, box,
                     [&session, box] { session.setOption("tokenizer", box->currentData().toString().toStdString()); });
    return box;
}

QPushButton* makeKeyedButton(const QString& text, const QString& tip, std::function<void()> run) {
    QPushButton* button = makeButton(QString(text).remove('&'), tip, std::move(run));
    button->setObjectName("presentation-" + button->objectName().toLower());
    button->setText(text);
    // The arrow keys stay with the slider.
    button->setFocusPolicy(Qt::TabFocus);
    return withWidth(button, 62);
}

void toggleQuery(Shell& shell, PresentationBar& bar) {
    QWidget& query = *shell.panels().table("Query");
    if (query.isVisible() && query.isAncestorOf(shell.focusWidget())) {
        shell.part(Part::Tables).hide();
        bar.focusSize();
    } else {
        shell.menus().action(ActionId::Query).trigger();
    }
}

} // namespace

PresentationBar::PresentationBar(Shell& shell, const std::function<void()>& leave)
    : shell_(shell), roomForViews_(new QHBoxLayout) {
    setObjectName("presentation");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* rows = new QVBoxLayout;
    rows->setContentsMargins(dp(14), dp(6), dp(14), dp(6));
    rows->setSpacing(dp(5));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(makeRule());
    column->addLayout(rows);
    rows->addWidget(showOnlyIn({chunksView, pagesView, tokensView, compareView}, makeChunkingRow()));
    rows->addWidget(showOnlyIn({chunksView, pagesView}, makeBudgetRow()));
    rows->addLayout(makeNavigationRow(leave));
    connect(new QShortcut(QKeySequence::Cancel, this), &QShortcut::activated, this, leave);
}

void PresentationBar::focusSize() {
    if (sizeSlider_->isVisibleTo(this))
        sizeSlider_->setFocus();
    else
        shell_.views().setFocus();
}

QWidget* PresentationBar::showOnlyIn(const Views& views, QBoxLayout* row) {
    auto* holder = new QWidget(this);
    row->setContentsMargins({});
    holder->setLayout(row);
    const auto followView = [this, holder, views] {
        holder->setVisible(std::ranges::count(views, shell_.views().current().id) > 0);
    };
    followView();
    connect(&shell_.views(), &ViewStack::viewChanged, holder, followView);
    return holder;
}

QBoxLayout* PresentationBar::makeChunkingRow() {
    Session& session = shell_.session();
    auto* row = new QHBoxLayout;
    sizeSlider_ = makeSizeSlider(session);
    addLabelled(*row, Tr::tr("Strate&gy"), withWidth(makeChoiceBox(session, "strategy"), 116));
    // As wide as their longest texts, so that the sliders stay put during a drag.
    QLabel* size = withWidth(addLabelled(*row, {}, sizeSlider_, 3), 68);
    row->addWidget(withWidth(makeUnitBox(session), 92));
    QLabel* overlap =
        withWidth(addLabelled(*row, {}, makeShareSlider(session, "overlap", &ChunkOptions::overlap), 2), 82);
    addLabelled(*row, Tr::tr("&Tokenizer"), withWidth(makeTokenizerChoice(session), 116));
    followRecipe(session, *size, [&session, size, overlap] {
        const ChunkOptions& options = session.recipe().chunk;
        size->setText(Tr::tr("&Size %1").arg(number(options.size)));
        overlap->setText(Tr::tr("&Overlap %1").arg(number(options.overlap.of(options.size))));
    });
    return row;
}

QBoxLayout* PresentationBar::makeBudgetRow() {
    Session& session = shell_.session();
    auto* row = new QHBoxLayout;
    addLabelled(*row, Tr::tr("Context &window"), withWidth(makeNumberBox(session, "window"), 64));
    addLabelled(*row, Tr::tr("Top &k"), withWidth(makeNumberBox(session, "top-k"), 36));
    auto* budget = new BudgetBar;
    row->addSpacing(dp(4));
    row->addWidget(budget, 1);
    QLabel* totals = makeLabel();
    totals->setObjectName("presentation-totals");
    totals->setFont(scaled(font(), 1, true));
    totals->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    totals->setMinimumWidth(dp(166));
    row->addWidget(totals);

    const auto showResult = [&session, totals, budget] {
        totals->setText(totalsOf(session));
        budget->setBudget(session.result().budget);
    };
    showResult();
    connect(&session, &Session::resultChanged, this, showResult);
    return row;
}

QBoxLayout* PresentationBar::makeNavigationRow(const std::function<void()>& leave) {
    const auto toggle = [this](Part part) {
        return [this, part] { shell_.part(part).setVisible(!shell_.isOn(part)); };
    };
    auto* row = new QHBoxLayout;
    row->addWidget(makeKeyedButton(Tr::tr("&Learn"), Tr::tr("Chooses a lesson."), [this] {
        QMenu& menu = shell_.menus().menu(Menu::Learn);
        menu.popup(mapToGlobal(QPoint(0, height() - menu.sizeHint().height())));
    }));
    row->addStretch();
    row->addLayout(roomForViews_);
    row->addStretch();
    row->addWidget(makeKeyedButton(Tr::tr("&Query"),
                                   Tr::tr("Goes to the query and its hits, or from there hides them."),
                                   [this] { toggleQuery(shell_, *this); }));
    row->addWidget(
        makeKeyedButton(Tr::tr("S&ettings"), Tr::tr("Shows or hides the view's settings."), toggle(Part::Left)));
    row->addWidget(
        makeKeyedButton(Tr::tr("&Results"), Tr::tr("Shows or hides the view's results."), toggle(Part::Right)));
    row->addWidget(makeKeyedButton(Tr::tr("Leave"), Tr::tr("Ends the presentation (Esc)."), leave));
    return row;
}

} // namespace chunkscope::ui
