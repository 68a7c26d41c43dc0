#include "core/read/office/code_blocks.h"

#include "core/base/utf8.h"

#include <algorithm>
#include <array>

namespace chunkscope::office {

namespace {

/// In code, at least one paragraph in so many has a sign that prose lacks.
constexpr std::size_t rarestSign = 4;

bool hasCodeSign(std::string_view line) {
    constexpr std::array signs{"{", "}", "=", "()", ");", "):", "(\"", "('", "->", "::", "</", "/>", "&&", "#include"};
    line = trimmed(line);
    return line.starts_with("$ ") || line.starts_with(">>> ") ||
           std::any_of(signs.begin(), signs.end(),
                       [&](const char* sign) { return line.find(sign) != std::string_view::npos; });
}

bool isCode(std::span<const Piece> lines) {
    std::size_t filled = 0;
    std::size_t signs = 0;
    for (const Piece& line : lines) {
        if (line.level != onlyTyped)
            return true;
        filled += trimmed(line.text).empty() ? 0 : 1;
        signs += hasCodeSign(line.text) ? 1 : 0;
    }
    return signs * rarestSign >= filled;
}

} // namespace

bool isFixedWidthFont(std::string_view font) {
    constexpr std::array signs{"Courier", "Consol", "Menlo", "Monaco", " Code", "Typewriter", "Cascadia", "Mono "};
    return font.ends_with("Mono") || std::any_of(signs.begin(), signs.end(), [&](const char* sign) {
               return font.find(sign) != std::string_view::npos;
           });
}

bool isCodeStyleName(std::string_view name) {
    constexpr std::array<std::string_view, 12> names{
        "code",        "sourcecode", "codeblock",        "codelisting",      "codesample", "codesnippet",
        "codeexample", "verbatim",   "htmlpreformatted", "preformattedtext", "macro",      "macrotext"};
    return std::find(names.begin(), names.end(), name) != names.end();
}

Pieces withCodeBlocks(Pieces pieces) {
    Pieces result;
    for (auto start = pieces.begin(); start != pieces.end();) {
        const auto end = std::find_if(start, pieces.end(), [](const Piece& p) { return p.kind != BlockKind::Code; });
        if (start == end) {
            result.push_back(std::move(*start++));
        } else if (isCode({start, end})) {
            Piece& block = result.emplace_back(Piece{BlockKind::Code});
            for (; start != end; ++start)
                block.text += start->text + '\n';
        } else {
            for (; start != end; ++start)
                result.push_back({.text = std::move(start->text), .look = start->look});
        }
    }
    return result;
}

} // namespace chunkscope::office
