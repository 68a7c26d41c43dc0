#include "core/measure/hf/stages.h"

#include "core/measure/hf/refusals.h"
#include "core/measure/hf/steps/characters.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace chunkscope::hf {
namespace {

using Json = nlohmann::json;

constexpr int maxNesting = 16;
/// Real files have fewer than ten steps in a stage, and each step may lengthen the text.
constexpr std::size_t maxSteps = 64;
/// Real tokens have at most a few hundred bytes, and finding one takes time for each of them.
constexpr std::size_t maxTokenBytes = 2048;

/// Null if it is absent.
const Json& field(const Json& object, const char* name) {
    static const Json null;
    const auto found = object.find(name);
    return found == object.end() ? null : *found;
}

const std::string& textOf(const Json& value) {
    return value.get_ref<const std::string&>();
}

const Json::array_t& listOf(const Json& value) {
    return value.get_ref<const Json::array_t&>();
}

std::string text(const Json& object, const char* name, const char* otherwise) {
    const Json& value = field(object, name);
    return value.is_null() ? otherwise : textOf(value);
}

bool flag(const Json& object, const char* name, bool otherwise) {
    const Json& value = field(object, name);
    return value.is_null() ? otherwise : value.get<bool>();
}

char32_t character(const Json& object, const char* name) {
    const std::string& value = textOf(object.at(name));
    if (countCodePoints(value) != 1)
        throw malformed("its " + std::string(name) + " is not one character");
    return decodeAt(value, 0).point;
}

std::uint32_t idOf(const Json& value) {
    if (!value.is_number_unsigned() || value.get<std::uint64_t>() > Vocabulary::maxId)
        throw malformed("an id is not a whole number from 0 to " + grouped(Vocabulary::maxId));
    return value.get<std::uint32_t>();
}

std::string checkedToken(std::string token) {
    if (token.size() > maxTokenBytes)
        throw unsupported("a token past the limit of " + counted(maxTokenBytes, "byte"));
    return token;
}

/// Appends the steps of a stage, with each Sequence opened up.
void collectSteps(const Json& stage, const char* listName, std::vector<const Json*>& steps, int depth = 0) {
    if (depth > maxNesting || steps.size() > maxSteps)
        throw malformed("its " + std::string(listName) + " are too many, or nested too deeply");
    if (stage.is_null())
        return;
    if (textOf(stage.at("type")) != "Sequence")
        return steps.push_back(&stage);
    for (const Json& step : listOf(stage.at(listName)))
        collectSteps(step, listName, steps, depth + 1);
}

std::vector<const Json*> stepsOf(const Json& root, const char* stage, const char* listName) {
    std::vector<const Json*> steps;
    collectSteps(field(root, stage), listName, steps);
    return steps;
}

Pattern patternOf(const Json& step) {
    const Json& pattern = step.at("pattern");
    if (!pattern.contains("Regex"))
        return {textOf(pattern.at("String")), false};
    const Json& regex = pattern.at("Regex");
    if (regex.is_string())
        return {textOf(regex), true};
    const std::string& source = textOf(regex.at("pattern"));
    const std::string syntax = text(regex, "syntax", "fancy_regex");
    // In Oniguruma alone, anchors match at each line.
    bool anchored = source.find('$') != std::string::npos || source.starts_with('^');
    for (std::size_t at = 1; at < source.size(); ++at)
        anchored = anchored || (source[at] == '^' && source[at - 1] != '[');
    if (syntax != "oniguruma" && (syntax != "fancy_regex" || anchored))
        throw unsupported("the " + excerpt(syntax, 40) + " expression " + excerpt(source, 40));
    return {source, true};
}

void addBertNormalizer(const Json& step, Normalizers& all) {
    const bool lowercase = flag(step, "lowercase", true);
    if (flag(step, "clean_text", true))
        all.push_back(mapNormalizer(CharacterMap::BertClean));
    if (flag(step, "handle_chinese_chars", true))
        all.push_back(mapNormalizer(CharacterMap::BertIdeographs));
    if (flag(step, "strip_accents", lowercase)) {
        all.push_back(unicodeNormalizer(false, false));
        all.push_back(mapNormalizer(CharacterMap::BertAccents));
    }
    if (lowercase)
        all.push_back(mapNormalizer(CharacterMap::Lowercase));
}

void addNormalizer(const Json& step, Normalizers& all) {
    const std::string& type = textOf(step.at("type"));
    if (type == "BertNormalizer")
        addBertNormalizer(step, all);
    else if (type == "NFC" || type == "NFD" || type == "NFKC" || type == "NFKD")
        all.push_back(unicodeNormalizer(type.back() == 'C', type[2] == 'K'));
    else if (type == "Lowercase")
        all.push_back(mapNormalizer(CharacterMap::Lowercase));
    else if (type == "StripAccents")
        all.push_back(mapNormalizer(CharacterMap::StripMarks));
    else if (type == "Nmt")
        all.push_back(mapNormalizer(CharacterMap::Nmt));
    else if (type == "Strip")
        all.push_back(stripNormalizer(flag(step, "strip_left", true), flag(step, "strip_right", true)));
    else if (type == "Prepend")
        all.push_back(prependNormalizer(textOf(step.at("prepend"))));
    else if (type == "Replace")
        all.push_back(replaceNormalizer(patternOf(step), textOf(step.at("content"))));
    else if (type != "Precompiled")
        throw unsupported("the normalizer " + excerpt(type, 40));
    else if (const std::string table = text(step, "precompiled_charsmap", ""); !table.empty())
        all.push_back(precompiledNormalizer(table));
}

Delimiter delimiterOf(const Json& step) {
    const std::string name = text(step, "behavior", "Isolated");
    for (const auto& [known, delimiter] : {std::pair{"Removed", Delimiter::Removed},
                                           {"Isolated", Delimiter::Isolated},
                                           {"MergedWithPrevious", Delimiter::MergedWithPrevious},
                                           {"MergedWithNext", Delimiter::MergedWithNext},
                                           {"Contiguous", Delimiter::Contiguous}})
        if (name == known)
            return delimiter;
    throw unsupported("the split behavior " + excerpt(name, 40));
}

Prefix prefixNamed(const std::string& scheme) {
    if (scheme != "always" && scheme != "first" && scheme != "never")
        throw unsupported("the prepend_scheme " + excerpt(scheme, 40));
    return scheme == "always" ? Prefix::Always : scheme == "first" ? Prefix::First : Prefix::Never;
}

/// Where files of version 2 mark spaces. `next` is the pre-tokenizer.
void addPieceNormalizer(const Json& step, const Json& next, PreTokenizers& all) {
    const std::string& type = textOf(step.at("type"));
    if (type == "PrefixSpace")
        return all.push_back(spaceMarker(' ', Prefix::Always));
    if (type != "Metaspace")
        throw unsupported("the piece normalizer " + excerpt(type, 40));
    const Prefix prefix = prefixNamed(text(step, "prepend", "always"));
    if (const std::string match = text(step, "whitespace_match", "only_space"); match != "only_space") {
        // One marker for each run is one before each word, if the words are then split at the markers.
        if (match != "any_unicode" || prefix != Prefix::Always || text(next, "behavior", "") != "MergedWithNext" ||
            flag(next, "invert", false) || field(field(next, "pattern"), "String") != textOf(step.at("replacement")))
            throw unsupported("the whitespace_match " + excerpt(match, 40) + " in this combination");
        all.push_back(characterSplitter(isWhiteSpace, Delimiter::Removed));
    }
    all.push_back(spaceMarker(character(step, "replacement"), prefix));
}

void addMetaspace(const Json& step, PreTokenizers& all) {
    const char32_t marker = character(step, "replacement");
    const std::string scheme = text(step, "prepend_scheme", flag(step, "add_prefix_space", true) ? "always" : "never");
    all.push_back(spaceMarker(marker, prefixNamed(scheme)));
    if (flag(step, "split", true))
        all.push_back(characterSplitter([marker](char32_t c) { return c == marker; }, Delimiter::MergedWithNext));
}

void addPreTokenizer(const Json& step, PreTokenizers& all) {
    const std::string& type = textOf(step.at("type"));
    if (type == "WhitespaceSplit" || type == "Whitespace" || type == "BertPreTokenizer") {
        all.push_back(characterSplitter(isWhiteSpace, Delimiter::Removed));
        if (type == "Whitespace")
            all.push_back(characterSplitter(isWordCharacter, Delimiter::Contiguous));
        if (type == "BertPreTokenizer")
            all.push_back(characterSplitter(isPunctuation, Delimiter::Isolated));
    } else if (type == "Punctuation") {
        all.push_back(characterSplitter(isPunctuation, delimiterOf(step)));
    } else if (type == "Digits") {
        const bool apart = flag(step, "individual_digits", false);
        all.push_back(characterSplitter(isNumber, apart ? Delimiter::Isolated : Delimiter::Contiguous));
    } else if (type == "CharDelimiterSplit") {
        const char32_t delimiter = character(step, "delimiter");
        all.push_back(characterSplitter([delimiter](char32_t c) { return c == delimiter; }, Delimiter::Removed));
    } else if (type == "Split") {
        all.push_back(patternSplitter(patternOf(step), delimiterOf(step), flag(step, "invert", false)));
    } else if (type == "Metaspace") {
        addMetaspace(step, all);
    } else if (type == "ByteLevel") {
        // The model spells the bytes.
        if (flag(step, "add_prefix_space", true))
            all.push_back(spaceMarker(' ', Prefix::Always));
        if (flag(step, "use_regex", true))
            all.push_back(gpt2Splitter());
    } else {
        throw unsupported("the pre-tokenizer " + excerpt(type, 40));
    }
}

Entries entriesOf(const Json& model) {
    Entries entries;
    for (const auto& [token, id] : model.at("vocab").get_ref<const Json::object_t&>())
        entries.push_back({checkedToken(token), idOf(id)});
    return entries;
}

std::unique_ptr<Model> readBpe(const Json& model, bool byteLevel) {
    if (const Json& dropout = field(model, "dropout"); !dropout.is_null() && dropout.get<double>() != 0)
        throw unsupported("BPE dropout");
    BpeOptions options{.prefix = text(model, "continuing_subword_prefix", ""),
                       .suffix = text(model, "end_of_word_suffix", ""),
                       .byteLevel = byteLevel,
                       .fuseUnknown = flag(model, "fuse_unk", false),
                       .byteFallback = flag(model, "byte_fallback", false),
                       .ignoreMerges = flag(model, "ignore_merges", false)};
    if (const Json& unknown = field(model, "unk_token"); !unknown.is_null())
        options.unknown = textOf(unknown);
    for (const Json& merge : listOf(model.at("merges"))) {
        if (merge.is_array()) {
            options.merges.emplace_back(textOf(merge.at(0)), textOf(merge.at(1)));
        } else if (const std::string& both = textOf(merge); !both.starts_with("#version")) {
            const std::size_t space = both.find(' ');
            if (space == std::string::npos)
                throw malformed("the merge " + excerpt(both, 40) + " is not two tokens");
            options.merges.emplace_back(both.substr(0, space), both.substr(space + 1));
        }
    }
    return bpeModel(entriesOf(model), options);
}

/// As `tokenizers` reads it: the digits as a whole number, divided by a power of ten. That can be off in the last bit,
/// which decides between rows of tokens that would otherwise tie.
double scoreOf(const Json& value) {
    constexpr int exactPowersOfTen = 22;
    const auto score = value.get<double>();
    std::array<char, 32> buffer{};
    const auto [end, error] =
        std::to_chars(buffer.data(), buffer.data() + exactPowersOfTen, std::abs(score), std::chars_format::fixed);
    const char* point = std::find(buffer.data(), end, '.');
    if (error != std::errc() || point == end)
        return score;
    std::uint64_t digits = 0;
    double scale = 1;
    for (const char* at = buffer.data(); at != end; ++at) {
        digits = at == point ? digits : digits * 10 + (*at - '0');
        scale *= at > point ? 10 : 1;
    }
    return std::copysign(static_cast<double>(digits) / scale, score);
}

std::unique_ptr<Model> readUnigram(const Json& model) {
    if (field(model, "unk_id").is_null())
        throw unsupported("a Unigram model without an unk_id");
    UnigramOptions options{.unknown = idOf(model.at("unk_id")), .byteFallback = flag(model, "byte_fallback", false)};
    Entries entries;
    for (const Json& entry : listOf(model.at("vocab"))) {
        entries.push_back({checkedToken(textOf(entry.at(0))), idOf(entries.size())});
        options.scores.push_back(scoreOf(entry.at(1)));
    }
    return unigramModel(entries, std::move(options));
}

std::unique_ptr<Model> readModel(const Json& model, bool byteLevel) {
    // Older files leave the type out.
    const std::string type = text(model, "type",
                                  model.contains("merges")                     ? "BPE"
                                  : model.contains("max_input_chars_per_word") ? "WordPiece"
                                  : field(model, "vocab").is_array()           ? "Unigram"
                                                                               : "WordLevel");
    if (type == "BPE")
        return readBpe(model, byteLevel);
    if (type != "Unigram" && type != "WordPiece")
        throw unsupported("the model " + excerpt(type, 40));
    if (byteLevel)
        throw unsupported("ByteLevel with the model " + type);
    if (type == "Unigram")
        return readUnigram(model);
    const Json& longest = model.at("max_input_chars_per_word");
    if (!longest.is_number_unsigned())
        throw malformed("its max_input_chars_per_word is not a whole number from 0");
    return wordPieceModel(entriesOf(model),
                          {text(model, "unk_token", "[UNK]"), text(model, "continuing_subword_prefix", "##"),
                           longest.get<std::size_t>()});
}

/// A template's ids in order, with none in the place of each text.
std::vector<std::optional<std::uint32_t>> slotsOf(const Json& step, const Json& parts) {
    std::vector<std::optional<std::uint32_t>> slots;
    for (const Json& part : listOf(parts)) {
        if (part.contains("Sequence") || part.contains("seq")) {
            slots.emplace_back();
            continue;
        }
        const Json& token =
            part.contains("ids") ? part : step.at("special_tokens").at(textOf(part.at("SpecialToken").at("id")));
        for (const Json& id : listOf(token.at("ids")))
            slots.emplace_back(idOf(id));
    }
    return slots;
}

void readPostProcessor(const Json& step, Stages& stages) {
    const std::string& type = textOf(step.at("type"));
    if (type == "ByteLevel")
        return;
    if (type == "BertProcessing" || type == "RobertaProcessing") {
        stages.specialTokens += 2;
        if (step.contains("cls") && step.contains("sep"))
            stages.frame = {idOf(step.at("cls").at(1)), idOf(step.at("sep").at(1)), type == "BertProcessing" ? 1U : 2U};
        return;
    }
    if (type != "TemplateProcessing")
        throw unsupported("the post-processor " + excerpt(type, 40));
    const auto single = slotsOf(step, step.at("single"));
    if (std::count(single.begin(), single.end(), std::nullopt) != 1)
        throw unsupported("a TemplateProcessing that does not hold its input exactly once");
    stages.specialTokens += single.size() - 1;
    // RoBERTa's pair has two texts and four special tokens.
    if (single.size() == 3 && !single[1])
        stages.frame = {single[0].value_or(0), single[2].value_or(0),
                        field(step, "pair").is_array() && slotsOf(step, step.at("pair")).size() == 6 ? 2U : 1U};
}

void readAddedTokens(const Json& list, Stages& stages) {
    std::vector<AddedToken> raw;
    std::vector<AddedToken> normalized;
    for (const Json& entry : listOf(list)) {
        AddedToken token{textOf(entry.at("content")),       idOf(entry.at("id")),         flag(entry, "special", false),
                         flag(entry, "single_word", false), flag(entry, "lstrip", false), flag(entry, "rstrip", false)};
        const bool isNormalized = flag(entry, "normalized", !token.special);
        if (isNormalized) {
            TracedText content;
            content.assign(token.content, {0, token.content.size()});
            normalize(stages.normalizers, content, {});
            token.content = content.bytes();
        }
        checkedToken(token.content);
        (isNormalized ? normalized : raw).push_back(std::move(token));
    }
    stages.rawTokens = AddedTokens(std::move(raw));
    stages.normalizedTokens = AddedTokens(std::move(normalized));
}

/// It is known for BERT's usual stages, which drop white space and take such a run as one word.
Stages::PlainWords plainWordsOf(const Json& root, const Stages& stages) {
    const Json& normalizer = field(root, "normalizer");
    if (field(normalizer, "type") != "BertNormalizer" ||
        field(field(root, "pre_tokenizer"), "type") != "BertPreTokenizer" ||
        !field(root, "piece_normalizer").is_null() || !stages.rawTokens.empty() || !stages.normalizedTokens.empty())
        return Stages::PlainWords::Unknown;
    return flag(normalizer, "lowercase", true) ? Stages::PlainWords::Lowered : Stages::PlainWords::Kept;
}

Stages stagesOf(const Json& root) {
    if (!field(root, "model").is_object())
        throw malformed("it has no model");
    if (const std::string version = text(root, "version", "1.0"); version != "1.0" && version != "2.0")
        throw unsupported("the file format " + excerpt(version, 40));
    Stages stages;
    for (const Json* step : stepsOf(root, "normalizer", "normalizers"))
        addNormalizer(*step, stages.normalizers);
    if (const Json& step = field(root, "piece_normalizer"); !step.is_null())
        addPieceNormalizer(step, field(root, "pre_tokenizer"), stages.preTokenizers);
    bool byteLevel = false;
    for (const Json* step : stepsOf(root, "pre_tokenizer", "pretokenizers")) {
        if (byteLevel)
            throw unsupported("a pre-tokenizer after ByteLevel");
        addPreTokenizer(*step, stages.preTokenizers);
        byteLevel = textOf(step->at("type")) == "ByteLevel";
    }
    for (const Json* step : stepsOf(root, "post_processor", "processors"))
        readPostProcessor(*step, stages);
    if (const Json& added = field(root, "added_tokens"); !added.is_null())
        readAddedTokens(added, stages);
    stages.plainWords = plainWordsOf(root, stages);
    stages.model = readModel(root.at("model"), byteLevel || flag(root.at("model"), "byte_level", false));
    return stages;
}

} // namespace

Stages readStages(std::string_view file) {
    try {
        return stagesOf(Json::parse(file));
    } catch (const Json::parse_error& error) {
        throw malformed("it stops being JSON at byte " + grouped(error.byte));
    } catch (const Json::exception& error) {
        const std::string message = validUtf8(error.what());
        throw malformed("a field is missing or of the wrong kind (" + excerpt(message.substr(message.find(' ')), 100) +
                        ")");
    }
}

} // namespace chunkscope::hf
