#pragma once

#include "core/recipe/rules.h"
#include "core/recipe/strategy_list.h"

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

// The options of each stage. options.h describes them one by one; a stage's cached result is keyed by its own struct.
namespace chunkscope {

enum class Ocr { Auto, Off, Always };

struct ReadOptions {
    std::string format;   ///< empty: by content and ending
    std::string encoding; ///< empty: as the file declares, else UTF-8
    std::string password;
    Ocr ocr = Ocr::Auto;
    std::string ocrLanguage = "eng";
    bool cache = true; ///< keep slow extractions on disk
    std::size_t maxFileMib = 512;
    std::size_t maxUnpackedMib = 1024;
    std::size_t maxNesting = 512;
    std::size_t maxPages = 20'000;
    std::size_t maxPixels = 100'000'000;

    friend bool operator==(const ReadOptions&, const ReadOptions&) = default;
};

/// One of the user's own rules: a PCRE2 pattern, and a replacement in which $1 is the first group.
struct Replacement {
    std::string find;
    std::string replace;

    friend bool operator==(const Replacement&, const Replacement&) = default;
};

struct CleanOptions {
    RuleSet rules = RuleSet::standard();
    std::string language; ///< BCP 47; empty: detected
    std::vector<Replacement> replacements;
    std::vector<std::string> piiKinds{"email", "phone", "card", "iban", "ip", "ssn", "person"};
    std::string piiRegion = "US";
    std::vector<std::string> maskNames;
    std::vector<std::string> keepNames;
    /// A model that finds people's names for `pii`, named like an embedding model. Empty: the rules alone.
    std::string nameModel;

    friend bool operator==(const CleanOptions&, const CleanOptions&) = default;
};

enum class Unit { Tokens, Words, Chars, Sentences };
enum class ContextMode { Auto, None };
enum class KeepSeparator { Start, End };

/// A count, or a share of the size.
struct Amount {
    std::size_t value = 0;
    bool percent = false;

    constexpr std::size_t of(std::size_t size) const { return percent ? size * value / 100 : value; }

    friend bool operator==(const Amount&, const Amount&) = default;
};

struct ChunkOptions {
    Strategy strategy = Strategy::Structure;
    Unit unit = Unit::Tokens;
    std::size_t size = 512;
    Amount overlap{10, true};
    Amount minSize{10, true};
    ContextMode context = ContextMode::Auto;
    std::vector<std::string> separators{"\n\n", "\n", " ", ""};
    KeepSeparator keepSeparator = KeepSeparator::Start;
    std::size_t maxChunks = 5'000'000;
    /// The text is first cut into parents of this size, and each parent into chunks. 0: no parents.
    std::size_t parentSize = 0;

    friend bool operator==(const ChunkOptions&, const ChunkOptions&) = default;
};

/// The embedding model's side. A preset only fills in the other fields, so a saved recipe needs no preset to run.
struct EmbedderOptions {
    std::string preset;
    std::string tokenizer = "cl100k_base";
    std::size_t inputLimit = 0; ///< in tokens, with the special ones; 0: none
    double price = 0;           ///< per million tokens
    /// A model that runs in this process: a preset's name, `hf:OWNER/MODEL` or a folder. Empty: none.
    std::string model;
    /// Put before each question and each chunk that is embedded. The second counts against a chunk's size.
    std::string queryPrefix;
    std::string passagePrefix;

    friend bool operator==(const EmbedderOptions&, const EmbedderOptions&) = default;
};

/// The chat model's side.
struct BudgetOptions {
    std::string preset;
    std::string tokenizer; ///< empty: counted with the chunks' tokenizer
    std::size_t window = 8192;
    std::size_t systemTokens = 200;
    std::string systemPrompt; ///< if there is one, its count replaces systemTokens
    std::size_t outputTokens = 1000;
    std::size_t topK = 5;

    friend bool operator==(const BudgetOptions&, const BudgetOptions&) = default;
};

enum class Dedupe { Off, Exact, Near };

struct DedupeOptions {
    Dedupe mode = Dedupe::Off;
    double threshold = 0.85;

    friend bool operator==(const DedupeOptions&, const DedupeOptions&) = default;
};

enum class Retriever { Lexical, Dense, Hybrid };

/// Nothing is ever sent to `endpoint` because a recipe names it: the caller must hand in a client.
struct RetrievalOptions {
    Retriever retriever = Retriever::Lexical;
    std::string endpoint;
    std::string endpointModel;
    /// A cross-encoder, named like an embedding model, and how many of the first hits it reorders. Empty: none.
    std::string reranker;
    std::size_t rerankDepth = 20;
    /// A hit also returns this many chunks on either side.
    std::size_t neighbours = 0;
    /// The Snowball stemmer of the lexical search: "off", "auto" for the text's language, or a name such as "english".
    std::string stemming = "off";

    friend bool operator==(const RetrievalOptions&, const RetrievalOptions&) = default;
};

/// Settings that apply only to some documents; overrides.h applies them.
struct Override {
    /// A shell pattern for a document's id, its name or one of its folders: "*.pdf", "scans/19*", "drafts".
    std::string files;
    std::vector<std::pair<std::string, std::string>> settings;

    friend bool operator==(const Override&, const Override&) = default;
};

struct Recipe {
    ReadOptions read;
    CleanOptions clean;
    ChunkOptions chunk;
    EmbedderOptions embedder;
    BudgetOptions budget;
    DedupeOptions dedupe;
    RetrievalOptions retrieval;
    /// Where several match a document, the later ones win.
    std::vector<Override> overrides;

    friend bool operator==(const Recipe&, const Recipe&) = default;
};

} // namespace chunkscope
