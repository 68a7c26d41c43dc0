#include "core/read/containers/xml.h"

#include <algorithm>
#include <utility>

namespace chunkscope::containers {

namespace {

/// Items are parsed once they take this many bytes.
constexpr std::size_t batchBytes = 256U << 10U;
/// A tag is looked at once this much of it has come, which is more than any name that we look for.
constexpr std::size_t longestTagName = 64;

/// The name, without its prefix, at the start of what follows a `<` or a `</`.
std::string_view tagName(std::string_view rest) {
    std::size_t start = 0;
    std::size_t end = 0;
    for (; end < rest.size() && rest[end] > ' ' && rest[end] != '>' && rest[end] != '/'; ++end)
        start = rest[end] == ':' ? end + 1 : start;
    return rest.substr(start, end - start);
}

/// What ends a comment, a CDATA section or an instruction, inside which a `<` starts no tag. Empty for a tag.
std::string_view endOfLiteral(std::string_view rest) {
    return rest.starts_with("!--") ? "-->" : rest.starts_with("![") ? "]]>" : rest.starts_with('?') ? "?>" : "";
}

} // namespace

XmlListReader::XmlListReader(std::string partName, std::size_t maxNesting, std::string_view list, std::string_view item,
                             std::function<void(Xml)> visit)
    : partName_(std::move(partName)), maxNesting_(maxNesting), list_(list), item_(item), visit_(std::move(visit)) {}

void XmlListReader::scan() {
    const std::string_view bytes = bytes_;
    while (!listHasEnded_) {
        scanned_ = std::min(bytes.find('<', scanned_), bytes.size());
        if (scanned_ + longestTagName >= bytes.size())
            return;
        const std::string_view rest = bytes.substr(scanned_ + 1, longestTagName);
        std::size_t next = scanned_ + 1;
        if (rest.front() == '/') {
            listHasEnded_ = tagName(rest.substr(1)) == list_;
        } else if (const std::string_view end = endOfLiteral(rest); !end.empty()) {
            next = bytes.find(end, next);
        } else if (const std::string_view name = tagName(rest); name == item_) {
            latestItem_ = scanned_;
            firstItem_ = firstItem_ == 0 ? scanned_ : firstItem_;
        } else if (name == list_) {
            const std::size_t tagEnd = rest.find('>');
            listHasEnded_ = tagEnd != std::string_view::npos && rest[tagEnd - 1] == '/';
        }
        if (next == std::string_view::npos)
            return;
        scanned_ = next;
    }
}

void XmlListReader::add(std::string_view bytes) {
    bytes_ += bytes;
    scan();
    const std::size_t size = latestItem_ - firstItem_;
    if (size < batchBytes)
        return;
    // The declaration may name an encoding.
    std::string batch = bytes_.starts_with("<?xml") ? bytes_.substr(0, bytes_.find('>') + 1) : "";
    batch += "<b>";
    const std::size_t skipped = skipped_ + firstItem_ - std::min(firstItem_, batch.size());
    batch.append(bytes_, firstItem_, size).append("</b>");
    visitItems(XmlDocument(std::move(batch), partName_, maxNesting_, XmlDocument::Spaces::Dropped, skipped).root());
    bytes_.erase(firstItem_, size);
    skipped_ += size;
    scanned_ -= size;
    latestItem_ = firstItem_;
}

XmlDocument XmlListReader::finish() {
    XmlDocument rest(std::move(bytes_), partName_, maxNesting_, XmlDocument::Spaces::Dropped, skipped_);
    visitItems(rest.root().is(list_) ? rest.root() : rest.root()[list_]);
    return rest;
}

void XmlListReader::visitItems(Xml list) const {
    for (const Xml child : list)
        if (child.is(item_))
            visit_(child);
}

} // namespace chunkscope::containers
