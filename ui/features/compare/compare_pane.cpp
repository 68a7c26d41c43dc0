#include "ui/features/compare/compare_pane.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/retrieval/tuning/sweep.h"
#include "ui/session/base/qt_text.h"
#include "ui/widgets/chunks/chunk_layer.h"
#include "ui/widgets/chunks/evidence_marks.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/row_table.h"
#include "ui/widgets/text/text_view.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

constexpr std::size_t quotedCharacters = 300;

} // namespace

ComparePane::ComparePane(const QString& letter)
    : title_(makeNote()), menu_(new QMenu(this)), text_(new TextView), chunks_(text_->addLayer<ChunkLayer>(*text_)),
      marks_(text_->addLayer<MarkLayer>(*text_)), table_(new RowTable(Tr::tr("Losses of %1").arg(letter))) {
    title_->setObjectName("title-" + letter);
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    title_->setForegroundRole(QPalette::WindowText);
    // Both sides' titles have room for two lines, so that their texts start level.
    title_->setFixedHeight(2 * title_->fontMetrics().lineSpacing());
    text_->setFont(scaled(font(), 0.88));
    text_->setGutterWidth(dp(94));
    text_->setObjectName("text-" + letter);
    text_->setAccessibleName(Tr::tr("Side %1").arg(letter));
    QLabel* name = makeLabel(letter);
    name->setFont(scaled(font(), 1.15, true));
    auto* choose = new QPushButton(Tr::tr("Change"));
    describeControl(*choose, Tr::tr("Change side %1").arg(letter), Tr::tr("Chooses what this side shows."));
    choose->setMenu(menu_);
    menu_->setToolTipsVisible(true);

    table_->addColumn({Tr::tr("What"), Tr::tr("A chunk that is not in the document, or text that is in no chunk."), 130,
                       [this](std::size_t row) {
                           const ForeignChunk* stray = losses_[row].stray;
                           return stray ? Cell{Tr::tr("Stray, line %1").arg(number(stray->line)),
                                               Tr::tr("This chunk is not in the document."), theme().warning}
                                        : Cell{Tr::tr("Lost"), Tr::tr("No chunk holds this text."), theme().danger};
                       }});
    table_->addColumn(
        {Tr::tr("Text"), Tr::tr("Its start."), 0, [this](std::size_t row) {
             const Loss& loss = losses_[row];
             return Cell{qs(excerpt(loss.stray ? loss.stray->text : loss.lost.of(result_.text()), quotedCharacters))};
         }});
    table_->picked = [this](std::size_t row) {
        if (!losses_[row].stray)
            text_->reveal(losses_[row].lost);
    };
    table_->setFixedHeight(dp(100));
    table_->hide();

    auto* row = new QHBoxLayout;
    row->setContentsMargins(10, 3, 6, 3);
    row->setSpacing(8);
    row->addWidget(name);
    row->addWidget(title_, 1);
    row->addWidget(choose);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(row);
    column->addWidget(makeRule());
    column->addWidget(text_, 1);
    column->addWidget(makeRule());
    column->addWidget(table_);
}

void ComparePane::present(const Compared& compared, std::size_t document, const std::vector<Question>& questions) {
    const bool shows = document < compared.collection.size();
    result_ = shows ? compared.collection[document].result : Result();
    contender_ = compared.contender;
    losses_.clear();
    std::vector<MarkLayer::Mark> marks;
    QString title;
    if (shows) {
        marks = evidenceMarks(compared.side.evaluation, questions, document);
        title = qs(describe(result_.recipe.chunk));
        if (contender_->recipe)
            title = Tr::tr("%1 (pinned)").arg(title);
    }
    if (shows && compared.alignment) {
        title = contender_->name;
        if (compared.alignment->altered > 0)
            title = Tr::tr("%1, %2 with other words").arg(title, chunksText(compared.alignment->altered));
        for (const std::size_t stray : compared.alignment->strays)
            losses_.push_back({&contender_->chunks[stray]});
        for (const Span lost : compared.alignment->documents[document].lost) {
            losses_.push_back({nullptr, lost});
            marks.push_back(
                {lost, MarkLayer::Look::Lost, Tr::tr("Lost: none of the other tool's chunks holds this text.")});
        }
    }
    title_->setText(title);
    title_->setToolTip(plainTip(title));
    if (const auto shown = shows ? documentOf(result_) : nullptr; shown != text_->document())
        text_->setDocument(shown);
    chunks_.setResult(result_);
    marks_.setMarks(text_->document(), std::move(marks));
    table_->setRowCount(losses_.size());
    table_->setVisible(!losses_.empty());
}

std::size_t ComparePane::place() const {
    const std::size_t top = text_->topOffset();
    return result_.cleaned ? result_.cleaned->map.toSource({top, top}).start : 0;
}

void ComparePane::setPlace(std::size_t extracted) {
    if (!result_.cleaned || extracted == place())
        return;
    const std::size_t offset = result_.cleaned->map.fromSource({extracted, extracted}).start;
    text_->setTopOffset(codePointStart(result_.text(), std::min(offset, result_.text().size())));
}

void ComparePane::follow(const ComparePane& other) {
    const QSignalBlocker quiet(text_);
    setPlace(other.place());
    const auto own = text_->caretBox(text_->topOffset());
    const auto theirs = other.text_->caretBox(other.text_->topOffset());
    if (own && theirs)
        text_->scrollBy(qRound(own->top() - theirs->top()));
}

} // namespace chunkscope::ui
