#include "core/read/formats.h"

#include "core/read/markdown.h"
#include "core/read/plain_text.h"
#include "core/text/error.h"
#include "core/text/utf8.h"
#include "core/text/wording.h"

#include <algorithm>

namespace chunkscope {

namespace {

std::vector<Format>& formats() {
    static std::vector<Format> known{
        {"text", "Text", {".txt", ".text", ".log"}, nullptr, readPlainText},
        {"markdown", "Markdown", {".md", ".markdown", ".mdown", ".mdx"}, nullptr, readMarkdown},
    };
    return known;
}

const Format& formatNamed(const std::string& name) {
    std::vector<std::string> names;
    for (const Format& format : formats()) {
        if (format.name == name)
            return format;
        names.emplace_back(format.name);
    }
    throw Error(ErrorCode::Option, "There is no format \"" + name + "\".",
                "For --as, choose from " + joined(names, ", ") + ".");
}

const Format& formatOf(const Source& source) {
    for (const Format& format : formats())
        if (format.recognizes != nullptr && format.recognizes(source.bytes))
            return format;
    const std::string ending = asciiLower(std::filesystem::path(source.name).extension().string());
    for (const Format& format : formats())
        if (std::find(format.endings.begin(), format.endings.end(), ending) != format.endings.end())
            return format;
    return formatNamed("text");
}

} // namespace

const std::vector<Format>& allFormats() {
    return formats();
}

void addFormat(const Format& format) {
    std::erase_if(formats(), [&](const Format& known) { return known.name == format.name; });
    formats().push_back(format);
}

Document readDocument(const Source& source, const ReadOptions& options, const Work& work) {
    try {
        const Format& format = options.format.empty() ? formatOf(source) : formatNamed(options.format);
        Document document = format.read(source, options, work);
        document.format = format.name;
        return document;
    } catch (const Error& error) {
        throw error.in(source.path.empty() ? source.name : source.path.string());
    }
}

} // namespace chunkscope
