#include "core/read/containers/xml.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/read/containers/archive.h"

#include <pugixml.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <vector>

namespace chunkscope::containers {

namespace {

/// Readers recurse, so the stack bounds the nesting whatever the option says.
constexpr std::size_t deepestReadable = 2048;

std::string_view withoutPrefix(const char* name) {
    const char* start = name;
    for (; *name != '\0'; ++name)
        if (*name == ':')
            start = name + 1;
    return {start, static_cast<std::size_t>(name - start)};
}

pugi::xml_node elementFrom(pugi::xml_node node) {
    while (node && node.type() != pugi::node_element)
        node = node.next_sibling();
    return node;
}

using Namespaces = std::map<std::string_view, std::string_view>;

/// Whether we read all the extensions that an `mc:Choice` requires: shapes, equations and the newer charts.
bool isUnderstood(pugi::xml_node choice, const Namespaces& namespaces) {
    constexpr std::array<std::string_view, 7> known{"/wordprocessingShape",
                                                    "/wordprocessingGroup",
                                                    "/wordprocessingCanvas",
                                                    "/drawing/2010/main",
                                                    "/chartex",
                                                    "/powerpoint/2010/main",
                                                    "urn:schemas-microsoft-com:vml"};
    for (std::string_view rest = choice.attribute("Requires").value(); !rest.empty();) {
        const std::string_view prefix = rest.substr(0, rest.find(' '));
        rest.remove_prefix(std::min(rest.size(), prefix.size() + 1));
        const auto declared = namespaces.find(prefix);
        if (declared == namespaces.end() || std::none_of(known.begin(), known.end(), [&](std::string_view ending) {
                return declared->second.ends_with(ending);
            }))
            return false;
    }
    return true;
}

void replaceByBranch(pugi::xml_node alternatives, const Namespaces& namespaces) {
    pugi::xml_node chosen = elementFrom(alternatives.first_child());
    for (pugi::xml_node branch = chosen; branch; branch = elementFrom(branch.next_sibling())) {
        if (isUnderstood(branch, namespaces)) { // as a fallback always is
            chosen = branch;
            break;
        }
    }
    pugi::xml_node parent = alternatives.parent();
    while (chosen.first_child() && parent.insert_move_before(chosen.first_child(), alternatives)) {
    }
    parent.remove_child(alternatives);
}

/// One pass without recursion, which checks the depth and finds what `replaceByBranch` needs.
struct Survey : pugi::xml_tree_walker {
    bool for_each(pugi::xml_node& node) override {
        if (node.type() != pugi::node_element)
            return true;
        if (hasAlternatives) {
            for (pugi::xml_attribute at = node.first_attribute(); at; at = at.next_attribute())
                if (const char* name = at.name(); *name == 'x' && std::string_view(name).starts_with("xmlns:"))
                    namespaces[withoutPrefix(name)] = at.value();
            if (withoutPrefix(node.name()) == "AlternateContent")
                alternatives.push_back(node);
        }
        return static_cast<std::size_t>(depth()) < maxDepth;
    }

    std::size_t maxDepth = 0;
    bool hasAlternatives = true;
    Namespaces namespaces;
    std::vector<pugi::xml_node> alternatives;
};

/// `&#0;` is not XML, and pugixml would silently end the text there.
bool refersToNul(std::string_view bytes) {
    for (std::size_t at = bytes.find("&#"); at != std::string_view::npos; at = bytes.find("&#", at + 2)) {
        const std::size_t end = bytes.find_first_not_of("x0", at + 2);
        if (end != std::string_view::npos && bytes[end] == ';' && bytes[end - 1] == '0')
            return true;
    }
    return false;
}

} // namespace

std::string_view Xml::name() const {
    return withoutPrefix(pugi::xml_node(node_).name());
}

Xml Xml::operator[](std::string_view wanted) const {
    for (const Xml child : *this)
        if (child.is(wanted))
            return child;
    return {};
}

Xml Xml::find(std::string_view wanted) const {
    const auto matches = [&](pugi::xml_node node) { return withoutPrefix(node.name()) == wanted; };
    return Xml(pugi::xml_node(node_).find_node(matches).internal_object());
}

Xml Xml::next() const {
    return Xml(elementFrom(pugi::xml_node(node_).next_sibling()).internal_object());
}

Xml::Iterator Xml::begin() const {
    return Iterator(Xml(elementFrom(pugi::xml_node(node_).first_child()).internal_object()));
}

Xml::Iterator Xml::end() const {
    return Iterator({});
}

std::string_view Xml::attribute(std::string_view wanted) const {
    for (pugi::xml_attribute at = pugi::xml_node(node_).first_attribute(); at; at = at.next_attribute())
        if (withoutPrefix(at.name()) == wanted && !std::string_view(at.name()).starts_with("xmlns:"))
            return at.value();
    return {};
}

std::string_view Xml::reference(std::string_view wanted) const {
    for (pugi::xml_attribute at = pugi::xml_node(node_).first_attribute(); at; at = at.next_attribute())
        if (const std::string_view name = at.name();
            name != wanted && withoutPrefix(at.name()) == wanted && !name.starts_with("xmlns:"))
            return at.value();
    return {};
}

std::optional<std::int32_t> Xml::integer(std::string_view wanted) const {
    const std::string_view digits = attribute(wanted);
    std::int32_t value = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), value).ec != std::errc())
        return std::nullopt;
    return value;
}

