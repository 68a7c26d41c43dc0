#pragma once

#include <QString>

#include <filesystem>
#include <string>
#include <string_view>

// The edge between core's UTF-8 and Qt's strings.
namespace chunkscope::ui {

QString qs(std::string_view utf8);
QString pathText(const std::filesystem::path& path);
std::filesystem::path toPath(const QString& text);

/// "12,345"
QString number(std::size_t value);
/// "1 chunk", "1,200 chunks"
QString number(std::size_t value, std::string_view noun);

/// Any text as a tooltip that wraps and shows it literally, whatever markup it holds.
QString plainTip(const QString& text);

/// Any text as the label of a menu entry, tab or button, where "&" would mark a shortcut.
QString plainMenuText(QString text);

} // namespace chunkscope::ui
