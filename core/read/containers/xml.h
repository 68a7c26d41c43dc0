#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace pugi {
struct xml_node_struct;
} // namespace pugi

namespace chunkscope::containers {

/// An element of an XmlDocument, or none, of which everything is empty. Names are compared without their prefixes:
/// the Strict and Transitional schemas differ in namespace only, and an element's parent tells its vocabulary.
class Xml {
public:
    /// Goes through an element's children.
    class Iterator;

    Xml() = default;
    explicit Xml(pugi::xml_node_struct* node) : node_(node) {}

    explicit operator bool() const { return node_ != nullptr; }
    friend bool operator==(Xml, Xml) = default;

    std::string_view name() const;
    bool is(std::string_view wanted) const { return name() == wanted; }

    /// The first child of this name.
    Xml operator[](std::string_view wanted) const;
    /// The first element of this name at any depth.
    Xml find(std::string_view wanted) const;
    Xml next() const;
    Iterator begin() const;
    Iterator end() const;

    /// As the file has it, for comparing. It may not be valid UTF-8.
    std::string_view attribute(std::string_view wanted) const;
    /// An attribute with a prefix, such as `r:id`, which may stand beside a plain `id`.
    std::string_view reference(std::string_view wanted = "id") const;
    std::optional<std::int32_t> integer(std::string_view wanted = "val") const;
    /// An attribute that is a count or an index: `otherwise` if it is absent or negative.
    std::size_t count(std::string_view wanted, std::size_t otherwise = 0) const;
    bool flag(std::string_view wanted, bool otherwise = false) const;
    /// For switches such as `<w:vanish/>`, which are on unless their `val` says otherwise.
    bool isOn() const { return node_ != nullptr && flag("val", true); }

    /// The text directly inside, as valid UTF-8.
    std::string text() const;
    /// An attribute as valid UTF-8.
    std::string text(std::string_view attributeName) const;

    /// For an element that mixes text and children: calls `onText` and `onChild` with each, in their order.
    void visitContent(const std::function<void(std::string text)>& onText,
                      const std::function<void(Xml)>& onChild) const;

private:
    pugi::xml_node_struct* node_ = nullptr;
};

class Xml::Iterator {
public:
    explicit Iterator(Xml element) : element_(element) {}
    Xml operator*() const { return element_; }
    void operator++() { element_ = element_.next(); }
    friend bool operator==(Iterator, Iterator) = default;

private:
    Xml element_;
};

/// A parsed part, in which each `mc:AlternateContent` is replaced by the one branch that we understand best. It is no
/// deeper than the nesting limit, so readers may recurse. Nothing is fetched, and a part with a DTD is refused.
class XmlDocument {
public:
    /// Whether white space that stands alone between two elements is text, as it is in OpenDocument.
    enum class Spaces { Dropped, Kept };

    XmlDocument();
    /// `partName` is for errors. So is `skippedBytes`, the size of what was cut out of the part before these bytes.
    XmlDocument(std::string bytes, std::string_view partName, std::size_t maxNesting, Spaces spaces = Spaces::Dropped,
                std::size_t skippedBytes = 0);
    XmlDocument(XmlDocument&&) noexcept;
    XmlDocument& operator=(XmlDocument&&) noexcept;
    ~XmlDocument();

    Xml root() const;

private:
    struct Tree;
    std::unique_ptr<Tree> tree_;
};

/// Parses a part that is mostly one long list, such as a sheet's rows, a few items at a time. As a whole tree it would
/// take about ten times the size of its bytes.
class XmlListReader {
public:
    /// `visit` is given each element named `item` in the first element named `list`, which is the root or its child.
    XmlListReader(std::string partName, std::size_t maxNesting, std::string_view list, std::string_view item,
                  std::function<void(Xml item)> visit);

    /// The part's next bytes, cut anywhere.
    void add(std::string_view bytes);
    /// Visits the last items, and gives the part with all that stands before and after the list.
    XmlDocument finish();

private:
    void scan();
    void visitItems(Xml list) const;

    std::string partName_;
    std::size_t maxNesting_;
    std::string_view list_;
    std::string_view item_;
    std::function<void(Xml)> visit_;
    /// The part so far, without the items that were visited.
    std::string bytes_;
    std::size_t scanned_ = 0;
    std::size_t skipped_ = 0;
    /// Where the first and the latest item in `bytes_` start; 0 until there is one.
    std::size_t firstItem_ = 0;
    std::size_t latestItem_ = 0;
    bool listHasEnded_ = false;
};

} // namespace chunkscope::containers
