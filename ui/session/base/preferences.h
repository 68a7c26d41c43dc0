#pragma once

#include <QVariant>

// What the window remembers between runs, in window.ini of the user's configuration folder.
namespace chunkscope::ui {

/// Until this is called preferences live in memory only, so that screenshots and tests neither read nor change them.
void keepPreferencesOnDisk();

QVariant preference(const QString& key, const QVariant& fallback = {});
void setPreference(const QString& key, const QVariant& value);

} // namespace chunkscope::ui
