#include "core/read/code/notebook.h"

#include "core/base/error.h"
#include "core/base/wording.h"
#include "core/read/code/json.h"
#include "core/read/code/source_code.h"
#include "core/read/decode.h"
#include "core/read/document_builder.h"
#include "core/text/scanning.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace chunkscope {

namespace {

using NotebookJson = nlohmann::json;

/// Null where there is none.
const NotebookJson& member(const NotebookJson& object, const char* key) {
    static const NotebookJson none;
    const auto found = object.find(key);
    return found == object.end() ? none : *found;
}

/// A notebook stores a text as one string or as a list of its lines.
std::string textOf(const NotebookJson& value) {
    std::string text;
    for (const NotebookJson& line : value) // a string is a range of itself
        text += line.is_string() ? line.get_ref<const std::string&>() : "";
    std::erase(text, '\0');
    return text;
}

/// Python writes NaN and Infinity, which JSON lacks. Zeros take their place.
void replaceNonNumbers(std::string& json) {
    bool isInString = false;
    for (std::size_t at = 0; at < json.size(); ++at) {
        if (json[at] == '\\')
            ++at;
        else if (json[at] == '"')
            isInString = !isInString;
        else if (!isInString && (json[at] == 'N' || json[at] == 'I'))
            for (const std::string_view word : {"NaN", "Infinity"})
                if (json.compare(at, word.size(), word) == 0)
                    json.replace(at, word.size(), word.size(), ' ')[at] = '0';
    }
}

/// What a terminal shows in the end: no colour codes, and only the last state of a line that was drawn again.
std::string asTerminalShows(std::string_view output) {
    std::string shown;
    std::size_t lineStart = 0;
    for (std::size_t at = 0; at < output.size(); ++at) {
        if (output.substr(at).starts_with("\x1B[")) {
            at = skipWhile(output, at + 2, [](char32_t c) { return c >= ' ' && c <= '?'; });
            at -= isAsciiLetter(pointAt(output, at)) ? 0 : 1;
        } else if (output[at] == '\r') {
            if (!isOneOf(pointAt(output, at + 1), U"\r\n") && at + 1 < output.size())
                shown.resize(lineStart);
        } else if (output[at] == '\b') {
            shown.resize(shown.size() > lineStart ? codePointStart(shown, shown.size() - 1) : lineStart);
        } else {
            shown += output[at];
            lineStart = output[at] == '\n' ? shown.size() : lineStart;
        }
    }
    return shown;
}

/// The first of the names that a fence can hold.
std::string fenceName(std::initializer_list<std::string> names) {
    constexpr std::size_t longestName = 32;
    for (const std::string& name : names)
        if (!name.empty() && name.size() <= longestName &&
            std::all_of(name.begin(), name.end(), [](char c) { return isAsciiAlphanumeric(c) || isOneOf(c, U"+#-_"); }))
            return asciiLower(name);
    return {};
}

/// A first line such as `%%sql` gives the cell another language.
std::string languageOfMagic(std::string_view code) {
    const std::string name(code.starts_with("%%") ? Span{2, skipWhile(code, 2, isAsciiLetter)}.of(code) : "");
    return isListed(asciiLower(name), " bash sh sql html javascript js latex markdown perl r ruby cython ") ? name : "";
}

class NotebookWriter {
public:
    NotebookWriter(const NotebookJson& metadata, const ReadOptions& options, const Work& work)
        : options_(options), work_{work.stop},
          language_(fenceName({textOf(member(member(metadata, "language_info"), "name")),
                               textOf(member(member(metadata, "kernelspec"), "language")), "python"})) {
        options_.encoding.clear();
        builder_.document().title = collapsed(textOf(member(metadata, "title")));
    }

    void addCell(const NotebookJson& cell) {
        const std::string type = textOf(member(cell, "cell_type"));
        std::string source = textOf(member(cell, cell.contains("input") ? "input" : "source"));
        if (type == "markdown") {
            addAs("markdown", std::move(source));
        } else if (const NotebookJson& level = member(cell, "level"); type == "heading") {
            builder_.heading(level.is_number_integer() ? level.get<int>() : 1, source);
        } else if (type == "code") {
            const std::string language = fenceName(
                {languageOfMagic(source), textOf(member(member(member(cell, "metadata"), "vscode"), "languageId")),
                 textOf(member(cell, "language")), language_});
            addCode(std::move(source), language);
            addOutputs(member(cell, "outputs"));
        } else {
            addCode(std::move(source), "");
        }
    }

