#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace pugi {
struct xml_node_struct;
} // namespace pugi

namespace chunkscope::office {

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
    XmlDocument();
    /// `partName` is for errors.
    XmlDocument(std::string bytes, std::string_view partName, std::size_t maxNesting);
    XmlDocument(XmlDocument&&) noexcept;
    XmlDocument& operator=(XmlDocument&&) noexcept;
    ~XmlDocument();

    Xml root() const;

private:
    struct Tree;
    std::unique_ptr<Tree> tree_;
};

} // namespace chunkscope::office
