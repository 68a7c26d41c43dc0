#include "ui/features/documents/documents.h"

#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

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
    explicit TypingPane(Shell& shell) : shell_(shell), editor_(new QPlainTextEdit), format_(makeComboBox()) {
        editor_->setObjectName("typed-text");
        editor_->setPlaceholderText(Tr::tr("Type or paste here, and watch the chunks follow below."));
        editor_->setTabChangesFocus(true);
        editor_->setFrameShape(QFrame::NoFrame);
        editor_->document()->setDocumentMargin(10);
        describeControl(*editor_, Tr::tr("Your text"), Tr::tr("What you type here is the document."));
        format_->setObjectName("typed-format");
        format_->addItem(Tr::tr("Markdown"), "typed.md");
        format_->addItem(Tr::tr("Plain text"), "typed.txt");
        describeControl(*format_, Tr::tr("Read as"),
                        Tr::tr("In Markdown, headings, lists, tables and code are recognised by their marks."));

        auto* row = new QHBoxLayout;
        row->setContentsMargins(12, 5, 10, 5);
        row->addWidget(makeLabel(Tr::tr("Your text, read as")));
        row->addWidget(format_);
        row->addStretch();
        row->addWidget(makeButton(Tr::tr("Hide"), Tr::tr("Hides the editor and keeps its text."), [this] { hide(); }));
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
        connect(&shell.session(), &Session::sourceChanged, this, [this] {
            if (!isCurrent())
                hide();
        });
    }

    QSize sizeHint() const override { return {400, 190}; }

    /// Goes on with what was typed before, if anything.
    void begin() {
        if (!isCurrent() && !shell_.mayReplaceDocument())
            return;
        show();
        editor_->setFocus();
        publish();
    }

    void paste() {
        const QString text = QGuiApplication::clipboard()->text();
        if (text.isEmpty())
            return shell_.say(Tr::tr("The clipboard holds no text."));
        if (!shell_.mayReplaceDocument())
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
        const auto& source = shell_.session().source();
        return source && source->path.empty() && format_->findData(qs(source->name)) >= 0;
    }

    void publish() {
        // toPlainText would turn no-break spaces into spaces, and so change the tokens.
        const QString text =
            large_.isEmpty() ? editor_->document()->toRawText().replace(QChar::ParagraphSeparator, '\n') : large_;
        const Source source{format_->currentData().toString().toStdString(), text.toStdString(), {}};
        shell_.session().open(
            {.source = std::make_shared<Source>(source), .revision = std::exchange(revision_, true) && isCurrent()});
    }

    Shell& shell_;
    QPlainTextEdit* editor_;
    QComboBox* format_;
    /// Pasted text that is too long for the editor.
    QString large_;
    bool revision_ = false;
};

} // namespace

void installTypingPane(Shell& shell) {
    auto* pane = new TypingPane(shell);
    shell.addPane(pane);
    shell.menus().add(Menu::File, 140, Tr::tr("&Type Text"),
                      Tr::tr("Opens an editor whose text is chunked as you type."), QKeySequence::New,
                      [pane] { pane->begin(); });
    shell.menus().add(Menu::Edit, 220, Tr::tr("&Paste as Document"), Tr::tr("Chunks the text on the clipboard."),
                      QKeySequence::Paste, [pane] { pane->paste(); });
}

} // namespace chunkscope::ui
