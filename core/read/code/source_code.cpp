#include "core/read/code/source_code.h"

#include "core/base/wording.h"
#include "core/read/decode.h"
#include "core/read/picture_data.h"
#include "core/text/scanning.h"

#include <algorithm>
#include <array>

namespace chunkscope {

namespace {

struct Language {
    /// As a Markdown fence has it.
    std::string_view name;
    /// Endings, whole file names and the programs that a `#!` line names, in lower case.
    std::string_view signs;
};

constexpr auto languages = std::to_array<Language>({
    {"python", " .py .pyi .pyw python "},
    {"javascript", " .js .mjs .cjs .jsx node "},
    {"typescript", " .ts .mts .cts .tsx deno "},
    {"java", " .java "},
    {"c", " .c "},
    // A ".h" file may be either, and C++'s grammar covers C's.
    {"cpp", " .cpp .cc .cxx .h .hh .hpp .hxx .cu "},
    {"csharp", " .cs "},
    {"go", " .go "},
    {"rust", " .rs "},
    {"asm", " .asm "},
    {"batch", " .bat "},
    {"bibtex", " .bib "},
    {"clojure", " .clj "},
    {"cmake", " .cmake cmakelists.txt "},
    {"css", " .css .less .scss "},
    {"dart", " .dart "},
    {"diff", " .diff .patch "},
    {"dockerfile", " dockerfile "},
    {"elixir", " .ex .exs "},
    {"erlang", " .erl "},
    {"fortran", " .f90 "},
    {"fsharp", " .fs "},
    {"graphql", " .graphql "},
    {"groovy", " .groovy .gradle jenkinsfile "},
    {"haskell", " .hs "},
    {"hcl", " .tf "},
    {"ini", " .ini .cfg .conf "},
    {"julia", " .jl "},
    {"kotlin", " .kt .kts "},
    {"lisp", " .lisp .el .scm "},
    {"lua", " .lua lua "},
    {"makefile", " .mk makefile gnumakefile "},
    {"nix", " .nix "},
    {"objc", " .mm "},
    {"ocaml", " .ml "},
    {"pascal", " .pas "},
    {"perl", " .pl .pm perl "},
    {"php", " .php php "},
    {"powershell", " .ps1 "},
    {"protobuf", " .proto "},
    {"qml", " .qml "},
    {"r", " .r "},
    {"ruby", " .rb gemfile rakefile ruby "},
    {"scala", " .scala "},
    {"shell", " .sh .bash .zsh sh bash zsh "},
    {"sql", " .sql "},
    {"svelte", " .svelte "},
    {"swift", " .swift "},
    {"tcl", " .tcl "},
    {"tex", " .sty .cls "},
    {"toml", " .toml "},
    {"vb", " .vb "},
    {"vue", " .vue "},
    {"xml", " .xml "},
    {"yaml", " .yaml .yml "},
    {"zig", " .zig "},
    // For code that could be any of several languages, as ".m" is MATLAB's and Objective-C's.
    {"text", " .m "},
});

std::string_view languageWith(std::string_view sign) {
    const auto* const found = std::find_if(languages.begin(), languages.end(),
                                           [&](const Language& language) { return isListed(sign, language.signs); });
    return found == languages.end() ? "" : found->name;
}

/// "python" for `#!/usr/bin/env python3.11`.
std::string_view languageOfInterpreter(std::string_view text) {
    std::string_view line = text.starts_with("#!") ? text.substr(0, text.find_first_of("\r\n")) : "";
    while (!line.empty()) {
        const std::string_view word = line.substr(0, line.find_first_of("/ \t"));
        if (const std::string_view name = languageWith(word.substr(0, word.find_first_of("0123456789.")));
            !name.empty())
            return name;
        line.remove_prefix(std::min(line.size(), word.size() + 1));
    }
    return {};
}

/// In a string, wrapped base64 goes on after each escaped line end, up to the closing quote.
std::size_t escapedDataEnd(std::string_view code, std::size_t end) {
    std::size_t at = end;
    while (code.substr(at).starts_with("\\n") || code.substr(at).starts_with("\\r"))
        at = skipWhile(code, at + 2, [](char32_t c) { return isAsciiAlphanumeric(c) || isOneOf(c, U"+/="); });
    return isOneOf(pointAt(code, at), U"\"')") ? at : end;
}

Document readSourceCode(const Source& source, const ReadOptions& options, const Work& /*work*/) {
    std::string text = decodeText(source.bytes, options.encoding);
    const std::string name = asciiLower(source.name);
    std::string_view language =
        isSourceCodeName(name) ? languageWith(name) : languageWith(std::filesystem::path(name).extension().string());
    if (language.empty())
        language = languageOfInterpreter(text);
    std::vector<std::string> warnings = removePictureData(text);
    Document document = codeDocument(std::move(text), language.empty() ? "text" : language);
    document.warnings = std::move(warnings);
    return document;
}

} // namespace

Format sourceCodeFormat() {
    Format format{"code",  "Source code",  {},
                  nullptr, readSourceCode, [](std::string_view start) { return start.starts_with("#!/"); }};
    for (const Language& language : languages)
        for (std::size_t at = language.signs.find(" ."); at != std::string_view::npos;
             at = language.signs.find(" .", at + 1))
            format.endings.push_back(language.signs.substr(at + 1, language.signs.find(' ', at + 1) - at - 1));
    return format;
}

bool isSourceCodeName(std::string_view fileName) {
    return isListed(fileName, " cmakelists.txt dockerfile gemfile gnumakefile jenkinsfile makefile rakefile ");
}

Document codeDocument(std::string text, std::string_view language) {
    Document document{.text = std::move(text), .codeLanguage = std::string(language)};
    if (const Span code = trimmed(document.text, {0, document.text.size()}); !code.empty())
        document.blocks.push_back({code, BlockKind::Code});
    return document;
}

std::vector<std::string> removePictureData(std::string& code) {
    std::string kept;
    std::size_t copied = 0;
    std::size_t pictures = 0;
    for (Span data : findPictureData(code)) {
        // The start of an address, "data:image/png;base64,", stays, and shows what was there.
        constexpr std::string_view mark = "base64,";
        const std::size_t markAt = data.of(code).starts_with("data:") ? data.of(code).find(mark) : 0;
        if (markAt == std::string_view::npos || data.start < copied)
            continue;
        data.start += markAt > 0 ? markAt + mark.size() : 0;
        kept += Span{copied, data.start}.of(code);
        copied = escapedDataEnd(code, data.end);
        ++pictures;
    }
    if (pictures == 0)
        return {};
    code = std::move(kept.append(code, copied));
    return {"The base64 data of " + counted(pictures, "embedded file") + " is left out of the text."};
}

} // namespace chunkscope
