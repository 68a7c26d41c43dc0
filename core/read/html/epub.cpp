#include "core/read/html/epub.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/read/containers/archive.h"
#include "core/read/containers/xml.h"
#include "core/read/decode.h"
#include "core/read/document_builder.h"
#include "core/read/html/chapters.h"
#include "core/read/html/html.h"
#include "core/read/html/parsing/charset.h"
#include "core/read/html/parsing/tags.h"

#include <map>
#include <set>
#include <utility>

namespace chunkscope {

namespace {

using containers::Archive;
using containers::Xml;
using containers::XmlDocument;

constexpr const char* containerName = "META-INF/container.xml";
constexpr const char* encryptionName = "META-INF/encryption.xml";
/// Counted for each part that is read, so that a spine cannot list an empty one without end.
constexpr std::uint64_t bytesPerPart = 4096;
/// Fallbacks may lead in a circle.
constexpr int longestFallbackChain = 8;

Error damaged(const std::string& detail) {
    return {ErrorCode::Damaged, "The book is damaged: " + detail + ".", "Get a fresh copy."};
}

std::string resolved(std::string_view base, std::string_view reference) {
    const std::filesystem::path folder = std::filesystem::path(base).parent_path();
    return (folder / reference.substr(0, reference.find('#'))).lexically_normal().generic_string();
}

/// The manifest and the contents may write one name in two ways.
std::string keyOf(std::string_view name) {
    return asciiLower(html::percentDecoded(name));
}

/// A file of the book, as its manifest lists it.
struct Item {
    std::string name;
    std::string_view type;
    std::string_view fallback; ///< the id of the item that stands in for it

    /// Drawings in SVG are read, since they can hold text.
    bool isPicture() const { return type.starts_with("image/") && type != "image/svg+xml"; }
};

class Book {
public:
    Book(std::string_view bytes, const ReadOptions& options, const Work& work)
        : archive_(bytes, options.maxUnpackedMib, work), options_(options), work_(work) {
        const std::string name = parsed(containerName).root().find("rootfile").text("full-path");
        const XmlDocument package = parsed(name);
        title_ = collapsed(package.root()["metadata"].find("title").text());
        std::map<std::string_view, Item> items;
        for (const Xml item : package.root()["manifest"]) {
            const Item& added = items[item.attribute("id")] = {
                resolved(name, item.attribute("href")), item.attribute("media-type"), item.attribute("fallback")};
            if (html::isAmong("nav", item.attribute("properties")))
                navigationName_ = added.name;
            else if (added.type == "application/x-dtbncx+xml")
                ncxName_ = added.name;
        }
        for (const Xml entry : package.root()["spine"]) {
            const Item* item = &items[entry.attribute("idref")];
            for (int step = 0; step < longestFallbackChain && item->isPicture() && items.contains(item->fallback);
                 ++step)
                item = &items[item->fallback];
            if (item->isPicture())
                ++pictures_;
            else
                parts_.push_back(&*names_.insert(item->name).first);
        }
        if (archive_.contains(encryptionName))
            refuseIfLocked(parsed(encryptionName));
    }

    Document read() {
        readContents();
        DocumentBuilder builder;
        std::vector<std::string>& warnings = builder.document().warnings;
        std::size_t lost = 0;
        std::optional<Error> badBytes;
        for (std::size_t i = 0; i < parts_.size(); ++i) {
            work_.report("Reading the book", static_cast<double>(i) / static_cast<double>(parts_.size()));
            archive_.charge(bytesPerPart);
            const std::optional<std::string> bytes = unpacked(*parts_[i]);
            lost += bytes ? 0 : 1;
            try {
                if (bytes)
                    builder.append(partDocument(*parts_[i], *bytes), 0);
            } catch (const Error& error) {
                if (error.code() != ErrorCode::Encoding)
                    throw;
                ++lost;
                if (!badBytes)
                    badBytes.emplace(error.code(), "In part " + grouped(i + 1) + " of the book: " + error.cause(),
                                     error.remedy());
            }
        }
        if (lost == parts_.size() && (lost > 0 || pictures_ == 0))
            throw Error(badBytes.value_or(damaged("none of its parts can be read")));
        if (lost > 0)
            warnings.push_back("The book is damaged: " + grouped(lost) + " of its " + grouped(parts_.size()) +
                               " parts could not be read." + (badBytes ? " " + badBytes->cause() : ""));
        if (pictures_ > 0)
            warnings.push_back("The book has " + counted(pictures_, "picture") +
                               " in place of pages, and text in pictures is not read.");
        builder.document().title = title_;
        return builder.finish();
    }

private:
    /// A book whose contents are broken is read without them.
    void readContents() {
        const auto add = [&](const std::string& contentsName, const std::vector<html::Chapter>& chapters) {
            for (const html::Chapter& chapter : chapters)
                chapters_[keyOf(chapter.address.starts_with('#') ? contentsName
                                                                 : resolved(contentsName, chapter.address))]
                    .push_back(chapter);
        };
        try {
            if (const std::optional<std::string> bytes = unpacked(navigationName_))
                add(navigationName_,
                    html::chaptersInNavigation(decodeText(*bytes, "", html::declaredXmlEncoding(*bytes)),
                                               options_.maxNesting, work_));
            if (chapters_.empty() && archive_.contains(ncxName_))
                add(ncxName_, html::chaptersInNcx(parsed(ncxName_).root()));
        } catch (const Error& error) {
            if (error.code() != ErrorCode::Damaged && error.code() != ErrorCode::Encoding)
                throw;
        }
    }

    Document partDocument(const std::string& name, std::string_view bytes) {
        const auto styleSheetAt = [&](std::string_view address) {
            return validUtf8(unpacked(resolved(name, address)).value_or(""));
        };
        // A chapter whose title page is only a picture starts with the next part that has text.
        std::vector<html::Chapter> chapters = std::exchange(chapters_[keyOf(name)], {});
        if (chapters.empty())
            chapters = std::move(waitingChapters_);
        Document part = bookPartDocument(decodeText(bytes, options_.encoding, html::declaredXmlEncoding(bytes)),
                                         chapters, styleSheetAt, options_, {work_.stop});
        waitingChapters_ = part.text.empty() && isPastCover_ ? std::move(chapters) : std::vector<html::Chapter>();
        isPastCover_ |= !part.text.empty();
        return part;
    }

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
    std::string navigationName_;
    std::string ncxName_;
    std::map<std::string, std::vector<html::Chapter>> chapters_; ///< by the `keyOf` their file
    std::vector<html::Chapter> waitingChapters_;
    bool isPastCover_ = false;
    std::size_t pictures_ = 0;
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
