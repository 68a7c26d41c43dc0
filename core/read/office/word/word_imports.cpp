#include "core/read/office/word/word_imports.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/read/formats.h"

namespace chunkscope::office {

namespace {

/// An import that is itself a container may unpack to so many times its size, which is charged in advance.
constexpr std::size_t importGrowth = 100;
/// An import may nest this share as deeply as its host, so that imports of imports soon end.
constexpr std::size_t nestingShare = 4;

} // namespace

Piece readImport(Xml chunk, const Part& part, Package& package) {
    const std::string name = part.targetWithId(chunk.reference());
    const Source source{validUtf8(name.substr(name.rfind('/') + 1)), package.bytesOf(name), {}};

    ReadOptions options = package.options();
    options.format.clear();
    options.encoding.clear();
    options.maxNesting /= nestingShare;
    if (source.name.ends_with(".html") || source.name.ends_with(".htm")) {
        options.format = "html";
    } else {
        options.maxUnpackedMib = (source.bytes.size() * importGrowth >> 20U) + 1;
        package.charge(options.maxUnpackedMib << 20U);
    }
    try {
        if (!source.bytes.empty() && options.maxNesting > 0) {
            auto document = std::make_shared<const Document>(readDocument(source, options, {package.work().stop}));
            if (!document->warnings.empty())
                package.omit(Omission::ImportedFile);
            return {.text = document->text, .imported = std::move(document)};
        }
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): the warning below says what was lost
    }
    package.omit(Omission::ImportedFile);
    return {};
}

} // namespace chunkscope::office
