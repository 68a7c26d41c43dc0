#include "ui/features/documents/view/documents_view.h"

#include "ui/features/documents/view/health_wording.h"
#include "ui/features/documents/view/reading_pane.h"
#include "ui/features/documents/view/row_stack.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/open_project.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/row_table.h"
#include "ui/widgets/theme.h"

#include <QAbstractButton>
#include <QLabel>
#include <QPainter>
#include <QSplitter>

namespace chunkscope::ui {

namespace {

// The keys of the filters. Any other is a reader's name.
constexpr const char* allFilter = "all";
constexpr const char* troubleFilter = "trouble";
constexpr const char* leftOutFilter = "left-out";

/// A problem that loses this share of a document is shown in red.
constexpr double graveLoss = 0.3;

/// A filter's name, with the number of its documents at the right.
class FilterButton : public QAbstractButton {
public:
    FilterButton(const std::string& key, const QString& title) {
        setObjectName("show-" + qs(key));
        setText(title);
        setCheckable(true);
        setAutoExclusive(true);
        setFocusPolicy(Qt::TabFocus);
        describeControl(*this, title, Tr::tr("Lists these documents in the table."));
    }

    void setCount(std::size_t count) {
        count_ = count;
        update();
    }

    QSize sizeHint() const override { return {0, fontMetrics().height() + dp(8)}; }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(hasFocus() ? QPen(theme().accent) : Qt::NoPen);
        painter.setBrush(isChecked() ? QBrush(theme().highlight) : Qt::NoBrush);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
        const QRect box = rect().adjusted(dp(8), 0, -dp(8), 0);
        painter.setPen(theme().text);
        painter.drawText(box, Qt::AlignVCenter, text());
        painter.drawText(box, Qt::AlignVCenter | Qt::AlignRight, number(count_));
    }

private:
    std::size_t count_ = 0;
};

class DocumentsView : public QSplitter {
public:
    explicit DocumentsView(Shell& shell)
        : QSplitter(Qt::Vertical), project_(shell.session().project()), corpus_(shell.session().corpus()),
          headline_(makeLabel()), table_(new RowTable(Tr::tr("Documents by health"))) {
        headline_->setObjectName("documents-headline");
        headline_->setFont(scaled(font(), 1.3, true));
        headline_->setContentsMargins(dp(8), 0, 0, 0);
        headline_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        addColumns();
        auto* top = new QWidget;
        auto* column = new QVBoxLayout(top);
        column->setContentsMargins(dp(8), dp(10), 0, 0);
        column->addWidget(headline_);
        column->addWidget(table_, 1);
        top->setBackgroundRole(QPalette::Base);
        top->setAutoFillBackground(true);
        auto* reading = new ReadingPane(shell.session());
        addWidget(top);
        addWidget(reading);
        setHandleWidth(1);
        setChildrenCollapsible(false);
        setSizes({dp(400), dp(600)});
        shell.views().add({.id = documentsView,
                           .title = Tr::tr("Documents"),
                           .tip = Tr::tr("Which documents were read badly, and how to mend them."),
                           .order = 50,
                           .digit = 7,
                           .widget = this,
                           .text = &reading->text(),
                           .focus = table_});
        filters_ = shell.panels()
                       .addSection(Side::Left, 10, "Show documents", Tr::tr("Show"), {documentsView})
                       .add(new RowStack(0));

        connect(&corpus_, &Corpus::changed, this, &DocumentsView::refresh);
        connect(&project_, &OpenProject::currentChanged, this, [this] {
            if (!firstShown_)
                firstShown_ = project_.wanted();
            markWanted(RowTable::Scroll::Yes);
        });
        connect(&project_, &OpenProject::replaced, this, [this] {
            filter_ = allFilter;
            firstShown_.reset();
            mayOpenWorst_ = true;
        });
    }

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    enum ColumnIndex { NameColumn, ProblemColumn, AffectsColumn, ChunkCountColumn };

    struct Row {
        std::string id;
        double loss = 0;
    };

