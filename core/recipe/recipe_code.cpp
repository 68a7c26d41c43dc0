#include "core/recipe/recipe_code.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/recipe/options.h"

#include <fmt/core.h>

#include <algorithm>

namespace chunkscope {

namespace {

std::vector<const Option*> changedOptions(const Recipe& recipe) {
    std::vector<const Option*> changed;
    for (const Option& option : allOptions())
        if (option.role != Option::Role::Local && option.name != "embedder" && option.name != "model" &&
            option.get(recipe) != option.get({}))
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
    return {"from tokenizers import Tokenizer  # 1.0 or later\n",
            (name.starts_with("hf:") ? "tokenizer = Tokenizer.from_pretrained(" + pythonString(name.substr(3))
                                     : "tokenizer = Tokenizer.from_file(" + pythonString(name)) +
                ").compile()\nplain = dict(add_special_tokens=False, encode_special_tokens=True, padding=None, "
                "truncation=None)\n",
            "lambda text: len(tokenizer.encode(text, **plain))"};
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
    std::string keywords;
    for (const Option* option : changedOptions(recipe)) {
        std::string keyword(option->name == "as" ? "as_" : option->name);
        std::ranges::replace(keyword, '-', '_');
        keywords += fmt::format("    {}={},\n", keyword, pythonValue(*option, recipe));
    }
    const bool sends = recipe.chunk.strategy == Strategy::Topic && !recipe.retrieval.endpoint.empty();
    return fmt::format("import chunkscope\n\nrecipe = chunkscope.Recipe({}{})\n"
                       "chunks = chunkscope.chunk_file({}, recipe{})\n",
                       keywords.empty() ? "" : "\n", keywords, pythonString(file), sends ? ", use_endpoint=True" : "");
}

bool hasLangChainForm(const Recipe& recipe) {
    return recipe.chunk.strategy == Strategy::Recursive && recipe.chunk.unit != Unit::Sentences;
}

std::string asLangChain(const Recipe& recipe) {
    if (!hasLangChainForm(recipe))
        throw Error(ErrorCode::Option, "LangChain has no splitter for this recipe.",
                    "Use the recursive strategy, in tokens, words or characters.");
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
