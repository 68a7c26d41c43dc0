#include "core/read/code/source_code.h"

#include "core/base/utf8.h"
#include "core/read/decode.h"

#include <algorithm>
#include <array>

namespace chunkscope {

Document readSourceCode(const Source& source, const ReadOptions& options, const Work& /*work*/) {
    Document document{.text = decodeText(source.bytes, options.encoding)};
    if (const Span code = trimmed(document.text, {0, document.text.size()}); !code.empty())
        document.blocks.push_back({code, BlockKind::Code});
    return document;
}

std::vector<std::string_view> sourceCodeEndings() {
    return {".asm",  ".bash", ".bat",   ".bib", ".c",      ".cc",      ".cfg",    ".cjs",  ".clj", ".cls",   ".cmake",
            ".conf", ".cpp",  ".cs",    ".css", ".cu",     ".cxx",     ".dart",   ".diff", ".el",  ".erl",   ".ex",
            ".exs",  ".f90",  ".fs",    ".go",  ".gradle", ".graphql", ".groovy", ".h",    ".hh",  ".hpp",   ".hs",
            ".hxx",  ".ini",  ".java",  ".jl",  ".js",     ".json",    ".jsonl",  ".jsx",  ".kt",  ".kts",   ".less",
            ".lisp", ".lua",  ".m",     ".mjs", ".mk",     ".ml",      ".mm",     ".nix",  ".pas", ".patch", ".php",
            ".pl",   ".pm",   ".proto", ".ps1", ".py",     ".pyi",     ".qml",    ".r",    ".rb",  ".rs",    ".scala",
            ".scm",  ".scss", ".sh",    ".sql", ".sty",    ".svelte",  ".swift",  ".tcl",  ".tf",  ".toml",  ".ts",
            ".tsx",  ".vb",   ".vue",   ".xml", ".yaml",   ".yml",     ".zig",    ".zsh"};
}

bool isSourceCodeName(std::string_view fileName) {
    constexpr std::array<std::string_view, 7> names{"cmakelists.txt", "dockerfile", "gemfile", "gnumakefile",
                                                    "jenkinsfile",    "makefile",   "rakefile"};
    return std::find(names.begin(), names.end(), fileName) != names.end();
}

} // namespace chunkscope
