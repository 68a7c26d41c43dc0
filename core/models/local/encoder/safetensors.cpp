#include "core/models/local/encoder/safetensors.h"

#include "core/base/wording.h"

#include <nlohmann/json.hpp>

#include <bit>
#include <cstring>

namespace chunkscope::encoder {

namespace {

static_assert(std::endian::native == std::endian::little, "The format's numbers are little-endian.");

/// A header takes about 100 bytes for each tensor, and the largest encoders have 400 tensors.
constexpr std::size_t maxHeaderBytes = std::size_t{4} << 20U;

std::size_t elementBytes(Tensor::Type type) {
    return type == Tensor::Type::Float32 ? sizeof(float) : sizeof(std::uint16_t);
}

std::string shapeText(const std::vector<std::size_t>& shape) {
    std::vector<std::string> sizes;
    sizes.reserve(shape.size());
    for (const std::size_t size : shape)
        sizes.push_back(std::to_string(size));
    return excerpt("[" + joined(sizes, ", ") + "]", 60);
}

Tensor tensorOf(const std::string& name, const nlohmann::json& entry, std::string_view data) {
    const auto count = [&](const nlohmann::json& number) {
        if (!number.is_number_unsigned())
            throw damagedWeights("a size of " + excerpt(name, 80) + " is not a count");
        return number.get<std::size_t>();
    };
    const auto& type = entry.at("dtype").get_ref<const std::string&>();
    Tensor tensor{type == "F32"    ? Tensor::Type::Float32
                  : type == "F16"  ? Tensor::Type::Float16
                  : type == "BF16" ? Tensor::Type::BFloat16
                                   : Tensor::Type::Other};
    // A double cannot overflow to a small number, and is exact up to any file's size.
    auto bytes = static_cast<double>(elementBytes(tensor.type));
    for (const nlohmann::json& size : entry.at("shape"))
        bytes *= static_cast<double>(tensor.shape.emplace_back(count(size)));
    const std::size_t start = count(entry.at("data_offsets").at(0));
    const std::size_t end = count(entry.at("data_offsets").at(1));
    if (start > end || end > data.size())
        throw damagedWeights("the file ends before " + excerpt(name, 80) + " does");
    if (tensor.type != Tensor::Type::Other && bytes != static_cast<double>(end - start))
        throw damagedWeights("the bytes of " + excerpt(name, 80) + " do not match its shape");
    tensor.bytes = data.substr(start, end - start);
    return tensor;
}

float fromFloat16(std::uint16_t bits) {
    // Moved into a float's fields, the number is too small by the difference between the two exponents' biases.
    const bool isFinite = (bits & 0x7C00U) != 0x7C00U;
    const float size = std::bit_cast<float>((bits & 0x7FFFU) << 13U | (isFinite ? 0U : 0x7F800000U)) * 0x1p112F;
    return (bits & 0x8000U) != 0 ? -size : size;
}

} // namespace

void Tensor::read(std::size_t first, std::span<float> values) const {
    const char* next = bytes.data() + first * elementBytes(type);
    if (type == Type::Float32) {
        std::copy_n(next, values.size_bytes(), reinterpret_cast<char*>(values.data()));
        return;
    }
    for (float& value : values) {
        std::uint16_t bits = 0;
        std::memcpy(&bits, next, sizeof bits);
        next += sizeof bits;
        value = type == Type::Float16 ? fromFloat16(bits) : std::bit_cast<float>(std::uint32_t{bits} << 16U);
    }
}

std::vector<float> Tensor::floats() const {
    std::vector<float> values(bytes.size() / elementBytes(type));
    read(0, values);
    return values;
}

Safetensors::Safetensors(std::string_view file) {
    if (file.starts_with("version https://git-lfs"))
        throw Error(ErrorCode::Damaged, "This is a Git LFS pointer, and not the model's weights.",
                    "Run \"git lfs pull\" in the model's folder.");
    std::uint64_t headerBytes = 0;
    if (file.size() < sizeof headerBytes)
        throw damagedWeights("the file is too short");
    std::memcpy(&headerBytes, file.data(), sizeof headerBytes);
    file.remove_prefix(sizeof headerBytes);
    if (headerBytes > std::min(file.size(), maxHeaderBytes))
        throw damagedWeights("the file is cut short, or is not in the safetensors format");
    try {
        const auto header = nlohmann::json::parse(file.substr(0, headerBytes));
        for (const auto& [name, entry] : header.get_ref<const nlohmann::json::object_t&>())
            if (name != "__metadata__")
                tensors_[name] = tensorOf(name, entry, file.substr(headerBytes));
    } catch (const nlohmann::json::exception&) {
        throw damagedWeights("the file's list of tensors cannot be read");
    }
}

const Tensor& Safetensors::get(const std::string& name, const std::vector<std::size_t>& shape) const {
    const auto found = tensors_.find(name);
    if (found == tensors_.end())
        throw damagedWeights(excerpt(name, 80) + " is missing");
    const Tensor& tensor = found->second;
    if (tensor.type == Tensor::Type::Other)
        throw Error(ErrorCode::Unsupported, "The model's weights are not F32, F16 or BF16 numbers.",
                    "Use a copy of the model that is not quantized.");
    if (tensor.shape != shape)
        throw damagedWeights(excerpt(name, 80) + " has the shape " + shapeText(tensor.shape) +
                             ", where config.json gives " + shapeText(shape));
    return tensor;
}

Error damagedWeights(const std::string& fault) {
    return {ErrorCode::Damaged, "The model's weights are damaged: " + printable(fault) + ".",
            "Delete the file, and get the model again."};
}

} // namespace chunkscope::encoder
