#pragma once

#include "core/corpus/project/project.h"

// The text of a project file. Paths in it are relative to `base`, the absolute folder that holds the file.
namespace chunkscope {

/// Leaves out passwords and the names to mask, but masks nothing: saveProject does.
std::string projectToJson(const Project& project, const std::filesystem::path& base);

struct ParsedProject {
    Project project;
    /// The recipe had names to mask, which are kept elsewhere.
    bool needsNames = false;
};

/// Throws an Error: Unsupported for a newer format, else Damaged.
ParsedProject projectFromJson(std::string_view json, const std::filesystem::path& base);

/// A JSON object, or nothing, with `mask` applied to each string and number among its values.
std::string maskJson(const std::string& json, const std::function<std::string(std::string_view)>& mask);

} // namespace chunkscope
