// Chunks a file with a reader, a tokenizer and an embedder of its own. The last two are toys that show the interfaces.
#include <chunkscope/extensions.h>

#include <algorithm>
#include <iostream>
#include <sstream>

// Each line of a .faq file is "question|answer". Questions become headings, so that each stays with its answer.
chunkscope::ExtractedText readFaq(std::string_view bytes, const chunkscope::Work& work) {
    chunkscope::ExtractedText text;
    std::istringstream lines{std::string(bytes)};
    for (std::string line; std::getline(lines, line);) {
        work.throwIfStopped();
        const std::size_t bar = line.find('|');
        if (bar == std::string::npos)
            throw chunkscope::Error(chunkscope::ErrorCode::Damaged, "A line has no answer.", "Add one after a |.");
        text.markdown += "# " + line.substr(0, bar) + "\n\n" + line.substr(bar + 1) + "\n\n";
    }
    return text;
}

// A token is a run of characters between spaces and newlines.
std::vector<std::size_t> wordStarts(std::string_view text) {
    std::vector<std::size_t> starts;
    for (std::size_t at = text.find_first_not_of(" \n"); at != text.npos;
         at = text.find_first_not_of(" \n", text.find_first_of(" \n", at)))
        starts.push_back(at);
    return starts;
}

// A text's vector counts its small vowels.
std::vector<std::vector<float>> countVowels(const std::vector<std::string>& texts, const chunkscope::Work&) {
    std::vector<std::vector<float>> vectors;
    for (const std::string& text : texts) {
        std::vector<float>& vector = vectors.emplace_back();
        for (const char vowel : std::string_view("aeiou"))
            vector.push_back(static_cast<float>(std::ranges::count(text, vowel)));
    }
    return vectors;
}

int main(int, char** argv) try {
    chunkscope::addReader({.name = "faq", .endings = {".faq"}, .read = readFaq});
    chunkscope::addTokenizer({.name = "words-v1", .tokenStarts = wordStarts, .specialTokens = 2});
    chunkscope::addEmbedder({.name = "vowels", .embed = countVowels, .tokenizer = "words-v1"});

    const chunkscope::Chunker chunker({{"embedding-model", "vowels"}, {"size", "32"}});
    for (const chunkscope::Record& record : chunker.chunkFile(argv[1], {.vectors = true}).records) {
        std::cout << record.section.back() << ": " << record.tokenCount << " tokens, vector";
        for (const float number : record.embedding)
            std::cout << ' ' << number;
        std::cout << '\n';
    }
} catch (const chunkscope::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
