#include "core/corpus/generations/product.h"

#include <nlohmann/json.hpp>

namespace chunkscope::batch {

// The members' names are part of the batch format. Those that an older version did not write stay empty.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ModelHash, name, sha256)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Product::Origin, key, rawSha256, version, recipe, maskingHash,
                                                reviewHash, models)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Product::Place, unmerged, offset, size, checksum, textChecksum)

void to_json(nlohmann::json& json, const ChunkPrint& print) {
    json = {print.hash[0], print.hash[1], print.tokens};
}

void from_json(const nlohmann::json& json, ChunkPrint& print) {
    print = {{json.at(0), json.at(1)}, json.at(2)};
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Product, status, reason, textSha256, warnings, masked, wordLists,
                                                prints, dropped, excluded, problems, sketch, origin, place)

std::string toJson(const Product& product) {
    return nlohmann::json(product).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::optional<Product> productFromJson(std::string_view json) {
    try {
        Product product = nlohmann::json::parse(json).get<Product>();
        // The hash becomes part of a path.
        if (product.textSha256.find_first_not_of("0123456789abcdef") != std::string::npos ||
            !nlohmann::json::parse(product.problems).is_array() || product.status < Status::Ready ||
            product.status > Status::Unsupported)
            return std::nullopt;
        return product;
    } catch (const nlohmann::json::exception&) {
        return std::nullopt;
    }
}

} // namespace chunkscope::batch
