#include "tests/fuzz/targets.h"

#include "core/base/error.h"
#include "core/corpus/project/project_json.h"
#include "core/measure/hf/tokenizer_file.h"
#include "core/models/local/encoder/safetensors.h"
#include "core/pipeline/pipeline.h"
#include "core/read/formats.h"
#include "core/recipe/recipe_json.h"
#include "tests/core/measure/small_tokenizers.h"
#include "tests/support/laws.h"
#include "tests/support/office_files.h"
#include "tests/support/places.h"
#include "tests/support/random_text.h"

#include <zip.h>

#include <stdexcept>

namespace chunkscope::test {

namespace {

using Seeds = std::vector<std::string>;

void require(bool holds, const std::string& fault) {
    if (!holds)
        throw std::logic_error(fault);
}

/// Takes one byte of choice from the input's front.
unsigned take(std::string_view& input) {
    const unsigned byte = input.empty() ? 0 : static_cast<unsigned char>(input.front());
    input.remove_prefix(input.empty() ? 0 : 1);
    return byte;
}

void checkDocument(const Document& document) {
    require(validUtf8(document.text) == document.text && document.text.find('\0') == std::string::npos, "not text");
    require(validUtf8(document.title) == document.title, "the title is not text");
    std::size_t reached = 0;
    for (const Span furniture : document.inlineFurniture) {
        require(reached <= furniture.start && furniture.end <= document.text.size(), "furniture out of place");
        reached = furniture.end;
    }
    reached = 0;
    for (const Block& block : document.blocks) {
        require(reached <= block.span.start && block.span.end <= document.text.size(), "a block out of place");
        reached = block.kind == BlockKind::Table ? block.span.start : block.span.end;
    }
}

/// An archive's XML parts as name, NUL, content, NUL, so that mutations reach the XML and break no checksum.
std::string partsOf(const std::filesystem::path& file) {
    std::string parts;
    const std::unique_ptr<zip_t, decltype(&zip_discard)> zip(zip_open(file.c_str(), ZIP_RDONLY, nullptr), zip_discard);
    for (zip_int64_t i = 0; zip && i < zip_get_num_entries(zip.get(), 0); ++i) {
        zip_stat_t entry;
        zip_stat_index(zip.get(), i, 0, &entry);
        constexpr std::size_t largestPart = 30'000;
        const std::string_view name = entry.name;
        const bool isLooks = name.find("theme") != name.npos || name.find("slideLayout") != name.npos;
        if (entry.size > largestPart || isLooks || !(name.ends_with(".xml") || name.ends_with(".rels")))
            continue;
        std::string content(entry.size, '\0');
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> part(zip_fopen_index(zip.get(), i, 0), zip_fclose);
        zip_fread(part.get(), content.data(), content.size());
        parts.append(name).append(1, '\0').append(content).append(1, '\0');
    }
    return parts;
}

Seeds officeSeeds() {
    Seeds seeds;
    for (const auto& folder : {dataFile("examples"), dataFile("office"), corpusFile("office")})
        if (std::filesystem::exists(folder))
            for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
                if (std::string parts = partsOf(entry.path()); !parts.empty())
                    seeds.push_back(std::move(parts));
    return seeds;
}

void office(std::string_view input) {
    const auto field = [&] {
        std::string text(input.substr(0, input.find('\0')));
        input.remove_prefix(std::min(input.size(), text.size() + 1));
        return text;
    };
    std::map<std::string, std::string> parts;
    while (!input.empty())
        if (const std::string name = field(), content = field(); !name.empty() && !name.ends_with('/'))
            parts[name] = content;
    // The type that an OpenDocument file declares is not among its XML parts, so its name has to tell.
    if (!parts.empty())
        checkDocument(readDocument({parts.contains("content.xml") ? "fuzz.odt" : "fuzz", zipped(parts)}, {}));
}

/// Random texts and the examples, each after some bytes of choice.
template <std::size_t choices>
Seeds textSeeds() {
    std::mt19937 random(1);
    Seeds seeds;
    for (int i = 0; i < 60; ++i)
        seeds.push_back(randomText(random, 5 * i));
    for (const auto& entry : std::filesystem::directory_iterator(dataFile("examples")))
        seeds.insert(seeds.end(), 4, readFile(entry.path()));
    seeds.insert(seeds.end(), 8,
                 "Mail Dr. Ann Oak, ann@depot.example, tel. +1 202 456 1111, 10.0.0.7. CafÃ© ﬁx-\nture");
    for (std::string& seed : seeds)
        for (std::size_t i = 0; i < choices; ++i)
            seed.insert(seed.begin(), static_cast<char>(random()));
    return seeds;
}

void markup(std::string_view input) {
    constexpr std::array formats{"text", "markdown", "html", "eml", "latex", "csv", "tsv", "code"};
    const ReadOptions options{.format = formats.at(take(input) % formats.size())};
    checkDocument(readDocument({"fuzz", std::string(input)}, options));
}

constexpr std::array<std::string_view, 4> dataEndings{".ipynb", ".json", ".vtt", ".srt"};

void data(std::string_view input) {
    const std::string name = "fuzz" + std::string(dataEndings.at(take(input) % dataEndings.size()));
    checkDocument(readDocument({name, std::string(input)}, {}));
}

Seeds dataSeeds() {
    Seeds seeds;
    for (const auto& entry : std::filesystem::directory_iterator(dataFile("examples")))
        for (std::size_t choice = 0; choice < dataEndings.size(); ++choice)
            if (entry.path().extension() == dataEndings[choice])
                seeds.push_back(static_cast<char>(choice) + readFile(entry.path()));
    seeds.emplace_back("\x03"
                       "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>Ann: a &amp; b</i>\n- c\n");
    return seeds;
}

void cleaning(std::string_view input) {
    CleanOptions options;
    const unsigned low = take(input);
    const unsigned rules = low | take(input) << 8U;
    for (const RuleInfo& info : allRules())
        if (info.rule != Rule::Replace)
            options.rules = options.rules.with(info.rule, (rules >> static_cast<unsigned>(info.rule) & 1U) != 0);
    const Document extracted = readDocument({take(input) % 2 == 0 ? "fuzz.md" : "fuzz.txt", validUtf8(input)}, {});
    const Cleaned cleaned = cleanDocument(extracted, options);
    checkDocument(cleaned.document);
    const Span source = cleaned.map.toSource({0, cleaned.document.text.size()});
    require(source.start <= source.end && source.end <= extracted.text.size(), "an offset out of the text");
}

void chunking(std::string_view input) {
    constexpr std::array tokenizers{"cl100k_base", "o200k_base", "estimate-words", "estimate-chars"};
    Recipe recipe;
    recipe.clean.rules = {};
    recipe.chunk.strategy = static_cast<Strategy>(take(input) % 6);
    const unsigned measure = take(input);
    recipe.chunk.unit = static_cast<Unit>(measure % 4);
    recipe.embedder.tokenizer = tokenizers.at(measure / 4 % 4);
    recipe.chunk.size = 1 + take(input) % 128;
    recipe.chunk.overlap = {take(input) % recipe.chunk.size};
    const Result result = Pipeline(Source{measure < 128 ? "fuzz.md" : "fuzz.txt", validUtf8(input)}).run(recipe);
    const std::string broken = recipe.chunk.strategy == Strategy::Recursive ? "" : brokenLaw(result);
    require(broken.empty(), broken);
}

constexpr std::array codeEndings{".py", ".js", ".ts", ".java", ".c", ".cpp", ".cs", ".go", ".rs", ".json", ".jsonl"};

void code(std::string_view input) {
    const std::string name = std::string("fuzz") + codeEndings.at(take(input) % codeEndings.size());
    Recipe recipe;
    recipe.clean.rules = {};
    recipe.chunk.size = 8 + take(input) % 64;
    const std::string broken = brokenLaw(Pipeline(Source{name, validUtf8(input)}).run(recipe));
    require(broken.empty(), broken);
}

/// Each language gets every sample, since code that does not compile must be cut as well.
Seeds codeSeeds() {
    constexpr std::array samples{
        "@cached\nclass Desk:\n    def lend(self, tool):\n        \"\"\"Lends.\"\"\"\n        return f'{tool}' \\\n  # "
        "done\n",
        "/** Lends. */\nexport function lend(a) {\n  const b = /[}]/.test(`x${a}`);\n  return <p>{b}</p>;\n}\n",
        "#define A(x) \\\n {x}\nnamespace n {\ntemplate <class T> struct S {\n  int f() { return R\"(})\"[0] + '}'; "
        "}\n};\n}\n",
        "#[test]\nfn lend<'a>(s: &'a str) {\n  /* a /* b */ */ let r = r#\"}\"#;\n}\nfunc (d *Desk) Lend() "
        "{\n\t`}`\n}\n",
        R"({"shop": {"tools": [{"name": "saw\u00e9", "fee": 2}, [], "a\"b"]}})"};
    Seeds seeds;
    for (std::size_t choice = 0; choice < codeEndings.size(); ++choice)
        for (const char* sample : samples)
            seeds.push_back(std::string{static_cast<char>(choice), '\x08'} + sample);
    return seeds;
}

