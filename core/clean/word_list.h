#pragma once

#include "core/clean/pass.h"

#include <filesystem>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>

struct Hunhandle;

namespace chunkscope::cleaning {

/// A language's Hunspell dictionary. It is read at the first question, once in a process, and serves any thread.
class WordList {
public:
    /// Looks in the folders of DICPATH, then in the system's. Null if the language (BCP 47) has no list.
    static const WordList* find(std::string_view language);

    explicit WordList(std::filesystem::path words) : words_(std::move(words)) {}

    /// As Hunspell judges it: a common word may have any case, and a proper name needs its capital.
    bool has(std::string_view word) const;

    /// Whether the list has the lower-case word as a name, with a capital of its own: "baker" but not "period".
    bool hasProperName(std::string_view word) const;

    /// Of the affix file followed by the words.
    std::string sha256() const;

private:
    std::filesystem::path affixes() const;
    /// Call it with the mutex held.
    Hunhandle* hunspell() const;

    std::filesystem::path words_;
    mutable std::mutex mutex_;
    mutable std::shared_ptr<Hunhandle> hunspell_;
    mutable std::unordered_map<std::string, bool> answers_;
    mutable std::unordered_map<std::string, bool> properNames_;
    mutable std::string sha256_;
};

/// The list for the document's language, or English where that is unknown. Notes its use. Where there is none it
/// gives null, and warns that `consequence` follows.
const WordList* wordListFor(Pass& pass, std::string_view consequence);

} // namespace chunkscope::cleaning
