#pragma once

#include <nlohmann/json_fwd.hpp>

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

// Reading the JSON Lines files that users bring: questions, and other tools' chunks. Private to the library.
namespace chunkscope {

using JsonObject = nlohmann::ordered_json;

/// Throws an Error (Damaged) for anything but one JSON object.
JsonObject parseJsonObject(std::string_view json);

/// Calls `visit` with the object of each line that is not blank, and the line's number from 1. An Error, from parsing
/// or from `visit`, gets that number put before its cause.
void forEachJsonLine(std::string_view text, const std::function<void(JsonObject, std::size_t line)>& visit);

/// The file as text, with Errors that name it.
std::string readJsonLinesFile(const std::filesystem::path& file);

} // namespace chunkscope