void tokenizer(std::string_view input) {
    std::mt19937 random(1);
    const std::string text = randomText(random, 40);
    const auto tokenizer = hf::parseTokenizer(input);
    const std::size_t count = tokenizer->encode(text).size();
    require(tokenizer->index(text, {})->length({0, text.size()}) == count, "the index counts otherwise");
}

Seeds tokenizerSeeds() {
    Seeds seeds;
    for (const Json& file : smallFiles())
        seeds.push_back(file.dump());
    return seeds;
}

void weights(std::string_view input) {
    const encoder::Safetensors file(input);
    for (const auto& [name, tensor] : file.all())
        if (tensor.type != encoder::Tensor::Type::Other)
            tensor.floats();
}

Seeds weightSeeds() {
    const std::string header = R"({"a":{"dtype":"F32","shape":[1,2],"data_offsets":[0,8]},)"
                               R"("b":{"dtype":"F16","shape":[2],"data_offsets":[8,12]}})";
    return {static_cast<char>(header.size()) + std::string(7, '\0') + header + std::string(12, '\1')};
}

/// What was read must be written so that it reads again, and is then written the same.
template <class Read, class Write>
void roundTrip(std::string_view input, const Read& read, const Write& write) {
    const std::string written = write(read(input));
    try {
        require(write(read(written)) == written, "saving changes it");
    } catch (const Error& error) {
        require(false, error.what());
    }
}

