#pragma once

#include <QResource>

#include <string>

namespace chunkscope::ui {

/// A file of resources/ that is compiled in, by a name such as ":/recipes/papers.json".
inline std::string bundledFile(const QString& name) {
    return QResource(name).uncompressedData().toStdString();
}

} // namespace chunkscope::ui
