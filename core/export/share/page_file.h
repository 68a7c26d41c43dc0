#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace chunkscope {

/// The whole HTML file. `contents` has the texts and a lesson's words, and stays readable so that the sender can search
/// the file for what must not be there. `grids` is compressed.
std::string sharedPageFile(const std::string& title, nlohmann::json contents, const nlohmann::json& grids);

} // namespace chunkscope
