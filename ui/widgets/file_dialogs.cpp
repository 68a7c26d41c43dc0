#include "ui/widgets/file_dialogs.h"

#include "ui/session/base/preferences.h"
#include "ui/session/base/qt_text.h"

#include <QFileDialog>

namespace chunkscope::ui {

namespace {

QFileDialog* makeDialog(QWidget& parent, const QString& title, const QString& filter, PathChosen chosen) {
    auto* dialog = new QFileDialog(&parent, title, preference("folder").toString(), filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    // Queued, so that the dialog is gone before the callback opens another.
    const auto onChoice = [chosen = std::move(chosen)](const QString& file) {
        setPreference("folder", QFileInfo(file).absolutePath());
        chosen(toPath(file));
    };
    QObject::connect(dialog, &QFileDialog::fileSelected, &parent, onChoice, Qt::QueuedConnection);
    return dialog;
}

} // namespace

void chooseFileToOpen(QWidget& parent, const QString& title, const QString& filter, PathChosen chosen) {
    QFileDialog* dialog = makeDialog(parent, title, filter, std::move(chosen));
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void chooseFolder(QWidget& parent, const QString& title, PathChosen chosen) {
    QFileDialog* dialog = makeDialog(parent, title, {}, std::move(chosen));
    dialog->setFileMode(QFileDialog::Directory);
    dialog->open();
}

void chooseFileToSave(QWidget& parent, const QString& title, const QString& filter, const QString& suggestedName,
                      PathChosen chosen) {
    QFileDialog* dialog = makeDialog(parent, title, filter, std::move(chosen));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(suggestedName).suffix());
    dialog->selectFile(suggestedName);
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, [dialog](const QString& kind) {
        if (const QString ending = kind.section("*.", 1, 1).section(u')', 0, 0).trimmed(); !ending.isEmpty())
            dialog->setDefaultSuffix(ending);
    });
    dialog->open();
}

} // namespace chunkscope::ui
