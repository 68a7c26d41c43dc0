#include "ui/panels/typing_pane.h"

#include "ui/panels/controls.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/window/workbench.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

/// Separates a text that Qt's editor takes without a pause from one that is only shown.
constexpr qsizetype largestEditable = 200'000;

class TypingPane : public QWidget {
public:
    explicit TypingPane(Workbench& bench) : bench_(bench), editor_(new QPlainTextEdit), format_(makeComboBox()) {
        editor_->setObjectName("typed-text");
        editor_->setPlaceholderText("Type or paste here, and watch the chunks follow below.");
        editor_->setTabChangesFocus(true);
        editor_->setFrameShape(QFrame::NoFrame);
        editor_->document()->setDocumentMargin(10);
        describeControl(*editor_, "Your text", "What you type here is the document.");
        format_->setObjectName("typed-format");
        format_->addItem("Markdown", "typed.md");
        format_->addItem("Plain text", "typed.txt");
        describeControl(*format_, "Read as",
                        "In Markdown, headings, lists, tables and code are recognised by their marks.");

        auto* row = new QHBoxLayout;
        row->setContentsMargins(12, 5, 10, 5);
        row->addWidget(makeLabel("Your text, read as"));
        row->addWidget(format_);
        row->addStretch();
        row->addWidget(makeButton("Hide", "Hides the editor and keeps its text.", [this] { hide(); }));
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addLayout(row);
        column->addWidget(editor_);
        hide();

        connect(editor_, &QPlainTextEdit::textChanged, this, [this] {
            large_.clear();
            publish();
        });
        connect(format_, &QComboBox::currentIndexChanged, this, &TypingPane::publish);
        connect(&bench.state(), &State::sourceChanged, this, [this] {
            if (!isCurrent())
                hide();
        });
    }

    QSize sizeHint() const override { return {400, 190}; }

    /// Goes on with what was typed before, if anything.
    void begin() {
        if (!isCurrent() && !bench_.mayReplaceDocument())
            return;
        show();
        editor_->setFocus();
        publish();
    }

    void paste() {
        const QString text = QGuiApplication::clipboard()->text();
        if (text.isEmpty())
            return bench_.say("The clipboard holds no text.");
        if (!bench_.mayReplaceDocument())
            return;
        {
            // As an edit, so that Undo in the editor brings back what was typed.
            const QSignalBlocker blocker(editor_);
            editor_->selectAll();
            editor_->textCursor().insertText(text.size() > largestEditable ? QString() : text);
            editor_->moveCursor(QTextCursor::Start);
        }
        large_ = text.size() > largestEditable ? text : QString();
        setVisible(large_.isEmpty());
        revision_ = false;
        publish();
    }

private:
    bool isCurrent() const {
        const auto& source = bench_.state().source();
        return source && source->path.empty() && format_->findData(qs(source->name)) >= 0;
    }

    void publish() {
        // toPlainText would turn no-break spaces into spaces, and so change the tokens.
        const QString text =
            large_.isEmpty() ? editor_->document()->toRawText().replace(QChar::ParagraphSeparator, '\n') : large_;
        const Source source{format_->currentData().toString().toStdString(), text.toStdString(), {}};
        bench_.state().open(
            {.source = std::make_shared<Source>(source), .revision = std::exchange(revision_, true) && isCurrent()});
    }

    Workbench& bench_;
    QPlainTextEdit* editor_;
    QComboBox* format_;
    /// Pasted text that is too long for the editor.
    QString large_;
    bool revision_ = false;
};

} // namespace

void installTypingPane(Workbench& bench) {
    auto* pane = new TypingPane(bench);
    bench.addPane(pane);
    bench.addAction(Workbench::Menu::File, 140, "&Type Text", "Opens an editor whose text is chunked as you type.",
                    QKeySequence::New, [pane] { pane->begin(); });
    bench.addAction(Workbench::Menu::Edit, 220, "&Paste as Document", "Chunks the text on the clipboard.",
                    QKeySequence::Paste, [pane] { pane->paste(); });
}

} // namespace chunkscope::ui
