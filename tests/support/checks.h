#pragma once

#include "core/base/error.h"
#include "core/base/span.h"

#include <QTest>

#include <optional>
#include <string>
#include <vector>

namespace chunkscope {

inline char* toString(const Span& span) {
    return qstrdup(("[" + std::to_string(span.start) + ", " + std::to_string(span.end) + ")").c_str());
}

namespace test {

inline QString q(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline QStringList q(const std::vector<std::string>& texts) {
    QStringList list;
    for (const std::string& text : texts)
        list << q(text);
    return list;
}

/// The error that `action` throws, if it throws one.
template <class Action>
std::optional<Error> errorOf(const Action& action) {
    try {
        action();
    } catch (const Error& error) {
        return error;
    }
    return std::nullopt;
}

} // namespace test
} // namespace chunkscope
