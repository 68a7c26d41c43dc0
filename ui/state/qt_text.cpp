#include "ui/state/qt_text.h"

#include "core/base/wording.h"

namespace chunkscope::ui {

QString qs(std::string_view utf8) {
    // QString::fromUtf8 drops a leading U+FEFF, which in the middle of a document is text.
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    qsizetype marks = 0;
    for (; utf8.starts_with(mark); ++marks)
        utf8.remove_prefix(mark.size());
    QString text = QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
    return marks == 0 ? text : QString(marks, QChar::ByteOrderMark) + text;
}

QString pathText(const std::filesystem::path& path) {
    return qs(path.string());
}

std::filesystem::path toPath(const QString& text) {
    return text.toStdString();
}

QString number(std::size_t value) {
    return qs(grouped(value));
}

QString number(std::size_t value, std::string_view noun) {
    return qs(counted(value, noun));
}

QString plainTip(const QString& text) {
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QString plainMenuText(QString text) {
    return text.replace('&', "&&").replace('\t', ' ');
}

} // namespace chunkscope::ui
