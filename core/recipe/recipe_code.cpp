#include "core/recipe/recipe_code.h"

#include "core/base/utf8.h"
#include "core/recipe/options.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

namespace chunkscope {

namespace {

std::vector<const Option*> changedOptions(const Recipe& recipe) {
    // An embedding model sets these, so they are named even where they have been set back to their defaults.
    const auto followsModel = [&](std::string_view name) {
        return !recipe.embedder.model.empty() &&
               (name == "tokenizer" || name == "input-limit" || name.ends_with("-prefix"));
    };
    std::vector<const Option*> changed;
    for (const Option& option : allOptions())
        if (option.role != Option::Role::Local && option.name != "embedder" && option.name != "model" &&
            (option.get(recipe) != option.get({}) || followsModel(option.name)))
            changed.push_back(&option);
    return changed;
}

std::string pythonString(std::string_view text) {
    std::string literal = "\"";
    for (const char c : validUtf8(text)) {
        if (c == '"' || c == '\\' || c == '\n')
            literal.append(1, '\\').append(1, c == '\n' ? 'n' : c);
        else if (static_cast<unsigned char>(c) < ' ')
            literal += fmt::format("\\x{:02x}", c);
        else
            literal += c;
    }
    return literal + '"';
}

/// The JSON of an option has only arrays, objects and strings, which Python reads alike.
std::string pythonValue(const Option& option, const Recipe& recipe) {
    const std::string value = option.get(recipe);
    const bool isString =
        option.type == Option::Type::Text || option.type == Option::Type::Choice || value.ends_with('%');
    return isString ? pythonString(value) : value;
}

/// The import, and the statement that defines `recipe`.
std::string pythonRecipe(const Recipe& recipe, std::string_view moreImports = {}) {
    std::string keywords;
    for (const Option* option : changedOptions(recipe)) {
        std::string keyword(option->name == "as" ? "as_" : option->name);
        std::ranges::replace(keyword, '-', '_');
        keywords += fmt::format("    {}={},\n", keyword, pythonValue(*option, recipe));
    }
    return fmt::format("import chunkscope\n{}\nrecipe = chunkscope.Recipe({}{})\n", moreImports,
                       keywords.empty() ? "" : "\n", keywords);
}

std::string_view endpointKeyword(const Recipe& recipe) {
    return recipe.retrieval.endpoint.empty() ? "" : ", use_endpoint=True";
}

/// Counts without special tokens, padding or truncation, which the two releases of `tokenizers` spell differently.
constexpr std::string_view tokenizersCounting = R"(if hasattr(tokenizer, "compile"):  # tokenizers 1.0 and later
    tokenizer = tokenizer.compile()
    plain = dict(add_special_tokens=False, encode_special_tokens=True, padding=None, truncation=None)
else:
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True
    plain = dict(add_special_tokens=False)
)";

struct Counting {
    std::string imports;
    std::string setUp;
    std::string function;
};

Counting countingOf(const Recipe& recipe) {
    const std::string& name = recipe.embedder.tokenizer;
    if (recipe.chunk.unit != Unit::Tokens)
        return {"", "", recipe.chunk.unit == Unit::Chars ? "len" : "lambda text: len(text.split())"};
    if (name == "estimate-words")
        return {"", "", "lambda text: len(text.split()) * 13 // 10"};
    if (name == "estimate-chars")
        return {"", "", "lambda text: len(text) // 4"};
    if (name == "cl100k_base" || name == "o200k_base")
        return {"import tiktoken\n", "encoding = tiktoken.get_encoding(" + pythonString(name) + ")\n",
                "lambda text: len(encoding.encode_ordinary(text))"};
    std::error_code ignored;
    const std::filesystem::path file = std::filesystem::is_directory(name, ignored)
                                           ? std::filesystem::path(name) / "tokenizer.json"
                                           : std::filesystem::path(name);
    return {"from tokenizers import Tokenizer\n",
            fmt::format("tokenizer = Tokenizer.{}({})\n{}", name.starts_with("hf:") ? "from_pretrained" : "from_file",
                        pythonString(name.starts_with("hf:") ? name.substr(3) : file.string()), tokenizersCounting),
            "lambda text: len(tokenizer.encode(text, **plain))"};
}

std::string asOurSplitter(Recipe recipe, const std::string& file) {
    // A splitter is given strings, which have no name that would tell their format.
    const std::string name = asciiLower(file);
    if (recipe.read.format.empty() && (name.ends_with(".md") || name.ends_with(".markdown")))
        recipe.read.format = "markdown";
    return fmt::format("{}{}splitter = ChunkscopeSplitter(recipe{})\n",
                       pythonRecipe(recipe, "from chunkscope.langchain import ChunkscopeSplitter\n"),
                       recipe.read.format.empty() ? "# It takes texts as plain. For Markdown, add as_=\"markdown\".\n"
                                                  : "",
                       endpointKeyword(recipe));
}

} // namespace