std::size_t Xml::count(std::string_view wanted, std::size_t otherwise) const {
    const std::int32_t value = integer(wanted).value_or(-1);
    return value < 0 ? otherwise : static_cast<std::size_t>(value);
}

bool Xml::flag(std::string_view wanted, bool otherwise) const {
    const std::string_view value = attribute(wanted);
    return value.empty() ? otherwise : value == "1" || value == "true" || value == "on";
}

std::string Xml::text() const {
    std::string text;
    for (pugi::xml_node child = pugi::xml_node(node_).first_child(); child; child = child.next_sibling())
        text += validUtf8(child.value());
    return text;
}

std::string Xml::text(std::string_view attributeName) const {
    return validUtf8(attribute(attributeName));
}

void Xml::visitContent(const std::function<void(std::string)>& onText, const std::function<void(Xml)>& onChild) const {
    for (pugi::xml_node child = pugi::xml_node(node_).first_child(); child; child = child.next_sibling()) {
        if (child.type() == pugi::node_element)
            onChild(Xml(child.internal_object()));
        else
            onText(validUtf8(child.value()));
    }
}

struct XmlDocument::Tree {
    std::string bytes;
    pugi::xml_document document;
};

XmlDocument::XmlDocument() = default;
XmlDocument::XmlDocument(XmlDocument&&) noexcept = default;
XmlDocument& XmlDocument::operator=(XmlDocument&&) noexcept = default;
XmlDocument::~XmlDocument() = default;

XmlDocument::XmlDocument(std::string bytes, std::string_view partName, std::size_t maxNesting, Spaces spaces,
                         std::size_t skippedBytes)
    : tree_(std::make_unique<Tree>()) {
    const std::string part = "Its part " + shownPartName(partName);
    if (refersToNul(bytes))
        throw damaged(part + " holds a NUL character.");
    Survey survey;
    survey.maxDepth = std::min(maxNesting, deepestReadable);
    const bool isWide = std::string_view(bytes).substr(0, 4).find('\0') != std::string_view::npos;
    survey.hasAlternatives = isWide || bytes.find("AlternateContent") != std::string::npos;

    tree_->bytes = std::move(bytes);
    const pugi::xml_parse_result result = tree_->document.load_buffer_inplace(
        tree_->bytes.data(), tree_->bytes.size(),
        pugi::parse_default | pugi::parse_doctype |
            (spaces == Spaces::Kept ? pugi::parse_ws_pcdata : pugi::parse_ws_pcdata_single));
    if (result.status == pugi::status_out_of_memory)
        throw std::bad_alloc();
    if (!result)
        throw damaged(part + " is not well-formed XML at offset " +
                      std::to_string(static_cast<std::size_t>(result.offset) + skippedBytes) + ".");
    for (const pugi::xml_node node : tree_->document.children())
        if (node.type() == pugi::node_doctype)
            throw damaged(part + " declares a document type or entities, which the parts of a document never do.");
    if (!tree_->document.traverse(survey)) {
        if (maxNesting < deepestReadable)
            throw limitError("The nesting of its markup", maxNesting, "levels", "max-nesting");
        throw Error(ErrorCode::Limit,
                    "The nesting of its markup is past the fixed limit of " + grouped(deepestReadable) + " levels.",
                    "Save it again from the program that made it.");
    }
    // Inner ones first, so that none is used after the branch around it has gone.
    for (auto node = survey.alternatives.rbegin(); node != survey.alternatives.rend(); ++node)
        replaceByBranch(*node, survey.namespaces);
}

Xml XmlDocument::root() const {
    return tree_ ? Xml(tree_->document.document_element().internal_object()) : Xml();
}

} // namespace chunkscope::containers
