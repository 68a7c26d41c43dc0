#pragma once

#include "core/base/utf8.h"

#include <nlohmann/json.hpp>

// A tiny tokenizer.json of each family. A token's id is its place in the list that it is given in.
namespace chunkscope::test {

using Json = nlohmann::json;

inline Json numbered(const std::vector<std::string>& tokens) {
    Json vocabulary = Json::object();
    for (std::size_t id = 0; id < tokens.size(); ++id)
        vocabulary[tokens[id]] = id;
    return vocabulary;
}

/// As BERT's.
inline Json wordPieceFile() {
    Json file = Json::parse(R"({
        "truncation": {"max_length": 4, "strategy": "LongestFirst", "stride": 0},
        "normalizer": {"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true, "lowercase": true,
                       "strip_accents": null},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "added_tokens": [{"id": 1, "content": "[CLS]", "special": true, "single_word": false, "lstrip": false,
                          "rstrip": false, "normalized": false}],
        "model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
                  "max_input_chars_per_word": 20}})");
    file["model"]["vocab"] =
        numbered({"[UNK]", "[CLS]", "[SEP]", "the", "lamp", "##s", "cafe", ".", "水", "a", "##a", "[", "]", "x"});
    return file;
}

/// As GPT-2's. A byte's id is its value.
inline Json byteLevelFile() {
    std::vector<std::string> tokens(256);
    for (char32_t byte = 0, next = 256; byte < 256; ++byte)
        appendUtf8(tokens[byte], (byte > 32 && byte < 127) || (byte > 160 && byte != 173) ? byte : next++);
    tokens.insert(tokens.end(), {"he", "the", "Ġthe", "aa", "aaaa", "ĠĠ", "20", "ĊĊ"});
    Json file = Json::parse(R"({
        "pre_tokenizer": {"type": "ByteLevel", "add_prefix_space": false, "trim_offsets": true},
        "model": {"type": "BPE", "merges": ["h e", "t he", "Ġ the", "a a", "aa aa", "Ġ Ġ", "2 0", "Ċ Ċ"]}})");
    file["model"]["vocab"] = numbered(tokens);
    return file;
}

/// As Llama 2's, which has no pre-tokenizer.
inline Json unsplitFile() {
    Json file = Json::parse(R"({
        "normalizer": {"type": "Sequence", "normalizers": [{"type": "Prepend", "prepend": "▁"},
                       {"type": "Replace", "pattern": {"String": " "}, "content": "▁"}]},
        "post_processor": {"type": "TemplateProcessing", "pair": [],
                           "single": [{"SpecialToken": {"id": "<s>", "type_id": 0}},
                                      {"Sequence": {"id": "A", "type_id": 0}}],
                           "special_tokens": {"<s>": {"id": "<s>", "ids": [1], "tokens": ["<s>"]}}},
        "model": {"type": "BPE", "unk_token": "<unk>", "fuse_unk": true, "byte_fallback": true,
                  "merges": [["h", "e"], ["▁", "t"], ["▁t", "he"], ["▁", "▁"]]}})");
    file["model"]["vocab"] =
        numbered({"<unk>", "<s>", "▁", "t", "h", "e", "he", "▁t", "▁the", "▁▁", "<0xC3>", "<0xA9>", "a"});
    return file;
}

/// As T5's.
inline Json unigramFile() {
    return Json::parse(R"({
        "normalizer": {"type": "NFKC"},
        "pre_tokenizer": {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always"},
        "model": {"type": "Unigram", "unk_id": 0, "vocab": [["<unk>", 0], ["▁", -2], ["▁the", -3], ["▁la", -4],
                  ["mp", -4], ["▁lam", -3], ["p", -9], ["fi", -5], ["a", -5], ["aa", -6.5], [".", -3]]}})");
}

/// As T5's when tokenizers 1.0 has saved it.
inline Json secondVersionFile() {
    Json file = unigramFile();
    file.update(Json::parse(R"({"version": "2.0",
        "piece_normalizer": {"type": "Metaspace", "replacement": "▁", "prepend": "always",
                             "whitespace_match": "any_unicode"},
        "pre_tokenizer": {"type": "Split", "pattern": {"String": "▁"}, "behavior": "MergedWithNext", "invert": false},
        "post_processor": {"type": "TemplateProcessing", "single": [{"seq": "A"}, {"ids": [0]}], "pair": []}})"));
    return file;
}

/// As RoBERTa's with a prefix space, when tokenizers 1.0 has saved it.
inline Json secondVersionByteLevelFile() {
    Json file = byteLevelFile();
    file.update(Json::parse(R"({"version": "2.0", "piece_normalizer": {"type": "PrefixSpace"}, "pre_tokenizer":
        {"type": "Split", "pattern": {"Regex": {"pattern": " ?[^ ]+| ", "syntax": "fancy_regex"}}}})"));
    file["model"]["byte_level"] = true;
    return file;
}

inline std::vector<Json> smallFiles() {
    Json llama3 = byteLevelFile();
    llama3["normalizer"] = {{"type", "NFC"}};
    llama3["pre_tokenizer"] = Json::parse(R"json({"type": "Sequence", "pretokenizers": [
        {"type": "Split", "behavior": "Isolated", "invert": false, "pattern": {"Regex": " ?\\p{L}+|\\p{N}{1,3}|\\s+"}},
        {"type": "ByteLevel", "add_prefix_space": false, "trim_offsets": true, "use_regex": false}]})json");
    return {wordPieceFile(),
            byteLevelFile(),
            unsplitFile(),
            unigramFile(),
            llama3,
            secondVersionFile(),
            secondVersionByteLevelFile()};
}

} // namespace chunkscope::test