    Document finish() {
        if (pictures_ > 0)
            builder_.document().warnings.push_back("Any text in " + counted(pictures_, "picture") +
                                                   " among the outputs is not read.");
        return builder_.finish();
    }

private:
    void addAs(const char* format, std::string text) {
        options_.format = format;
        const Document part = readDocument({"", std::move(text), {}}, options_, work_);
        if (builder_.document().blocks.empty() && builder_.document().title.empty())
            builder_.document().title = part.title;
        builder_.append(part, 0);
    }

    void addCode(std::string code, std::string_view language) {
        removePictureData(code);
        builder_.code(code, language);
    }

    void addOutputs(const NotebookJson& outputs) {
        // A stream comes in many small parts.
        std::string printed;
        const auto flush = [&] { addCode(asTerminalShows(std::exchange(printed, {})), "output"); };
        for (const NotebookJson& output : outputs) {
            // Format 3 has short names in the output itself.
            const NotebookJson& data = output.contains("data") ? member(output, "data") : output;
            const auto textAs = [&](const char* type, const char* oldName) {
                return textOf(member(data, data.contains(type) ? type : oldName));
            };
            if (output.contains("ename")) {
                printed += '\n' + textOf(member(output, "ename")) + ": " + textOf(member(output, "evalue")) + '\n';
                continue;
            }
            if (member(output, "output_type") == "stream") {
                printed += textOf(member(output, "text"));
                continue;
            }
            flush();
            addResult(data, textAs("text/markdown", "markdown"), textAs("text/html", "html"),
                      textAs("text/plain", "text"));
        }
        flush();
    }

    void addResult(const NotebookJson& data, std::string markdown, const std::string& html, const std::string& plain) {
        constexpr std::array pictureTypes{"image/png", "image/jpeg", "image/gif", "image/svg+xml",
                                          "png",       "jpeg",       "svg"};
        const bool isPicture = std::any_of(pictureTypes.begin(), pictureTypes.end(),
                                           [&](const char* type) { return data.contains(type); });
        // "<Figure size 640x480>" only names an object that is shown in another way.
        const bool namesObject = trimmed(plain).starts_with('<') && trimmed(plain).ends_with('>');
        const bool isShownOtherwise = isPicture || !html.empty() || data.contains("application/javascript");
        pictures_ += isPicture ? 1 : 0;
        if (!markdown.empty())
            addAs("markdown", std::move(markdown));
        else if (html.find("<table") != std::string::npos || (!html.empty() && (namesObject || plain.empty())))
            addAs("html", "<meta charset=utf-8>" + html);
        else if (!(namesObject && isShownOtherwise))
            addCode(asTerminalShows(plain), "output");
    }

    ReadOptions options_;
    Work work_;
    std::string language_;
    DocumentBuilder builder_;
    std::size_t pictures_ = 0;
};

Document readNotebook(const Source& source, const ReadOptions& options, const Work& work) {
    std::string text = withEscapesAsLetters(decodeText(source.bytes, options.encoding));
    if (trimmed(text).empty())
        return {};
    replaceNonNumbers(text);
    work.report("Reading cells", 0);
    const NotebookJson notebook = NotebookJson::parse(text, nullptr, false);
    std::vector<const NotebookJson*> cells;
    const auto addCellsOf = [&](const NotebookJson& owner) {
        for (const NotebookJson& cell : member(owner, "cells"))
            cells.push_back(&cell);
    };
    addCellsOf(notebook);
    for (const NotebookJson& sheet : member(notebook, "worksheets"))
        addCellsOf(sheet);
    if (!member(notebook, "cells").is_array() && !member(notebook, "worksheets").is_array())
        throw Error(ErrorCode::Damaged,
                    notebook.is_discarded()
                        ? "The notebook is not valid JSON: it may be cut short, or hold the marks of a merge conflict."
                        : "The file is JSON, but has no list of cells as a notebook does.",
                    "Save it again from Jupyter, or read it as it is with --as json.");

    NotebookWriter writer(member(notebook, "metadata"), options, work);
    for (std::size_t index = 0; index < cells.size(); ++index) {
        work.report("Reading cells", static_cast<double>(index) / static_cast<double>(cells.size()));
        writer.addCell(*cells[index]);
    }
    return writer.finish();
}

} // namespace

Format notebookFormat() {
    return {"ipynb", "Jupyter notebook", {".ipynb"}, nullptr, readNotebook};
}

} // namespace chunkscope