    void addColumns() {
        const auto add = [this](const QString& title, const QString& tip, int width,
                                const std::function<Cell(const ProjectDocument&)>& cell) {
            const auto ofRow = [this, cell](std::size_t row) {
                const ProjectDocument* document = project_.find(rows_[row].id);
                Cell made = document != nullptr ? cell(*document) : Cell();
                if (document != nullptr && (document->leftOut || corpus_.entry(document->id).outdated))
                    made.color = theme().muted;
                return made;
            };
            table_->addColumn({title, tip, width, ofRow, true, width > 0});
        };
        add(Tr::tr("Document"), Tr::tr("Its path in the project's folder."), 0,
            [](const auto& document) { return Cell{qs(document.id)}; });
        add(Tr::tr("Problem"), Tr::tr("Its worst problem. Sorts by how much of the text a search loses."), 0,
            [this](const auto& document) { return problemCell(document); });
        add(Tr::tr("Affects"), Tr::tr("How much of the document has that problem."), 156, [this](const auto& document) {
            const auto problem = document.leftOut ? std::nullopt : corpus_.openProblemOf(document);
            return Cell{problem ? qs(problem->affects) : corpus_.lossOf(document) > 0 ? Tr::tr("everything") : ""};
        });
        add(Tr::tr("Chunks"), Tr::tr("How many chunks the recipe makes of it."), 72, [this](const auto& document) {
            const Corpus::Entry& entry = corpus_.entry(document.id);
            return Cell{entry.status == Corpus::Status::Ready ? number(entry.statistics.chunks) : "–"};
        });
        table_->picked = [this](std::size_t row) {
            mayOpenWorst_ = false;
            project_.show(std::string(rows_[row].id));
        };
        table_->sorted = [this](int column, Qt::SortOrder order) {
            column_ = column;
            order_ = order;
            refresh();
            table_->scrollToTop();
        };
    }

    Cell problemCell(const ProjectDocument& document) const {
        const Corpus::Entry& entry = corpus_.entry(document.id);
        if (document.leftOut)
            return {Tr::tr("Left out")};
        if (entry.status == Corpus::Status::Waiting)
            return {Tr::tr("Not read yet")};
        const double loss = corpus_.lossOf(document);
        const QColor color = loss >= graveLoss ? theme().danger : theme().warning;
        if (const auto problem = corpus_.openProblemOf(document))
            return {qs(problem->summary), qs(problem->summary + ". " + problem->detail), color};
        if (loss > 0)
            return {failureSummary(entry.status), messageText(entry.reason), color};
        return {corpus_.problemsOf(document.id).empty() ? Tr::tr("None") : Tr::tr("Marked as fine"), {}, theme().muted};
    }

    void refresh() {
        if (!isVisible())
            return;
        std::map<std::string, std::size_t> counts{{allFilter, 0}, {troubleFilter, 0}, {filter_, 0}};
        rows_.clear();
        for (const ProjectDocument& document : project_.documents()) {
            const double loss = corpus_.lossOf(document);
            for (const std::string& key :
                 {std::string(allFilter), std::string(loss > 0 ? troubleFilter : ""),
                  std::string(document.leftOut ? leftOutFilter : ""), corpus_.entry(document.id).format}) {
                ++counts[key];
                if (key == filter_)
                    rows_.push_back({document.id, loss});
            }
        }
        counts.erase("");
        sortRows();
        table_->setRowCount(rows_.size());
        markWanted(RowTable::Scroll::No);
        showFilters(counts);
        showHeadline(counts[troubleFilter]);
        openWorst();
    }

    void sortRows() {
        const auto keyOf = [this](const Row& row) {
            const Corpus::Entry& entry = corpus_.entry(row.id);
            if (column_ == ChunkCountColumn)
                return std::pair(static_cast<double>(entry.statistics.chunks), false);
            // Of two that lose as much, the one that passes for readable is the easier to overlook.
            return std::pair(-row.loss, entry.status != Corpus::Status::Ready);
        };
        if (column_ != NameColumn)
            std::ranges::stable_sort(rows_, {}, keyOf);
        if (order_ == Qt::DescendingOrder)
            std::ranges::reverse(rows_);
    }

