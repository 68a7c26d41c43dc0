#include "ui/session/base/qt_text.h"

#include "core/base/wording.h"
#include "core/export/plain_message.h"

#include <QTranslator>

namespace chunkscope::ui {

namespace {

/// Qt has plural forms only in translation files. This gives English its own without one.
class EnglishPlurals : public QTranslator {
public:
    using QTranslator::QTranslator;
    bool isEmpty() const override { return false; }

    QString translate(const char*, const char* source, const char*, int count) const override {
        if (count < 0)
            return {};
        return QString(source).replace("(s)", count == 1 ? "" : "s").replace("%Ln", number(count));
    }
};

void installEnglishPlurals() {
    QCoreApplication::installTranslator(new EnglishPlurals(QCoreApplication::instance()));
}

} // namespace

Q_COREAPP_STARTUP_FUNCTION(installEnglishPlurals)

QString qs(std::string_view utf8) {
    // QString::fromUtf8 drops a leading U+FEFF, which in the middle of a document is text.
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    qsizetype marks = 0;
    for (; utf8.starts_with(mark); ++marks)
        utf8.remove_prefix(mark.size());
    QString text = QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
    return marks == 0 ? text : QString(marks, QChar::ByteOrderMark) + text;
}

QString messageText(std::string_view message) {
    return qs(plainMessage(message));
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

QString chunksText(std::size_t count) {
    return Tr::tr("%Ln chunk(s)", nullptr, static_cast<int>(count));
}

QString tokensText(std::size_t count, bool estimated) {
    // A corpus may have more tokens than an int holds. A language's plural form depends on the last digits only.
    const int form = static_cast<int>(count < 1000 ? count : 1000 + count % 1000);
    return (estimated ? Tr::tr("%1 estimated token(s)", nullptr, form) : Tr::tr("%1 token(s)", nullptr, form))
        .arg(number(count));
}

Error makeError(ErrorCode code, const QString& cause, const QString& remedy, const std::filesystem::path& file) {
    return {code, cause.toStdString(), remedy.toStdString(), file.string()};
}

QString plainTip(const QString& text) {
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QString plainMenuText(QString text) {
    return text.replace('&', "&&").replace('\t', ' ');
}

} // namespace chunkscope::ui
