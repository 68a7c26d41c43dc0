#include "core/read/office/word/docx.h"

#include "core/read/office/hand_headings.h"
#include "core/read/office/other_containers.h"
#include "core/read/office/word/word_body.h"

#include <deque>
#include <set>

namespace chunkscope::office {

namespace {

/// The ids of the headers or footers that some page shows. A section keeps those that it does not replace.
std::vector<std::string_view> shownMargins(const std::vector<Xml>& sections, std::string_view reference,
                                           bool evenPagesDiffer) {
    std::vector<std::string_view> ids;
    std::set<std::string_view> seen{""};
    std::map<std::string_view, std::string_view> idOfType;
    for (const Xml section : sections) {
        for (const Xml child : section)
            if (child.is(reference))
                idOfType[child.attribute("type").empty() ? "default" : child.attribute("type")] = child.reference();
        for (const std::string_view id : {section["titlePg"].isOn() ? idOfType["first"] : "", idOfType["default"],
                                          evenPagesDiffer ? idOfType["even"] : ""})
            if (seen.insert(id).second)
                ids.push_back(id);
    }
    return ids;
}

/// Also takes legacy and encrypted files, whatever they are called, in order to say what they are.
bool isWord(std::string_view bytes) {
    return refusalOfOtherContainer(bytes) || Package::kindOf(bytes) == PackageKind::Word;
}

Document readDocx(const Source& source, const ReadOptions& options, const Work& work) {
    constexpr std::string_view activity = "Reading the document";
    work.report(activity, 0);
    Package package(source.bytes, PackageKind::Word, options, work);
    const Part document = package.mainPart();
    if (!document.root().is("document"))
        throw damaged("Its main part is not a document.");

    WordBody body(package, document);
    Pieces content =
        body.read(document.root()["body"], document, [&](double done) { work.report(activity, 0.4 + done / 2); });
    findHandMadeHeadings(content);
    const std::vector<Xml> sections = body.sections();
    DocumentBuilder builder;
    builder.document().title = body.title().empty() ? package.declaredTitle() : body.title();
    work.report(activity, 0.9);

    const bool evenPagesDiffer = package.load(document.target("settings")).root()["evenAndOddHeaders"].isOn();
    std::set<std::string> written;
    std::deque<Part> margins; // the styles remember names that point into these
    const auto addMargins = [&](std::string_view reference) {
        for (const std::string_view id : shownMargins(sections, reference, evenPagesDiffer)) {
            const Part& margin = margins.emplace_back(package.loadById(document, id));
            if (const std::string text = flattened(body.read(margin.root(), margin)); written.insert(text).second)
                builder.furniture(text);
        }
    };
    addMargins("headerReference");
    write(builder, content, work);
    addMargins("footerReference");
    return package.finish(builder);
}

} // namespace

Format docxFormat() {
    return {"docx", "Word", {".docx", ".docm", ".dotx", ".dotm"}, isWord, readDocx};
}

} // namespace chunkscope::office
