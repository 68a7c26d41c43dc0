#pragma once

#include "core/recipe/options.h"
#include "core/review/reviewed.h"
#include "tests/support/checks.h"
#include "tests/ui/support/driver.h"
#include "ui/session/open_project.h"
#include "ui/widgets/row_table.h"

#include <QAbstractButton>
#include <QApplication>
#include <QMessageBox>
#include <QTimer>

namespace chunkscope::test {

inline const std::vector<std::string> rules{
    "Members may borrow three power tools at once. Each loan runs for ten days.",
    "A deposit is held for any tool with a blade. It comes back after the check.",
    "Tell the desk about every fault, however small. Normal wear costs you nothing.",
    "Ladders are lent only to people who come with a van. We do not deliver them."};

inline std::string textOf(const std::vector<std::string>& parts) {
    std::string text;
    for (const std::string& part : parts)
        text += part + "\n\n";
    return text;
}

/// Makes a chunk of each rule.
inline Recipe byParagraph() {
    return withSettings({}, {{"strategy", "paragraph"}, {"unit", "words"}, {"size", "20"}, {"overlap", "0"}});
}

/// Works the window by its review keys.
struct Reviewer : Driver {
    Reviewer() : Driver(byParagraph()) {}

    void type(const QString& keys) {
        for (const QChar key : keys) {
            if (key == '\n')
                QTest::keyClick(window.focusWidget(), Qt::Key_Return);
            else
                QTest::keyClick(window.focusWidget(), key.toLatin1());
            settle();
        }
    }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(window.focusWidget(), key, modifiers);
        settle();
    }

    QStringList chunks() {
        QStringList texts;
        for (const Chunk& chunk : session.result().chunks())
            texts << q(chunk.span.of(session.result().text()));
        return texts;
    }

    /// "accept", "flag: Why?"
    QStringList verdicts() {
        QStringList all;
        for (std::size_t chunk = 0; chunk < session.result().chunks().size(); ++chunk) {
            const Verdict* verdict = verdictBy(session.result(), chunk, ui::OpenProject::reviewer());
            all << (verdict == nullptr
                        ? ""
                        : q(nameOf(verdict->judgement)) + (verdict->note.empty() ? "" : ": " + q(verdict->note)));
        }
        return all;
    }

    QStringList column(const QString& table, int index) {
        QStringList cells;
        for (std::size_t row = 0; row < find<ui::RowTable>(table).rowCount(); ++row)
            cells << find<ui::RowTable>(table).cell(row, index).text;
        return cells;
    }

    /// Runs the action, and answers the question that it must ask.
    void answering(QMessageBox::StandardButton answer, const std::function<void()>& action) {
        bool asked = false;
        QTimer timer;
        QObject::connect(&timer, &QTimer::timeout, [&] {
            if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
                asked = true;
                box->button(answer)->click();
            }
        });
        timer.start(5);
        action();
        if (!asked)
            throw std::runtime_error("Nothing was asked");
        window.activateWindow();
        settle();
    }

    void saveAs(const std::filesystem::path& file) {
        trigger("Save Project As");
        chooseFile(file);
    }

    ui::OpenProject& project = session.project();
};

} // namespace chunkscope::test
