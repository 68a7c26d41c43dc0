#include "core/measure/hf/vocab_file.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"

#include <nlohmann/json.hpp>

namespace chunkscope::hf {

namespace {

Error wrongVocabulary(const std::string& fault) {
    return {ErrorCode::Tokenizer, "This is not a valid WordPiece tokenizer: " + printable(fault) + ".",
            "Get its vocab.txt and tokenizer_config.json again from the model's page."};
}

/// A token's id is the number of its line.
nlohmann::json idsOf(std::string_view vocabulary) {
    if (validUtf8(vocabulary) != vocabulary)
        throw wrongVocabulary("vocab.txt is not UTF-8");
    if (vocabulary.starts_with("\xEF\xBB\xBF"))
        vocabulary.remove_prefix(3);
    nlohmann::json ids = nlohmann::json::object();
    for (std::size_t id = 0; !vocabulary.empty(); ++id) {
        std::string_view line = vocabulary.substr(0, vocabulary.find('\n'));
        vocabulary.remove_prefix(std::min(line.size() + 1, vocabulary.size()));
        if (line.ends_with('\r'))
            line.remove_suffix(1);
        if (!line.empty())
            ids[std::string(line)] = id;
    }
    return ids;
}

nlohmann::json describeTokenizer(nlohmann::json ids, const nlohmann::json& settings) {
    // Others, such as BertJapaneseTokenizer, have a vocab.txt too, and find words in other ways.
    std::string kind = settings.value("tokenizer_class", "BertTokenizer");
    kind.erase(std::min(kind.find("Tokenizer"), kind.size()));
    if ((kind != "Bert" && kind != "DistilBert" && kind != "MPNet" && kind != "Electra") ||
        !settings.value("do_basic_tokenize", true))
        throw Error(ErrorCode::Tokenizer,
                    "The model has no tokenizer.json, and its " + printable(excerpt(kind, 40)) +
                        "Tokenizer is not plain WordPiece.",
                    "Choose another tokenizer or an estimate.");
    const auto special = [&](const char* role, const char* usual) {
        const auto found = settings.find(role);
        const std::string token =
            found == settings.end() ? usual : (found->is_object() ? found->at("content") : *found).get<std::string>();
        if (!ids.contains(token))
            throw wrongVocabulary("vocab.txt lacks " + excerpt(token, 40));
        return nlohmann::json::array({token, ids[token]});
    };
    const bool isMpNet = kind == "MPNet";
    const bool lowersCase = settings.value("do_lower_case", true);
    const auto accents = settings.find("strip_accents");
    nlohmann::json file{
        {"normalizer",
         {{"type", "BertNormalizer"},
          {"lowercase", lowersCase},
          {"handle_chinese_chars", settings.value("tokenize_chinese_chars", true)},
          {"strip_accents", accents == settings.end() || accents->is_null() ? lowersCase : accents->get<bool>()}}},
        {"pre_tokenizer", {{"type", "BertPreTokenizer"}}},
        {"post_processor",
         {{"type", isMpNet ? "RobertaProcessing" : "BertProcessing"},
          {"cls", special("cls_token", isMpNet ? "<s>" : "[CLS]")},
          {"sep", special("sep_token", isMpNet ? "</s>" : "[SEP]")}}},
        {"model",
         {{"type", "WordPiece"}, {"unk_token", special("unk_token", "[UNK]")[0]}, {"max_input_chars_per_word", 100}}}};
    file["model"]["vocab"] = std::move(ids);
    return file;
}

} // namespace

std::string tokenizerFileOf(std::string_view vocabulary, std::string_view settings) {
    try {
        return describeTokenizer(idsOf(vocabulary), nlohmann::json::parse(settings.empty() ? "{}" : settings)).dump();
    } catch (const nlohmann::json::exception&) {
        throw wrongVocabulary("tokenizer_config.json is not JSON, or a field is of the wrong kind");
    }
}

} // namespace chunkscope::hf
