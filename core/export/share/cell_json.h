#pragma once

#include "core/export/share/page_text.h"

#include <unordered_map>

namespace chunkscope {

/// Keeps each sentence or context of a page once, however many chunks have it.
class Phrases {
public:
    std::size_t indexOf(std::string_view phrase);
    const std::vector<std::string>& all() const { return all_; }

private:
    std::vector<std::string> all_;
    std::unordered_map<std::string, std::size_t> indexes_;
};

/// One setting of the grid: its chunks with their reasons, its totals and its budget. `chunksOf` in
/// resources/share/grids.js reads it.
nlohmann::json cellJson(const Result& result, const PageText& text, Phrases& phrases);

} // namespace chunkscope
