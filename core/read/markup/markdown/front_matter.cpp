#include "core/read/markup/markdown/front_matter.h"

#include "core/base/utf8.h"
#include "core/text/pattern.h"

#include <algorithm>

namespace chunkscope::markdown {

namespace {

bool isComment(std::string_view line) {
    return trimmed(line).empty() || trimmed(line).starts_with('#');
}

/// A file may also open with a rule and a heading, so after comments every line must be YAML.
bool isYaml(std::string_view text, std::span<const Span> lines) {
    static const Pattern entry(R"(^(?:[\w$@.-]+|"[^"]*"|'[^']*') ?:(?:\s|$))");
    if (!isComment(lines.front().of(text)))
        return lines.front().of(text).find(':') != std::string_view::npos;
    bool hasEntry = false;
    for (const Span span : lines) {
        const std::string_view line = span.of(text);
        if (entry.find(line))
            hasEntry = true;
        else if (!isComment(line) && (!hasEntry || line.find_first_of(" \t-]}") != 0))
            return false;
    }
    return hasEntry;
}

/// A value without its quotes, or without the comment that follows it.
std::string_view plainValue(std::string_view value) {
    if (!value.starts_with('"') && !value.starts_with('\''))
        return trimmed(value.substr(0, value.find(" #")));
    const std::size_t closing = value.rfind(value[0]);
    return closing > 0 ? value.substr(1, closing - 1) : value;
}

std::string titleIn(std::string_view text, std::span<const Span> lines) {
    static const Pattern key(R"(^[Tt]itle\s*[:=])");
    // The keys after a TOML table's name belong to that table.
    for (auto line = lines.begin(); line != lines.end() && !line->of(text).starts_with('['); ++line) {
        const auto found = key.find(line->of(text));
        if (!found)
            continue;
        const std::string_view value = trimmed(line->of(text).substr(found->end));
        if (value.find_first_not_of(">|+-") != std::string_view::npos)
            return std::string(plainValue(value));
        // YAML's long values stand on the indented lines below.
        const auto end =
            std::find_if(line + 1, lines.end(), [&](Span next) { return !next.of(text).starts_with(' '); });
        return collapsed(plainValue(trimmed(Span{line->end, (end - 1)->end}.of(text))));
    }
    return {};
}

} // namespace

FrontMatter frontMatterOf(std::string_view text, std::span<const Span> lines) {
    const std::string_view opening = lines.empty() ? "" : trimmed(lines.front().of(text));
    if (opening != "---" && opening != "+++")
        return {};
    const auto closing = std::find_if(lines.begin() + 1, lines.end(), [&](Span line) {
        return trimmed(line.of(text)) == opening || (opening == "---" && line.of(text) == "...");
    });
    const std::span<const Span> settings(lines.begin() + 1, closing);
    if (closing == lines.end() || settings.empty() || (opening == "---" && !isYaml(text, settings)))
        return {};
    return {settings.size() + 2, titleIn(text, settings)};
}

} // namespace chunkscope::markdown
