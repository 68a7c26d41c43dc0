#include "ui/features/chunks/chunks.h"

#include "ui/features/chunks/histogram.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/corpus.h"
#include "ui/session/open_project.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/section.h"
#include "ui/widgets/theme.h"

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

/// "14,600 tokens = 6,790 document + 1,830 overlap + 5,980 context"
QString tokenSum(const Statistics& totals, bool estimated) {
    QStringList terms{Tr::tr("%1 document").arg(number(totals.documentTokens())),
                      Tr::tr("%1 overlap").arg(number(totals.overlapTokens)),
                      Tr::tr("%1 context").arg(number(totals.contextTokens))};
    if (totals.specialTokens > 0)
        terms << Tr::tr("%1 special").arg(number(totals.specialTokens));
    if (totals.prefixTokens > 0)
        terms << Tr::tr("%1 prefix").arg(number(totals.prefixTokens));
    // A line may break between the terms, but not inside one.
    return tokensText(totals.chunkTokens + totals.prefixTokens, estimated) + " = " +
           terms.replaceInStrings(" ", QChar(QChar::Nbsp)).join(" + ");
}

/// The switch between the shown document and all of them, with a note on those that are not counted.
void addScope(Section& section, Session& session) {
    Corpus& corpus = session.corpus();
    const auto makeChoice = [&corpus](const QString& text, const QString& tip, bool all) {
        QPushButton* button = makeButton(text, tip, [&corpus, all] { corpus.setCoversAll(all); });
        button->setCheckable(true);
        button->setAutoExclusive(true);
        return button;
    };
    QPushButton* one =
        makeChoice(Tr::tr("This document"),
                   Tr::tr("Totals, sizes, queries, scores and the sweep are about the document that is shown."), false);
    QPushButton* all = makeChoice(
        Tr::tr("All documents"),
        Tr::tr("Totals, sizes, queries, scores and the sweep are about all of the project's documents."), true);
    QWidget* row = section.addSideBySide({one, all});
    QLabel* note = section.add(makeNote());
    note->setObjectName("scope-note");
    const auto show = [=, &corpus, &project = session.project()] {
        const std::size_t count = project.documents().size();
        row->setVisible(count > 1);
        (corpus.coversAll() ? all : one)->setChecked(true);
        QStringList sentences;
        if (const std::size_t counted = corpus.coversAll() ? corpus.statistics().documents : count; counted < count)
            sentences << (corpus.waiting() > 0
                              ? Tr::tr("%1 of %Ln document(s) so far.", nullptr, count)
                              : Tr::tr("%1 of %Ln document(s); the others cannot be read.", nullptr, count))
                             .arg(number(counted));
        if (const std::size_t leftOut = corpus.coversAll() ? corpus.leftOut() : 0; leftOut > 0)
            sentences << Tr::tr("For lack of memory, queries and scores leave out %Ln document(s).", nullptr, leftOut);
        setNote(*note, sentences.join(' '));
    };
    show();
    QObject::connect(&corpus, &Corpus::changed, row, show);
}

class Totals : public QObject {
public:
    explicit Totals(Shell& shell) : QObject(&shell), session_(shell.session()) {
        Section& section =
            shell.panels().addSection(Side::Right, 100, "This chunk set", Tr::tr("Totals"), {chunksView, pagesView});
        addScope(section, session_);
        auto* grid = new QGridLayout(section.add(new QWidget));
        grid->setContentsMargins({});
        grid->setVerticalSpacing(0);
        grid->setHorizontalSpacing(6);
        const std::array names{"chunks", "tokens", "added", "over size"};
        const std::array captions{Tr::tr("chunks"), Tr::tr("tokens"), Tr::tr("added"), Tr::tr("over the size")};
        for (std::size_t i = 0; i < names.size(); ++i) {
            big_[i] = makeLabel("–");
            big_[i]->setObjectName(QString("total-") + names[i]);
            big_[i]->setFont(scaled(big_[i]->font(), 1.5, true));
            captions_[i] = makeLabel(captions[i]);
            grid->addWidget(big_[i], 0, static_cast<int>(i));
            grid->addWidget(captions_[i], 1, static_cast<int>(i));
            grid->setColumnStretch(static_cast<int>(i), 1);
        }
        sum_ = section.add(makeNote());
        sum_->setObjectName("token-sum");
        sum_->setToolTip(plainTip(Tr::tr(
            "What the tokens to embed are made of. Overlap is text that two chunks share, and context is the headings "
            "and table headers that are put before a chunk. The white space between chunks is in none of these.")));
        parents_ = section.addFigure(Tr::tr("Parents"), Tr::tr("The larger chunks that a search returns. They are not "
                                                               "embedded. A bracket beside the text marks each."));
        truncated_ = section.addFigure(qs(describe(Finding::Truncated).label),
                                       Tr::tr("Tokens past the embedding model's input limit, "
                                              "which it never reads. They are struck through."));
        truncated_->setForegroundRole(QPalette::BrightText);
        cost_ = section.addFigure(Tr::tr("Cost to embed"),
                                  Tr::tr("All chunks' tokens, at the price under Embedding model."));
        addedCost_ = section.addFigure(Tr::tr("Cost of added tokens"),
                                       Tr::tr("What overlap, context and the model's own tokens cost."));
        for (QLabel* figure : {parents_, truncated_, cost_, addedCost_})
            figure->parentWidget()->hide();
        connect(&session_, &Session::resultChanged, this, &Totals::show);
        connect(&session_.corpus(), &Corpus::changed, this, &Totals::show);
    }

private:
    void setBig(std::size_t index, const QString& text, const QString& tip) {
        big_[index]->setText(session_.hasChunks() ? text : "–");
        for (QLabel* label : {big_[index], captions_[index]})
            label->setToolTip(session_.hasChunks() ? plainTip(tip) : QString());
    }

