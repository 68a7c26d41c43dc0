#include "ui/session/base/preferences.h"

#include "core/platform/files.h"
#include "ui/session/base/qt_text.h"

#include <QSettings>

namespace chunkscope::ui {

namespace {

/// Empty while preferences live in memory.
QString file;
QVariantMap memory;

} // namespace

void keepPreferencesOnDisk() {
    file = pathText(configFolder() / "window.ini");
}

QVariant preference(const QString& key, const QVariant& fallback) {
    return file.isEmpty() ? memory.value(key, fallback) : QSettings(file, QSettings::IniFormat).value(key, fallback);
}

void setPreference(const QString& key, const QVariant& value) {
    if (file.isEmpty())
        memory[key] = value;
    else
        QSettings(file, QSettings::IniFormat).setValue(key, value);
}

} // namespace chunkscope::ui
