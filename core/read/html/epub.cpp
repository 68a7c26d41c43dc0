#include "core/read/html/epub.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/read/containers/archive.h"
#include "core/read/containers/xml.h"
#include "core/read/decode.h"
#include "core/read/document_builder.h"
#include "core/read/html/html.h"
#include "core/read/html/parsing/charset.h"
#include "core/text/boundaries/words.h"

namespace chunkscope {

namespace {

using office::Archive;
using office::Xml;
using office::XmlDocument;

constexpr const char* containerName = "META-INF/container.xml";
constexpr const char* encryptionName = "META-INF/encryption.xml";
/// Counted for each part that is read, so that a spine cannot list an empty one without end.
constexpr std::uint64_t bytesPerPart = 4096;

Error damaged(const std::string& detail) {
    return {ErrorCode::Damaged, "The book is damaged: " + detail + ".", "Get a fresh copy."};
}

std::string resolved(std::string_view base, std::string_view reference) {
    const std::filesystem::path folder = std::filesystem::path(base).parent_path();
    return (folder / reference.substr(0, reference.find('#'))).lexically_normal().generic_string();
}

class Book {
public:
    Book(std::string_view bytes, const ReadOptions& options, const Work& work)
        : archive_(bytes, options.maxUnpackedMib, work), options_(options), work_(work) {
        const std::string name = parsed(containerName).root().find("rootfile").text("full-path");
        const XmlDocument package = parsed(name);
        title_ = collapsed(package.root()["metadata"].find("title").text());
        std::map<std::string_view, std::string> files;
        for (const Xml item : package.root()["manifest"])
            files[item.attribute("id")] = resolved(name, item.attribute("href"));
        for (const Xml entry : package.root()["spine"])
            parts_.push_back(&*names_.insert(files[entry.attribute("idref")]).first);
        if (archive_.contains(encryptionName))
            refuseIfLocked(parsed(encryptionName));
    }

    Document read() {
        DocumentBuilder builder;
        std::size_t lost = 0;
        for (std::size_t i = 0; i < parts_.size(); ++i) {
            work_.report("Reading the book", static_cast<double>(i) / static_cast<double>(parts_.size()));
            archive_.charge(bytesPerPart);
            if (const std::optional<std::string> bytes = unpacked(*parts_[i])) {
                const std::string page = decodeText(*bytes, options_.encoding, html::declaredEncoding(*bytes));
                builder.append(htmlTextDocument(page, options_, {work_.stop}), 0);
            } else {
                ++lost;
            }
        }
        if (lost == parts_.size())
            throw damaged("none of its parts can be read");
        if (lost > 0)
            builder.document().warnings.push_back("The book is damaged: " + grouped(lost) + " of its " +
                                                  grouped(parts_.size()) + " parts could not be read.");
        builder.document().title = title_;
        return builder.finish();
    }

private:
    std::optional<std::string> unpacked(const std::string& name) {
        try {
            return archive_.contains(name) ? std::optional(archive_.read(name)) : std::nullopt;
        } catch (const Error& error) {
            if (error.code() != ErrorCode::Damaged)
                throw;
            return std::nullopt;
        }
    }

    XmlDocument parsed(const std::string& name) {
        std::string bytes = unpacked(name).value_or("");
        // Older books name a DTD, which is not needed.
        if (const std::size_t type = bytes.find("<!DOCTYPE"); type != std::string::npos)
            bytes.erase(type, bytes.find('>', type) + 1 - type);
        return {std::move(bytes), name, options_.maxNesting};
    }

    /// Books that are free to read have this file too, for their fonts.
    void refuseIfLocked(const XmlDocument& encryption) const {
        for (const Xml entry : encryption.root())
            if (entry.find("CipherReference") &&
                names_.contains(resolved("", entry.find("CipherReference").attribute("URI"))))
                throw Error(ErrorCode::Unsupported, "The book is encrypted by its seller (DRM).",
                            "Get a copy without that protection.");
    }

    Archive archive_;
    const ReadOptions& options_;
    const Work& work_;
    std::string title_;
    std::set<std::string> names_;
    /// Into `names_`, in reading order.
    std::vector<const std::string*> parts_;
};

} // namespace

bool isEpub(std::string_view bytes) {
    // The standard puts the entry "mimetype" first and uncompressed, so its content follows the first zip header.
    constexpr std::size_t firstEntry = 128;
    return bytes.starts_with("PK\3\4") &&
           bytes.substr(0, firstEntry).find("application/epub+zip") != std::string_view::npos;
}

Document readEpub(const Source& source, const ReadOptions& options, const Work& work) {
    std::optional<Book> book;
    try {
        book.emplace(source.bytes, options, work);
    } catch (const Error& error) {
        if (error.code() != ErrorCode::Damaged)
            throw;
        // The archive's and the parser's own messages speak of Office.
        throw damaged("it is cut short, or its list of contents is missing or broken");
    }
    return book->read();
}

} // namespace chunkscope
