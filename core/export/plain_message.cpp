#include "core/export/plain_message.h"

#include "core/read/formats.h"
#include "core/recipe/options.h"

#include <algorithm>
#include <optional>

namespace chunkscope {

namespace {

/// The letters, digits and hyphens that the text starts with.
std::string_view leadingName(std::string_view text) {
    return text.substr(0, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-"));
}

/// How the window shows a value of the option. None if the word is no value, as "out" in "Leave --as out".
std::optional<std::string_view> valueLabel(const Option& option, std::string_view word) {
    for (const Choice& choice : option.choices)
        if (choice.name == word)
            return choice.label;
    if (option.name == "as")
        for (const Format& format : allFormats())
            if (format.name == word)
                return format.label;
    if (option.type == Option::Type::Integer && !word.empty() && word.find_first_not_of("0123456789") == word.npos)
        return word;
    return std::nullopt;
}

/// Removes an option and its value from the start of `rest`, and gives their labels. None if it is no recipe option.
std::optional<std::string> takeOption(std::string_view& rest) {
    const std::string_view name = leadingName(rest.substr(2));
    const auto option = std::ranges::find(allOptions(), name, &Option::name);
    if (option == allOptions().end())
        return std::nullopt;
    rest.remove_prefix(2 + name.size());
    std::string label = "“" + std::string(option->label);
    const std::string_view word = rest.starts_with(' ') ? leadingName(rest.substr(1)) : "";
    if (const auto value = valueLabel(*option, word)) {
        label.append(": ").append(*value);
        rest.remove_prefix(1 + word.size());
    }
    return label + "”";
}

/// Removes the first sentence from `rest`, and gives it reworded. Sets `needsCommandLine` if a flag is left in it.
std::string takeSentence(std::string_view& rest, bool& needsCommandLine) {
    std::string sentence;
    while (!rest.empty() && !sentence.ends_with(". ") && !sentence.ends_with('\n')) {
        std::size_t length = 1;
        if (const std::size_t closing = rest[0] == '"' ? rest.find('"', 1) : rest.npos; closing != rest.npos) {
            length = closing + 1;
        } else if (rest.size() > 2 && rest.starts_with("--") && rest[2] >= 'a' && rest[2] <= 'z' &&
                   (sentence.empty() || sentence.back() == ' ' || sentence.back() == '(')) {
            if (const std::optional<std::string> label = takeOption(rest)) {
                sentence += (sentence.ends_with(" with ") ? "the setting " : "") + *label;
                continue;
            }
            needsCommandLine = true;
        }
        sentence += rest.substr(0, length);
        rest.remove_prefix(length);
    }
    return sentence;
}

} // namespace

std::string plainMessage(std::string_view message) {
    std::string plain;
    while (!message.empty()) {
        bool needsCommandLine = false;
        const std::string sentence = takeSentence(message, needsCommandLine);
        // The first sentence says what happened, and may hold a file's name, so it always stays.
        if (!needsCommandLine || plain.empty())
            plain += sentence;
        else if (message.empty())
            plain.pop_back();
    }
    return plain;
}

} // namespace chunkscope