std::string shellWord(std::string_view text) {
    const auto isPlain = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '+' && c <= ':') || c == '_' || c == '%';
    };
    if (!text.empty() && std::ranges::all_of(text, isPlain))
        return std::string(text);
    std::string word = "'";
    for (const char c : text)
        word += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return word + "'";
}

std::string asCommandLine(const Recipe& recipe, const std::string& file, const std::string& command) {
    std::string line = "chunkscope-cli " + command + " " + shellWord(file.starts_with('-') ? "./" + file : file);
    for (const Option* option : changedOptions(recipe))
        line += fmt::format(" --{} {}", option->name, shellWord(option->get(recipe)));
    return line;
}

std::string asPython(const Recipe& recipe, const std::string& file) {
    return fmt::format("{}chunks = chunkscope.chunk_file({}, recipe{})\n", pythonRecipe(recipe), pythonString(file),
                       endpointKeyword(recipe));
}

std::string asPythonForCorpus(const Recipe& recipe, const std::string& path) {
    return fmt::format("{}documents = chunkscope.chunk_corpus({}, recipe{})\n"
                       "chunks = [record for document in documents for record in document]\n",
                       pythonRecipe(recipe), pythonString(path), endpointKeyword(recipe));
}

std::string asLangChainLoader(const Recipe& recipe, const std::string& path) {
    return fmt::format("{}documents = ChunkscopeLoader({}, recipe{}).load()  # one for each chunk\n",
                       pythonRecipe(recipe, "from chunkscope.langchain import ChunkscopeLoader\n"), pythonString(path),
                       endpointKeyword(recipe));
}

std::string asLlamaIndex(const Recipe& recipe, const std::string& path) {
    return fmt::format(
        "{0}documents = ChunkscopeReader(recipe{2}).load_data({1})\n"
        "nodes = ChunkscopeNodeParser(recipe{2}).get_nodes_from_documents(documents)\n",
        pythonRecipe(recipe, "from chunkscope.llama_index import ChunkscopeNodeParser, ChunkscopeReader\n"),
        pythonString(path), endpointKeyword(recipe));
}

bool hasLangChainForm(const Recipe& recipe) {
    return recipe.chunk.strategy == Strategy::Recursive && recipe.chunk.unit != Unit::Sentences &&
           recipe.chunk.parentSize == 0 && recipe.overrides.empty();
}

std::string asLangChain(const Recipe& recipe, const std::string& file) {
    if (!hasLangChainForm(recipe))
        return asOurSplitter(recipe, file);
    const ChunkOptions& chunk = recipe.chunk;
    const Counting counting = countingOf(recipe);
    return fmt::format("{}from langchain_text_splitters import RecursiveCharacterTextSplitter\n\n{}"
                       "# It does not clean. For the same chunks, split what `chunkscope-cli clean` prints.\n"
                       "splitter = RecursiveCharacterTextSplitter(\n    separators={},\n    keep_separator={},\n"
                       "    chunk_size={},\n    chunk_overlap={},\n    length_function={},\n)\n",
                       counting.imports, counting.setUp, pythonValue(findOption("separators"), recipe),
                       pythonValue(findOption("keep-separator"), recipe), chunk.size, chunk.overlap.of(chunk.size),
                       counting.function);
}

} // namespace chunkscope
