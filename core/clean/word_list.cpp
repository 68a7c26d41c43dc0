#include "core/clean/word_list.h"

#include "core/base/sha256.h"
#include "core/base/utf8.h"
#include "core/clean/clean.h"
#include "core/platform/files.h"
#include "core/platform/system.h"
#include "core/text/language.h"

#include <algorithm>
#include <array>

#include <hunspell.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/uloc.h>

namespace chunkscope {

namespace cleaning {

namespace {

namespace fs = std::filesystem;

/// No list has longer words, and Hunspell is slow to say so.
constexpr std::size_t longestWord = 100;
constexpr std::size_t mostAnswersKept = 200'000;

/// The language with its region, or its likeliest one, as lists are named: "en_US" for "en".
std::string listName(std::string_view language) {
    std::array<char, ULOC_FULLNAME_CAPACITY> full{};
    std::array<char, ULOC_LANG_CAPACITY> code{};
    std::array<char, ULOC_COUNTRY_CAPACITY> region{};
    UErrorCode status = U_ZERO_ERROR;
    uloc_addLikelySubtags(std::string(language).c_str(), full.data(), full.size() - 1, &status);
    uloc_getLanguage(full.data(), code.data(), code.size() - 1, &status);
    uloc_getCountry(full.data(), region.data(), region.size() - 1, &status);
    const std::string name = code.data();
    return (name == "no" ? "nb" : name) + '_' + region.data();
}

/// The list of that name, or else the first of another region.
fs::path locate(const std::string& name) {
    const std::string language = name.substr(0, name.find('_'));
    for (const fs::path& folder : dictionaryFolders()) {
        std::vector<fs::path> files;
        std::error_code ignored;
        for (const auto& entry : fs::directory_iterator(folder, ignored)) {
            const std::string stem = entry.path().stem().string();
            if (entry.path().extension() == ".dic" && stem.substr(0, stem.find_first_of("_-")) == language &&
                fs::exists(fs::path(entry.path()).replace_extension(".aff"), ignored))
                files.push_back(entry.path());
        }
        if (std::count(files.begin(), files.end(), folder / (name + ".dic")) > 0)
            return folder / (name + ".dic");
        if (!files.empty())
            return *std::min_element(files.begin(), files.end());
    }
    return {};
}

/// Empty if ICU does not know the encoding.
std::string encoded(std::string_view word, const char* encoding) {
    std::array<char, 4 * longestWord> bytes{};
    UErrorCode status = U_ZERO_ERROR;
    const int size = ucnv_convert(encoding, "UTF-8", bytes.data(), bytes.size(), word.data(),
                                  static_cast<int>(word.size()), &status);
    return U_SUCCESS(status) != 0 ? std::string(bytes.data(), static_cast<std::size_t>(size)) : "";
}

/// Asks only for a word whose answer is not kept yet.
template <class Ask>
bool answerFor(std::string_view word, std::unordered_map<std::string, bool>& answers, const Ask& ask) {
    if (word.size() > longestWord)
        return false;
    if (answers.size() >= mostAnswersKept)
        answers.clear();
    const auto [answer, isNew] = answers.try_emplace(std::string(word), false);
    if (isNew)
        answer->second = ask();
    return answer->second;
}

/// Hunspell's lists share tables, which it sets up without a lock.
std::mutex& loadingMutex() {
    static std::mutex mutex;
    return mutex;
}

} // namespace

const WordList* WordList::find(std::string_view language) {
    static std::mutex mutex;
    static std::map<std::string, std::unique_ptr<WordList>> lists;
    const std::string name = listName(language);
    const std::scoped_lock lock(mutex);
    // A missing list is looked for again, so that installing one needs no restart.
    std::unique_ptr<WordList>& list = lists[name];
    if (!list)
        if (const fs::path file = locate(name); !file.empty())
            list = std::make_unique<WordList>(file);
    return list.get();
}

fs::path WordList::affixes() const {
    return fs::path(words_).replace_extension(".aff");
}

Hunhandle* WordList::hunspell() const {
    if (!hunspell_) {
        const std::scoped_lock loading(loadingMutex());
        hunspell_.reset(Hunspell_create(affixes().c_str(), words_.c_str()), Hunspell_destroy);
    }
    return hunspell_.get();
}

bool WordList::has(std::string_view word) const {
    const std::scoped_lock lock(mutex_);
    return answerFor(word, answers_, [&] {
        const std::string bytes = encoded(word, Hunspell_get_dic_encoding(hunspell()));
        return !bytes.empty() && Hunspell_spell(hunspell(), bytes.c_str()) != 0;
    });
}

bool WordList::hasProperName(std::string_view word) const {
    const std::scoped_lock lock(mutex_);
    return !word.empty() && answerFor(word, properNames_, [&] {
        const Decoded first = decodeAt(word, 0);
        std::string name;
        appendUtf8(name, static_cast<char32_t>(u_toupper(static_cast<UChar32>(first.point))));
        name = encoded(name.append(word.substr(first.size)), Hunspell_get_dic_encoding(hunspell()));
        // The stems are the list's entries that explain the word, each in its own case.
        char** stems = nullptr;
        const int count = Hunspell_stem(hunspell(), &stems, name.c_str());
        const bool isEntry = std::find(stems, stems + count, name) != stems + count;
        Hunspell_free_list(hunspell(), &stems, count);
        return isEntry;
    });
}

std::string WordList::sha256() const {
    const std::scoped_lock lock(mutex_);
    if (sha256_.empty())
        sha256_ = chunkscope::sha256(readFile(affixes()) + readFile(words_));
    return sha256_;
}

const WordList* wordListFor(Pass& pass, std::string_view consequence) {
    Notes& notes = pass.notes;
    if (notes.language.empty())
        notes.language = detectLanguage(pass.text);
    const std::string language = notes.language == "und" ? "en" : notes.language;
    const WordList* list = WordList::find(language);
    notes.wordLists[language] = list != nullptr ? list->sha256() : "";
    if (list == nullptr) {
        const std::string warning = "No Hunspell word list for " + languageName(language) + " is installed, so " +
                                    std::string(consequence) + ". Install one, or name its folder in DICPATH.";
        if (std::count(notes.warnings.begin(), notes.warnings.end(), warning) == 0)
            notes.warnings.push_back(warning);
    }
    return list;
}

} // namespace cleaning

std::string wordListSha256(std::string_view language) {
    const auto* list = cleaning::WordList::find(language == "und" ? "en" : language);
    return list != nullptr ? list->sha256() : "";
}

} // namespace chunkscope
