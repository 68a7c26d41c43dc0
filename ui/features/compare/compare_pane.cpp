#include "ui/features/compare/compare_pane.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/recipe/options.h"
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

#include <set>

namespace chunkscope::ui {

namespace {

constexpr std::size_t quotedCharacters = 300;
constexpr std::size_t charactersOfValue = 30;
constexpr int narrowPane = 360;

/// "cleaning: standard"
QString settingOf(const Option& option, const Recipe& recipe) {
    if (option.name == "replace")
        return Tr::tr("%Ln own rule(s)", nullptr, recipe.clean.replacements.size());
    const std::string value = option.get(recipe);
    return Tr::tr("%1: %2").arg(qs(option.label).toLower(),
                                value.empty() ? Tr::tr("none") : qs(excerpt(value, charactersOfValue)));
}

/// The side's chunking, and then each other setting in which the sides differ.
QString settingsOf(const std::vector<Compared>& sides, const Recipe& recipe, std::size_t document) {
    static const std::set<std::string_view> alwaysNamed{"strategy", "size", "unit", "overlap", "parent-size"};
    static const std::set<std::string_view> alsoMatter{"clean", "replace", "tokenizer", "input-limit", "neighbours"};
    QStringList parts{qs(describe(recipe.chunk))};
    for (const Option& option : allOptions()) {
        if ((option.role != Option::Role::Shapes && !alsoMatter.contains(option.name)) ||
            alwaysNamed.contains(option.name))
            continue;
        const std::string value = option.get(recipe);
        if (std::ranges::any_of(sides, [&](const Compared& other) {
                return !other.alignment && option.get(other.collection[document].result.recipe) != value;
            }))
            parts << settingOf(option, recipe);
    }
    return parts.join(", ");
}

} // namespace

ComparePane::ComparePane(const QString& letter, QMenu& menu)
    : letter_(letter), role_(makeHeading(letter)), title_(makeNote()), text_(new TextView),
      chunks_(text_->addLayer<ChunkLayer>(*text_)), marks_(text_->addLayer<MarkLayer>(*text_)),
      table_(new RowTable(Tr::tr("Losses of %1").arg(letter))) {
    title_->setObjectName("title-" + letter);
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    title_->setForegroundRole(QPalette::WindowText);
    title_->setAlignment(Qt::AlignTop);
    // Every side's title has room for two lines, so that their texts start level.
    title_->setFixedHeight(2 * title_->fontMetrics().lineSpacing());
    text_->setFont(scaled(font(), 0.88));
    text_->setObjectName("text-" + letter);
    text_->setAccessibleName(Tr::tr("Side %1").arg(letter));
    auto* choose = new QPushButton(Tr::tr("Change"));
    describeControl(*choose, Tr::tr("Change side %1").arg(letter), Tr::tr("Chooses what this side shows."));
    choose->setMenu(&menu);

    table_->addColumn({Tr::tr("What"), Tr::tr("A chunk that is not in the document, or text that is in no chunk."), 130,
                       [this](std::size_t row) {
                           const ForeignChunk* stray = losses_[row].stray;
                           return stray ? Cell{Tr::tr("Stray, line %1").arg(number(stray->line)),
                                               Tr::tr("This chunk is not in the document."), theme().warning}
                                        : Cell{Tr::tr("Lost"), Tr::tr("No chunk holds this text."), theme().danger};
                       }});
    table_->addColumn(
        {Tr::tr("Text"), Tr::tr("How the text begins."), 0, [this](std::size_t row) {
             const Loss& loss = losses_[row];
             return Cell{qs(excerpt(loss.stray ? loss.stray->text : loss.lost.of(result_.text()), quotedCharacters))};
         }});
    table_->picked = [this](std::size_t row) {
        if (!losses_[row].stray)
            text_->reveal(losses_[row].lost);
    };
    table_->setFixedHeight(dp(100));
    table_->hide();

    auto* header = new QGridLayout;
    header->setContentsMargins(dp(10), dp(3), dp(6), dp(3));
    header->addWidget(role_, 0, 0);
    header->addWidget(choose, 0, 1);
    header->addWidget(title_, 1, 0, 1, 2);
    header->setColumnStretch(0, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(header);
    column->addWidget(makeRule());
    column->addWidget(text_, 1);
    column->addWidget(makeRule());
    column->addWidget(table_);
}

void ComparePane::resizeEvent(QResizeEvent*) {
    // A narrow side keeps only the chunks' numbers in its gutter.
    text_->setGutterWidth(dp(width() < dp(narrowPane) ? 48 : 88));
}

void ComparePane::present(const std::vector<Compared>& sides, std::size_t side, std::size_t document,
                          const std::vector<Question>& questions) {
    static const Compared none;
    const Compared& compared = side < sides.size() ? sides[side] : none;
    const bool shows = document < compared.collection.size();
    result_ = shows ? compared.collection[document].result : Result();
    contender_ = compared.contender;
    losses_.clear();
    std::vector<MarkLayer::Mark> marks;
    QString title;
    if (shows) {
        marks = evidenceMarks(compared.side.evaluation, questions, document);
        title = settingsOf(sides, result_.recipe, document);
    }
    if (shows && compared.alignment) {
        title = contender_->name;
        if (compared.alignment->altered > 0)
            title = Tr::tr("%1; the words differ from the document's in %2")
                        .arg(title, chunksText(compared.alignment->altered));
        for (const std::size_t stray : compared.alignment->strays)
            losses_.push_back({&contender_->chunks[stray]});
        for (const Span lost : compared.alignment->documents[document].lost) {
            losses_.push_back({nullptr, lost});
            marks.push_back(
                {lost, MarkLayer::Look::Lost, Tr::tr("Lost: none of the other tool's chunks holds this text.")});
        }
    }
    role_->setText(!shows               ? letter_
                   : compared.alignment ? Tr::tr("%1: another tool").arg(letter_)
                   : contender_->recipe ? Tr::tr("%1: pinned").arg(letter_)
                                        : Tr::tr("%1: your recipe").arg(letter_));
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
