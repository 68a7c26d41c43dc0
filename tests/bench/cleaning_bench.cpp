// cleaning_bench clean FILE RULES: the CPU seconds that the rules take on a file that is already read.
// cleaning_bench twins FILE: those that finding duplicates takes among the file's lines.
#include "core/analyze/duplicates.h"
#include "core/clean/clean.h"
#include "core/read/formats.h"

#include <fmt/core.h>

#include <ctime>

using namespace chunkscope;

namespace {

/// The least of three runs, so that loading word lists and patterns does not count.
void report(const std::function<std::size_t()>& run) {
    double least = 1e9;
    std::size_t found = 0;
    for (int round = 0; round < 3; ++round) {
        const std::clock_t start = std::clock();
        found = run();
        least = std::min(least, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    fmt::print("{{\"seconds\": {}, \"found\": {}}}\n", least, found);
}

std::size_t countTwins(std::string_view text) {
    DuplicateFinder finder(DedupeOptions().threshold);
    std::size_t twins = 0;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find('\n', start), text.size());
        twins += finder.add(Span{start, end}.of(text)) ? 1 : 0;
    }
    return twins;
}

} // namespace

int main(int count, char** values) {
    const std::vector<std::string> arguments(values + 1, values + count);
    const Source source = loadSource(arguments.at(1));
    if (arguments[0] == "twins") {
        report([&] { return countTwins(source.bytes); });
        return 0;
    }
    const Document document = readDocument(source, {});
    report([&] { return cleanDocument(document, {RuleSet::parse(arguments.at(2))}).edits.size(); });
}