void recipe(std::string_view input) {
    roundTrip(input, recipeFromJson, recipeToJson);
}

void project(std::string_view input) {
    roundTrip(
        input, [](std::string_view json) { return projectFromJson(json, "/depot").project; },
        [](const Project& project) { return projectToJson(project, "/depot"); });
}

void questions(std::string_view input) {
    roundTrip(input, parseQuestions, [](const std::vector<Question>& questions) {
        std::string lines;
        for (const Question& question : questions)
            lines += questionToJson(question) + '\n';
        return lines;
    });
}

constexpr auto targets = std::to_array<FuzzTarget>({
    {"office", office, officeSeeds},
    {"markup", markup, textSeeds<1>},
    {"data", data, dataSeeds},
    {"weights", weights, weightSeeds},
    {"cleaning", cleaning, textSeeds<3>},
    {"chunking", chunking, textSeeds<4>},
    {"code", code, codeSeeds},
    {"tokenizer", tokenizer, tokenizerSeeds},
    {"recipe", recipe, [] { return Seeds{readFile(dataFile("recipe-format-1.json"))}; }},
    {"project", project, [] { return Seeds{readFile(dataFile("project/format1.chunkscope"))}; }},
    {"questions", questions, [] { return Seeds{readFile(dataFile("tuning/questions.jsonl"))}; }},
});

} // namespace

std::span<const FuzzTarget> fuzzTargets() {
    return targets;
}

} // namespace chunkscope::test