    void markWanted(RowTable::Scroll scroll) {
        const auto found = std::ranges::find(rows_, project_.wanted(), &Row::id);
        table_->setCurrentRow(found == rows_.end() ? std::nullopt : std::optional<std::size_t>(found - rows_.begin()),
                              scroll);
    }

    void showHeadline(std::size_t troubled) {
        const std::size_t all = project_.documents().size();
        const std::size_t waiting = corpus_.waiting();
        QString text = troubled == 1 ? Tr::tr("1 of %Ln document(s) needs a look", nullptr, all)
                                     : Tr::tr("%1 of %Ln document(s) need a look", nullptr, all).arg(number(troubled));
        if (troubled == 0)
            text = all == 0      ? Tr::tr("Open a folder to see which documents were read badly")
                   : waiting > 0 ? Tr::tr("No problems so far")
                                 : Tr::tr("No document needs a look");
        headline_->setText(waiting > 0 ? Tr::tr("%1 · %2 still to read").arg(text, number(waiting)) : text);
    }

    void showFilters(const std::map<std::string, std::size_t>& counts) {
        if (!std::ranges::equal(counts, buttons_, [](const auto& a, const auto& b) { return a.first == b.first; })) {
            filters_->clear();
            buttons_.clear();
            const auto add = [&](const std::string& key, const QString& title) {
                if (!counts.contains(key) || buttons_.contains(key))
                    return;
                buttons_[key] = filters_->add(new FilterButton(key, title));
                connect(buttons_[key], &QAbstractButton::clicked, this, [this, key] {
                    filter_ = key;
                    refresh();
                    table_->scrollToTop();
                });
            };
            add(allFilter, Tr::tr("All documents"));
            add(troubleFilter, Tr::tr("Need a look"));
            add(leftOutFilter, Tr::tr("Left out"));
            for (const auto& [key, count] : counts)
                add(key, formatLabel(key));
        }
        for (const auto& [key, button] : buttons_)
            button->setCount(counts.at(key));
        buttons_.at(filter_)->setChecked(true);
    }

    /// Once all are read, goes to the worst document that has a text to look at, unless the user has chosen one.
    void openWorst() {
        if (!mayOpenWorst_ || corpus_.waiting() > 0)
            return;
        mayOpenWorst_ = false;
        const auto worst = std::ranges::find_if(rows_, [this](const Row& row) {
            return row.loss > 0 && corpus_.entry(row.id).status == Corpus::Status::Ready;
        });
        if (worst != rows_.end() && firstShown_ == project_.wanted())
            project_.show(std::string(worst->id));
    }

    OpenProject& project_;
    Corpus& corpus_;
    QLabel* headline_;
    RowTable* table_;
    RowStack* filters_ = nullptr;
    std::map<std::string, FilterButton*> buttons_;
    std::string filter_ = allFilter;
    std::vector<Row> rows_;
    int column_ = ProblemColumn;
    Qt::SortOrder order_ = Qt::AscendingOrder;
    /// The document that the project opened with.
    std::optional<std::string> firstShown_;
    bool mayOpenWorst_ = false;
};

/// Once a folder has been read while another view is shown, says so if some of its text is in trouble.
void pointToProblems(Shell& shell) {
    const OpenProject& project = shell.session().project();
    const Corpus& corpus = shell.session().corpus();
    const auto due = std::make_shared<bool>(false);
    QObject::connect(&project, &OpenProject::replaced, &shell, [due] { *due = true; });
    QObject::connect(&corpus, &Corpus::changed, &shell, [&shell, &project, &corpus, due] {
        if (!*due || project.documents().size() < 2 || corpus.waiting() > 0)
            return;
        *due = false;
        const auto count = std::ranges::count_if(
            project.documents(), [&](const ProjectDocument& document) { return corpus.lossOf(document) > 0; });
        if (count > 0 && shell.views().current().id != documentsView)
            shell.say(Tr::tr("The Documents view (Ctrl+7) has %Ln document(s) to look at.", nullptr, count));
    });
}

} // namespace

void installDocumentsView(Shell& shell) {
    pointToProblems(shell);
    new DocumentsView(shell);
    installProblemSections(shell);
    installSettingsSections(shell);
}

} // namespace chunkscope::ui
