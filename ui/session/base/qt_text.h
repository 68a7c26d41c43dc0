#pragma once

// What every part of the window uses. This file is the edge between the core's UTF-8 and the words on screen; job.h
// runs work off the GUI thread, and preferences.h remembers the user's choices between runs.

#include "core/base/error.h"

#include <QCoreApplication>
#include <QString>

#include <filesystem>
#include <string>
#include <string_view>

namespace chunkscope::ui {

/// Every word on screen goes through `Tr::tr`, as a whole sentence with placeholders. It works in free functions too,
/// and gives translators one context. In English, a count picks the plural that "(s)" marks:
///
///     Tr::tr("Saved %Ln question(s) in %1.", nullptr, count).arg(name)    // "Saved 1,200 questions in faq.jsonl."
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(Chunkscope)
};

QString qs(std::string_view utf8);
/// A message of the core, with each option named by its label and not by its flag. Notices need no call of this.
QString messageText(std::string_view message);
QString pathText(const std::filesystem::path& path);
std::filesystem::path toPath(const QString& text);

/// "12,345"
QString number(std::size_t value);
/// "1 chunk", "1,200 chunks"
QString chunksText(std::size_t count);
/// "1 token", "1,200 estimated tokens"
QString tokensText(std::size_t count, bool estimated = false);

/// An Error in the window's own words.
Error makeError(ErrorCode code, const QString& cause, const QString& remedy, const std::filesystem::path& file = {});

/// Any text as a tooltip that wraps and shows it literally, whatever markup it holds.
QString plainTip(const QString& text);

/// Any text as the label of a menu entry, tab or button, where "&" would mark a shortcut.
QString plainMenuText(QString text);

} // namespace chunkscope::ui
