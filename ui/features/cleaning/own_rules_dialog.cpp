#include "ui/features/cleaning/cleaning.h"

#include "core/base/wording.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFontDatabase>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

namespace chunkscope::ui {

namespace {

constexpr std::size_t editsQuoted = 3;
constexpr std::size_t charactersOfEdit = 40;

QString trialOf(const Document& extracted, const CleanOptions& options, const Work& work) {
    const Cleaned cleaned = cleanDocument(extracted, options, work);
    QStringList lines{Tr::tr("%Ln edit(s) in this document.", nullptr, cleaned.edits.countOf(Rule::Replace))};
    for (const AppliedEdit edit : cleaned.edits)
        if (edit.rule == Rule::Replace && static_cast<std::size_t>(lines.size()) <= editsQuoted)
            lines << "“" + qs(excerpt(edit.source.of(extracted.text), charactersOfEdit)) + "” → “" +
                         qs(excerpt(edit.replacement, charactersOfEdit)) + "”";
    return lines.join('\n');
}

class OwnRulesDialog : public QDialog {
public:
    OwnRulesDialog(Session& session, QWidget& parent) : QDialog(&parent), session_(session), outcome_(makeNote()) {
        setObjectName("own-rules-dialog");
        setWindowTitle(Tr::tr("Own Rules"));
        setAttribute(Qt::WA_DeleteOnClose);
        resize(dp(680), dp(380));
        auto* list = new QScrollArea;
        list->setWidgetResizable(true);
        list->setFocusPolicy(Qt::NoFocus);
        list->setWidget(new QWidget);
        rows_ = new QVBoxLayout(list->widget());
        rows_->setAlignment(Qt::AlignTop);

        outcome_->setObjectName("rules-outcome");
        outcome_->setAlignment(Qt::AlignTop);
        outcome_->setMinimumHeight(static_cast<int>(editsQuoted + 1) * outcome_->fontMetrics().lineSpacing());
        apply_ = makeButton(Tr::tr("Apply"), Tr::tr("Puts these rules into the recipe."), [this] { apply(); });
        auto* buttons = new QDialogButtonBox;
        buttons->addButton(
            makeButton(Tr::tr("Add Rule"), Tr::tr("Adds a rule at the end."), [this] { addRow({})->setFocus(); }),
            QDialogButtonBox::ResetRole);
        buttons->addButton(apply_, QDialogButtonBox::AcceptRole);
        buttons->addButton(makeButton(Tr::tr("Cancel"), Tr::tr("Changes nothing."), [this] { reject(); }),
                           QDialogButtonBox::RejectRole);

        auto* column = new QVBoxLayout(this);
        column->addWidget(
            makeNote(Tr::tr("Rules run from the top down, and leave code alone. Patterns are PCRE2, with ^ and $ "
                            "at every line. In a replacement, $1 is the first group and \\n a line end.")));
        column->addWidget(list, 1);
        column->addWidget(outcome_);
        column->addWidget(buttons);
        apply_->setDefault(true);

        connect(&trial_, &Job::failed, this, &OwnRulesDialog::refuse);
        for (const Replacement& rule : session.recipe().clean.replacements)
            addRow(rule);
        if (rows_->isEmpty())
            addRow({});
        findChild<QLineEdit*>()->setFocus();
        tryRules();
    }

private:
    QLineEdit* makeField(const char* name, const QString& label, const QString& tip, const std::string& text) {
        auto* field = new QLineEdit(qs(text));
        field->setObjectName(name);
        field->setPlaceholderText(label);
        field->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
        describeControl(*field, label, tip);
        connect(field, &QLineEdit::textChanged, this, &OwnRulesDialog::tryRules);
        return field;
    }

    QLineEdit* addRow(const Replacement& rule) {
        auto* row = new QWidget;
        auto* layout = new QHBoxLayout(row);
        layout->setContentsMargins({});
        QLineEdit* find = makeField("find-pattern", Tr::tr("Find"), Tr::tr("A PCRE2 pattern."), rule.find);
        layout->addWidget(find, 3);
        layout->addWidget(
            makeField("replace-with", Tr::tr("Replace with"), Tr::tr("Leave it empty to remove."), rule.replace), 2);
        layout->addWidget(makeButton(Tr::tr("Up"), Tr::tr("Runs this rule before the one above."), [this, row] {
            const int index = rows_->indexOf(row);
            rows_->removeWidget(row);
            rows_->insertWidget(std::max(0, index - 1), row);
            tryRules();
        }));
        layout->addWidget(makeButton(Tr::tr("Remove"), Tr::tr("Removes this rule."), [this, row] {
            rows_->removeWidget(row);
            row->hide();
            row->deleteLater();
            tryRules();
        }));
        rows_->addWidget(row);
        return find;
    }

    CleanOptions options() const {
        CleanOptions options = session_.recipe().clean;
        options.replacements.clear();
        for (int index = 0; index < rows_->count(); ++index) {
            const auto fields = rows_->itemAt(index)->widget()->findChildren<QLineEdit*>();
            if (!fields[0]->text().isEmpty())
                options.replacements.push_back({fields[0]->text().toStdString(), fields[1]->text().toStdString()});
        }
        return options;
    }

    void tryRules() {
        trial_.cancel();
        const CleanOptions tried = options();
        try {
            checkCleaning(tried);
        } catch (const Error& error) {
            return refuse(error);
        }
        apply_->setEnabled(true);
        outcome_->setForegroundRole(QPalette::WindowText);
        if (!session_.hasText() || tried.replacements.empty())
            return outcome_->clear();
        outcome_->setText(Tr::tr("Trying them on this document…"));
        trial_.start([this, tried, extracted = session_.result().extracted](const Work& work) {
            return [this, text = trialOf(*extracted, tried, work)] { outcome_->setText(text); };
        });
    }

    void refuse(const Error& error) {
        apply_->setEnabled(false);
        outcome_->setForegroundRole(QPalette::BrightText);
        outcome_->setText(messageText(error.cause() + " " + error.remedy()));
    }

    void apply() {
        session_.change(Tr::tr("your own rules"), [this](Recipe& recipe) { recipe.clean = options(); });
        accept();
    }

    Session& session_;
    QLabel* outcome_;
    QVBoxLayout* rows_ = nullptr;
    QPushButton* apply_ = nullptr;
    Job trial_;
};

} // namespace

void openOwnRulesDialog(Shell& shell) {
    (new OwnRulesDialog(shell.session(), shell))->open();
}

} // namespace chunkscope::ui
