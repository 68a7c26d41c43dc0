// libFuzzer's entry points. The last argument is a folder of inputs, whose name picks the target; it gets the seeds.

#include "core/base/error.h"
#include "core/platform/files.h"
#include "tests/fuzz/targets.h"

#include <cstdint>
#include <cstdio>
#include <cstdlib>

using namespace chunkscope;

namespace {

const test::FuzzTarget* chosen = nullptr;

} // namespace

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer fixes the signature
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    const std::filesystem::path last = (*argv)[*argc - 1];
    const bool isOneInput = std::filesystem::is_regular_file(last);
    for (const test::FuzzTarget& target : test::fuzzTargets())
        if (target.name == (isOneInput ? last.parent_path() : last).filename())
            chosen = &target;
    if (chosen == nullptr) {
        for (const test::FuzzTarget& target : test::fuzzTargets())
            std::puts(std::string(target.name).c_str());
        std::exit(*argc == 1 ? 0 : 2);
    }
    if (!isOneInput) {
        std::filesystem::create_directories(last);
        int number = 0;
        for (const std::string& seed : chosen->seeds())
            writeFile(last / ("seed-" + std::to_string(number++)), seed);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
    chosen->run({reinterpret_cast<const char*>(data), size});
    return 0;
} catch (const Error&) {
    return 0;
}
