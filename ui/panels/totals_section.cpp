#include "ui/panels/totals_section.h"

#include "ui/panels/controls.h"
#include "ui/panels/section.h"
#include "ui/state/corpus.h"
#include "ui/state/open_project.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/views/histogram.h"
#include "ui/views/theme.h"
#include "ui/window/workbench.h"

#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

#include <cmath>

namespace chunkscope::ui {

namespace {

/// Short enough for a quarter of the panel: "9,999", "12.3k", "123k", "1.2M".
QString brief(std::size_t value) {
    if (value < 10'000)
        return number(value);
    const bool millions = value >= 999'500;
    const double shown = static_cast<double>(value) / (millions ? 1e6 : 1e3);
    return QString::number(shown, 'f', shown < 99.95 ? 1 : 0) + (millions ? 'M' : 'k');
}

/// With two significant digits, however small.
QString money(double amount) {
    const int decimals = amount <= 0 ? 2 : std::clamp(1 - static_cast<int>(std::floor(std::log10(amount))), 2, 10);
    return QString::number(amount, 'f', decimals);
}

/// The switch between the shown document and all of them, with a note on those that are not counted.
void addScope(Section& section, State& state) {
    Corpus& corpus = Corpus::of(state);
    const auto makeChoice = [&corpus](const QString& text, const QString& which, bool all) {
        QPushButton* button = makeButton(text, "Totals, sizes, queries, scores and the sweep are about " + which + '.',
                                         [&corpus, all] { corpus.setCoversAll(all); });
        button->setCheckable(true);
        button->setAutoExclusive(true);
        return button;
    };
    QPushButton* one = makeChoice("This document", "the document that is shown", false);
    QPushButton* all = makeChoice("All documents", "all of the project's documents", true);
    QWidget* row = section.addSideBySide({one, all});
    QLabel* note = section.add(makeNote());
    note->setObjectName("scope-note");
    const auto show = [=, &corpus, &project = OpenProject::of(state)] {
        const std::size_t count = project.documents().size();
        row->setVisible(count > 1);
        (corpus.coversAll() ? all : one)->setChecked(true);
        QString text;
        if (const std::size_t counted = corpus.coversAll() ? corpus.statistics().documents : count; counted < count)
            text = number(counted) + " of " + number(count, "document") +
                   (corpus.waiting() > 0 ? " so far. " : "; the others cannot be read. ");
        if (const std::size_t leftOut = corpus.coversAll() ? corpus.leftOut() : 0; leftOut > 0)
            text += "For lack of memory, queries and scores leave out " + number(leftOut, "document") + '.';
        setNote(*note, text.trimmed());
    };
    show();
    QObject::connect(&corpus, &Corpus::changed, row, show);
}

class Totals : public QObject {
public:
    explicit Totals(Workbench& bench) : QObject(&bench.window()), state_(bench.state()) {
        Section& section = bench.addSection(Workbench::Side::Right, "This chunk set", 100);
        addScope(section, state_);
        auto* grid = new QGridLayout(section.add(new QWidget));
        grid->setContentsMargins({});
        grid->setSpacing(0);
        const std::array names{"chunks", "tokens", "repeated", "over size"};
        for (std::size_t i = 0; i < names.size(); ++i) {
            big_[i] = makeLabel("–");
            big_[i]->setObjectName(QString("total-") + names[i]);
            big_[i]->setFont(scaled(big_[i]->font(), 1.5, true));
            captions_[i] = makeLabel(names[i]);
            grid->addWidget(big_[i], 0, static_cast<int>(i));
            grid->addWidget(captions_[i], 1, static_cast<int>(i));
            grid->setColumnStretch(static_cast<int>(i), 1);
        }
        truncated_ = section.addFigure("Cut off by the embedder", "Tokens past the embedding model's input limit, "
                                                                  "which it never reads. They are struck through.");
        truncated_->setForegroundRole(QPalette::BrightText);
        cost_ = section.addFigure("Cost to embed", "All chunks' tokens, at the price under Embedding.");
        overlapCost_ = section.addFigure("Of which overlap", "What the repeated tokens cost.");
        for (QLabel* figure : {truncated_, cost_, overlapCost_})
            figure->parentWidget()->hide();
        connect(&state_, &State::resultChanged, this, &Totals::show);
        connect(&Corpus::of(state_), &Corpus::changed, this, &Totals::show);
    }

private:
    void setBig(std::size_t index, const QString& text, const QString& tip) {
        big_[index]->setText(state_.hasChunks() ? text : "–");
        for (QLabel* label : {big_[index], captions_[index]})
            label->setToolTip(state_.hasChunks() ? plainTip(tip) : QString());
    }

    void show() {
        const Corpus& corpus = Corpus::of(state_);
        const Result& result = state_.result();
        const Statistics totals = corpus.statistics();
        const bool estimated = state_.hasChunks() && result.tokenizer->isEstimate();
        const std::string_view noun = estimated ? "estimated token" : "token";
        const QString about = estimated ? "~" : "";
        const std::size_t over = totals.count(Finding::OverSize);
        const double share =
            static_cast<double>(totals.overlapTokens) / std::max(1.0, static_cast<double>(totals.textTokens));
        QString overlap = "Overlap repeats " + number(totals.overlapTokens, noun) + " of the text";
        if (result.inspection && !corpus.coversAll())
            overlap += ", and adds " + number(result.inspection->overlapChunks, "chunk");

        setBig(0, brief(totals.chunks), number(totals.chunks, "chunk") + '.');
        setBig(1, about + brief(totals.chunkTokens),
               number(totals.chunkTokens, noun) + " to embed, with overlap, context and special tokens.");
        captions_[1]->setText(estimated ? "est. tokens" : "tokens");
        setBig(2, QString("+%1%").arg(qRound(100 * share)), overlap + '.');
        setBig(3, brief(over), number(over, "chunk") + " larger than the size.");
        big_[3]->setForegroundRole(over > 0 ? QPalette::BrightText : QPalette::WindowText);

        truncated_->setText(about + number(totals.truncatedTokens, "token"));
        truncated_->parentWidget()->setVisible(totals.truncatedTokens > 0);
        const double price = result.recipe.embedder.price;
        cost_->setText(about + money(costOf(totals.chunkTokens, price)));
        overlapCost_->setText(about + money(costOf(totals.overlapTokens, price)));
        for (QLabel* figure : {cost_, overlapCost_})
            figure->parentWidget()->setVisible(state_.hasChunks() && price > 0);
    }

    State& state_;
    std::array<QLabel*, 4> big_{};
    std::array<QLabel*, 4> captions_{};
    QLabel* truncated_;
    QLabel* cost_;
    QLabel* overlapCost_;
};

/// Goes to the next chunk after the selected one that belongs to the bar, going round at the end.
void stepThrough(const Histogram::Bar& bar, State& state, Job& job) {
    std::vector<Corpus::Member> members = Corpus::of(state).members();
    std::ranges::rotate(members, std::ranges::find(members, Corpus::of(state).docId(), &Corpus::Member::docId));
    job.start([&state, bar, members, from = state.selected().value_or(0) + 1](const Work&) -> Job::Finish {
        for (std::size_t step = 0; !members.empty() && step <= members.size(); ++step) {
            const Corpus::Member& member = members[step % members.size()];
            const std::vector<Chunk>& chunks = member.result.chunks();
            for (std::size_t chunk = step == 0 ? from : 0; chunk < chunks.size(); ++chunk)
                if (bar.smallest <= chunks[chunk].size && chunks[chunk].size <= bar.largest)
                    return [&state, id = member.docId, span = chunks[chunk].span] {
                        OpenProject::of(state).show(id, span);
                    };
        }
        return nullptr;
    });
}

void addHistogram(Workbench& bench) {
    State& state = bench.state();
    Section& section = bench.addSection(Workbench::Side::Right, "Chunk sizes", 200);
    auto* histogram = section.add(new Histogram);
    histogram->picked = [&state, job = new Job(histogram)](const Histogram::Bar& bar) {
        stepThrough(bar, state, *job);
    };
    section.hide();
    const auto show = [&state, &section, histogram] {
        const Statistics totals = Corpus::of(state).statistics();
        section.setVisible(totals.chunks > 0);
        if (totals.chunks > 0)
            histogram->setSizes(totals, (state.hasChunks() ? state.result().recipe : state.recipe()).chunk.size);
    };
    QObject::connect(&state, &State::resultChanged, histogram, show);
    QObject::connect(&Corpus::of(state), &Corpus::changed, histogram, show);
    QObject::connect(&state, &State::selectionChanged, histogram, [&state, histogram] {
        const auto chunk = state.selected();
        histogram->setSelectedSize(chunk ? std::optional<std::size_t>(state.result().chunks()[*chunk].size)
                                         : std::nullopt);
    });
}

} // namespace

void installTotalsSections(Workbench& bench) {
    new Totals(bench);
    addHistogram(bench);
}

} // namespace chunkscope::ui