    void show() {
        const Corpus& corpus = session_.corpus();
        const Result& result = session_.result();
        const Statistics totals = corpus.statistics();
        const bool estimated = session_.hasChunks() && result.tokenizer->isEstimate();

        const QString about = estimated ? "~" : "";
        const std::size_t over = totals.count(Finding::OverSize);
        const std::size_t embedded = totals.chunkTokens + totals.prefixTokens;
        const std::size_t added = embedded - totals.documentTokens();
        const double share = static_cast<double>(added) / std::max(1.0, static_cast<double>(totals.documentTokens()));
        QString addedTip = Tr::tr("%1 more than the document's own text.").arg(tokensText(added, estimated));
        if (result.inspection && !corpus.coversAll())
            addedTip = Tr::tr("%1 Overlap adds %2.").arg(addedTip, chunksText(result.inspection->overlapChunks));

        setBig(0, brief(totals.chunks), chunksText(totals.chunks) + '.');
        captions_[0]->setText(Tr::tr("chunk(s)", nullptr, totals.chunks == 1 ? 1 : 0));
        setBig(1, about + brief(embedded),
               Tr::tr("%1 to embed, with overlap, context and special tokens.").arg(tokensText(embedded, estimated)));
        captions_[1]->setText(Tr::tr("token(s)", nullptr, embedded == 1 ? 1 : 0));
        setBig(2, QString("+%1%").arg(qRound(100 * share)), addedTip);
        setNote(*sum_, totals.chunks > 0 ? tokenSum(totals, estimated) : QString());
        setBig(3, brief(over), Tr::tr("%1 larger than the size.").arg(chunksText(over)));
        big_[3]->setForegroundRole(over > 0 ? QPalette::BrightText : QPalette::WindowText);

        parents_->setText(number(totals.parents));
        parents_->parentWidget()->setVisible(totals.parents > 0);
        truncated_->setText(about + tokensText(totals.truncatedTokens));
        truncated_->parentWidget()->setVisible(totals.truncatedTokens > 0);
        const double price = result.recipe.embedder.price;
        cost_->setText(about + money(costOf(embedded, price)));
        addedCost_->setText(about + money(costOf(added, price)));
        for (QLabel* figure : {cost_, addedCost_})
            figure->parentWidget()->setVisible(session_.hasChunks() && price > 0);
    }

    Session& session_;
    std::array<QLabel*, 4> big_{};
    std::array<QLabel*, 4> captions_{};
    QLabel* sum_;
    QLabel* parents_;
    QLabel* truncated_;
    QLabel* cost_;
    QLabel* addedCost_;
};

/// Goes to the next chunk after the selected one that belongs to the bar, going round at the end.
void stepThrough(const Histogram::Bar& bar, Session& session, Job& job) {
    std::vector<Corpus::Member> members = session.corpus().members();
    std::ranges::rotate(members, std::ranges::find(members, session.corpus().docId(), &Corpus::Member::docId));
    job.start([&session, bar, members, from = session.selected().value_or(0) + 1](const Work&) -> Job::Finish {
        for (std::size_t step = 0; !members.empty() && step <= members.size(); ++step) {
            const Corpus::Member& member = members[step % members.size()];
            const std::vector<Chunk>& chunks = member.result.chunks();
            for (std::size_t chunk = step == 0 ? from : 0; chunk < chunks.size(); ++chunk)
                if (bar.smallest <= chunks[chunk].size && chunks[chunk].size <= bar.largest)
                    return
                        [&session, id = member.docId, span = chunks[chunk].span] { session.project().show(id, span); };
        }
        return nullptr;
    });
}

void addHistogram(Shell& shell) {
    Session& session = shell.session();
    Section& section = shell.panels().addSection(Side::Right, 200, "Chunk sizes", Tr::tr("Chunk sizes"), {chunksView});
    auto* histogram = section.add(new Histogram);
    histogram->picked = [&session, job = new Job(histogram)](const Histogram::Bar& bar) {
        stepThrough(bar, session, *job);
    };
    section.hide();
    const auto show = [&session, &section, histogram] {
        const Statistics totals = session.corpus().statistics();
        section.setVisible(totals.chunks > 0);
        if (totals.chunks > 0)
            histogram->setSizes(totals, (session.hasChunks() ? session.result().recipe : session.recipe()).chunk.size);
    };
    QObject::connect(&session, &Session::resultChanged, histogram, show);
    QObject::connect(&session.corpus(), &Corpus::changed, histogram, show);
    QObject::connect(&session, &Session::selectionChanged, histogram, [&session, histogram] {
        const auto chunk = session.selected();
        histogram->setSelectedSize(chunk ? std::optional<std::size_t>(session.result().chunks()[*chunk].size)
                                         : std::nullopt);
    });
}

} // namespace

void installTotalsSections(Shell& shell) {
    new Totals(shell);
    addHistogram(shell);
}

} // namespace chunkscope::ui
