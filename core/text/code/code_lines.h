#pragma once

#include "core/base/span.h"
#include "core/base/work.h"

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace chunkscope {

/// The languages whose strings and comments are known. C is read as C++, and TypeScript as JavaScript.
enum class CodeLanguage : std::uint8_t { Python, JavaScript, Java, Cpp, CSharp, Go, Rust };

/// By a name or file ending in lower case: "python", "py", "tsx".
std::optional<CodeLanguage> codeLanguageNamed(std::string_view name);

/// A line of code that is not blank.
struct CodeLine {
    /// Trimmed.
    Span span;
    /// The same without comments at its ends. Empty for a line that is all comment.
    Span code;
    /// In bytes, with a tab as eight.
    std::uint32_t indent = 0;
    /// How many brackets are open at its start and at its end.
    std::uint32_t depthBefore = 0;
    std::uint32_t depthAfter = 0;
    /// It starts inside a string or a comment, or after a backslash.
    bool continues = false;
    bool afterBlankLine = false;
    /// It is a line of the C or C# preprocessor.
    bool directive = false;
};

std::vector<CodeLine> scanCodeLines(std::string_view text, Span code, CodeLanguage language, const Work& work);

} // namespace chunkscope
