#include "core/base/utf8.h"
#include "core/corpus/extensions/registration.h"
#include "core/read/added_readers.h"
#include "core/read/markup/markdown.h"

#include <algorithm>

namespace chunkscope {

namespace {

void checkExtracted(const ExtractedText& text, const std::string& reader) {
    if (text.markdown.find('\0') != std::string::npos || validUtf8(text.markdown) != text.markdown)
        throw Error(ErrorCode::Encoding, "The reader \"" + reader + "\" gave text that is not UTF-8, or has a NUL.",
                    "Decode the file in the reader.");
    const std::vector<std::size_t>& starts = text.pageStarts;
    if (!starts.empty() && (starts[0] != 0 || !std::ranges::is_sorted(starts) || starts.back() > text.markdown.size()))
        throw Error(ErrorCode::Damaged, "The reader \"" + reader + "\" gave wrong page starts.",
                    "Give byte offsets of its text, in order, the first being 0.");
}

Document documentOf(const ExtractedText& text, ReadOptions options, const Work& work) {
    options.encoding = "utf-8";
    Document document = readMarkdown({"text.md", text.markdown}, options, work);
    const std::size_t byteOrderMark = text.markdown.size() - document.text.size();
    for (const std::size_t start : text.pageStarts)
        document.pageStarts.push_back(codePointStart(document.text, start - std::min(start, byteOrderMark)));
    if (!text.title.empty())
        document.title = validUtf8(text.title);
    for (const std::string& warning : text.warnings)
        document.warnings.push_back(validUtf8(warning));
    return document;
}

} // namespace

void addReader(CustomReader reader) {
    requireNameAndFunction("reader", reader.name, reader.read != nullptr);
    for (std::string& ending : reader.endings) {
        if (ending.size() < 2 || !ending.starts_with('.'))
            throw Error(ErrorCode::Option, "\"" + ending + "\" is not a file's ending.", "Write it like \".faq\".");
        ending = asciiLower(ending);
    }
    const auto read = [reader](const Source& source, const ReadOptions& options, const Work& work) {
        const ExtractedText text = reader.read(source.bytes, work);
        checkExtracted(text, reader.name);
        return documentOf(text, options, work);
    };
    if (!registerReader({reader.name, reader.endings, read}))
        throw nameTaken("reader", reader.name);
}

} // namespace chunkscope
