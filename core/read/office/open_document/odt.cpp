#include "core/read/office/open_document/odt.h"

#include "core/base/utf8.h"
#include "core/read/office/hand_headings.h"
#include "core/read/office/open_document/odt_body.h"
#include "core/read/office/other_containers.h"

#include <set>

namespace chunkscope::office {

namespace {

/// MathML on one line, for a formula that was not typed in LibreOffice.
std::string linearMath(Xml element) {
    const std::string_view name = element.name();
    const bool hasIndex = name == "msub" || name == "munder" || name == "msubsup" || name == "munderover";
    const bool hasOperands = hasIndex || name == "msup" || name == "mover" || name == "mfrac";
    std::string text(trimmed(element.text()));
    std::size_t position = 0;
    for (const Xml child : element) {
        const std::string part = linearMath(child);
        if (position++ > 0 && hasOperands)
            text += name == "mfrac" ? "/" : hasIndex && position == 2 ? "_" : "^";
        else if (position > 1 && name == "mroot")
            text += ", ";
        text += hasOperands && child.is("mrow") ? '(' + part + ')' : part;
    }
    if (name == "mroot")
        return "root(" + text + ')';
    return name == "msqrt" ? "√(" + text + ')' : name == "mtd" ? text + ' ' : text;
}

/// The parts of an archive, or the one root that holds them all in a flat file.
class OdtFile {
public:
    OdtFile(const Source& source, const ReadOptions& options, const Work& work) : maxNesting_(options.maxNesting) {
        if (const std::optional<Error> refusal = refusalOfAllButZip(source.bytes))
            throw Error(*refusal);
        if (source.bytes.find('<') < std::string_view("\uFEFF\r\n<").size()) {
            content_ = XmlDocument(source.bytes, source.name, maxNesting_, XmlDocument::Spaces::Kept);
            return;
        }
        archive_.emplace(source.bytes, options.maxUnpackedMib, work);
        if (bytesOf("META-INF/manifest.xml").find("encryption-data") != std::string::npos)
            throw Error(ErrorCode::Unsupported,
                        "This OpenDocument file is encrypted, and only PDF files can be decrypted.",
                        "Open it in LibreOffice and save a copy without the password.");
        content_ = load("content.xml");
        styles_ = load("styles.xml");
        meta_ = load("meta.xml");
    }

    Xml content() const { return content_.root(); }
    Xml styles() const { return archive_ ? styles_.root() : content(); }
    Xml meta() const { return archive_ ? meta_.root() : content(); }

    /// A formula as its author typed it; empty for any other embedded object.
    std::string formulaOf(Xml object) {
        std::string_view folder = object.attribute("href");
        folder.remove_prefix(folder.starts_with("./") ? 2 : 0);
        folder.remove_suffix(folder.ends_with('/') ? 1 : 0);
        try {
            const XmlDocument part = load(std::string(folder) + "/content.xml");
            const Xml root = object["math"] ? object["math"] : part.root();
            return root.is("math")
                       ? collapsed(root.find("annotation") ? root.find("annotation").text() : linearMath(root))
                       : "";
        } catch (const Error& error) {
            if (error.code() != ErrorCode::Damaged)
                throw;
            return {};
        }
    }

private:
    std::string bytesOf(const std::string& name) {
        return archive_ && archive_->contains(name) ? archive_->read(name) : "";
    }

    XmlDocument load(const std::string& name) {
        std::string bytes = bytesOf(name);
        return bytes.empty() ? XmlDocument()
                             : XmlDocument(std::move(bytes), name, maxNesting_, XmlDocument::Spaces::Kept);
    }

    std::size_t maxNesting_;
    std::optional<Archive> archive_;
    XmlDocument content_;
    XmlDocument styles_;
    XmlDocument meta_;
};

bool isOdt(std::string_view bytes) {
    return openDocumentKind(bytes).starts_with("text");
}

Document readOdt(const Source& source, const ReadOptions& options, const Work& work) {
    constexpr std::string_view activity = "Reading the document";
    work.report(activity, 0);
    OdtFile file(source, options, work);
    const Xml text = file.content()["body"]["text"];
    if (!text)
        throw damaged("It holds no OpenDocument text.");

    Omissions omissions;
    const auto formulaOf = [&](Xml object) { return file.formulaOf(object); };
    OdtStyles styles(file.styles(), file.content());
    OdtBody body(styles, formulaOf, omissions, work);
    Pieces content = body.read(text, [&](double done) { work.report(activity, 0.4 + done / 2); });
    findHandMadeHeadings(content);

    DocumentBuilder builder;
    builder.document().title = body.title().empty() ? collapsed(file.meta()["meta"]["title"].text()) : body.title();
    OdtStyles marginStyles(file.styles(), file.styles());
    OdtBody margins(marginStyles, formulaOf, omissions, work);
    std::set<std::string> written;
    const auto addMargins = [&](std::string_view kind) {
        for (const Xml page : file.styles()["master-styles"])
            for (const Xml margin : page)
                if (margin.name().starts_with(kind) && margin.flag("display", true))
                    if (const std::string words = flattened(margins.read(margin)); written.insert(words).second)
                        builder.furniture(words);
    };
    addMargins("header");
    write(builder, content, work);
    addMargins("footer");
    omissions.addWarningsTo(builder.document().warnings);
    return builder.finish();
}

} // namespace

Format odtFormat() {
    return {"odt", "OpenDocument text", {".odt", ".ott", ".fodt"}, isOdt, readOdt};
}

} // namespace chunkscope::office
