#include "core/read/html/parsing/lean_markup.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/read/html/parsing/open_elements.h"
#include "core/read/html/parsing/tags.h"

namespace chunkscope::html {

namespace {

constexpr std::string_view attributesRead =
    "class id href style role hidden aria-hidden aria-level aria-modal itemprop itemtype colspan rowspan start value "
    "reversed open name property content alt alttext data-lang data-language";

/// Gumbo 0.10 fails assertions on odd mixtures of these, and of SVG and MathML, with tables. None has text of its own.
constexpr std::string_view tagsLeftOut = "frameset frame noframes isindex menuitem head";

/// How far into a page its XML declaration or XHTML namespace is looked for.
constexpr std::size_t prologueBytes = 1024;

class LeanWriter {
public:
    LeanWriter(std::string_view page, std::size_t maxNesting)
        : scanner_(page), maxNesting_(maxNesting),
          xhtml_(page.substr(0, prologueBytes).find("<?xml") != std::string_view::npos ||
                 page.substr(0, prologueBytes).find("/1999/xhtml") != std::string_view::npos) {}

    LeanMarkup write(const Work& work) {
        while (!scanner_.atEnd()) {
            work.throwIfStopped();
            writeText(scanner_.text(), false);
            if (const auto data = xhtml_ || open_.inForeignContent() ? scanner_.characterData() : std::nullopt)
                writeText(*data, true);
            else if (auto tag = scanner_.tag())
                take(*tag);
        }
        return std::move(lean_);
    }

private:
    /// A `<` is always escaped: with a comment gone, it could join the letters after it into a tag.
    void writeText(std::string_view text, bool literal) {
        if (templates_ > 0)
            return;
        for (const char c : text) {
            if (c == '<')
                lean_.markup += "&lt;";
            else if (c == '&' && literal)
                lean_.markup += "&amp;";
            else
                lean_.markup += c;
        }
    }

    void take(Tag& tag) {
        if (tag.name == "template") {
            if (!tag.closing && !tag.selfClosing)
                ++templates_;
            else if (tag.closing && templates_ > 0)
                --templates_;
            return;
        }
        if (traitsOf(tag.name).rawText) {
            if (!tag.closing)
                takeRawText(tag);
            return;
        }
        lean_.hasFrameset |= tag.name == "frameset";
        if (templates_ > 0 || isOneOf(tag.name, tagsLeftOut))
            return;
        if (tag.name == "plaintext") {
            lean_.markup += "<pre>";
            writeText(scanner_.rawText(tag.name), true);
            return;
        }
        if (tag.name == "svg" || tag.name == "math")
            tag.name.insert(0, "x-");
        const bool empty = tag.selfClosing && (xhtml_ || open_.inForeignContent() || tag.name.starts_with("x-"));
        if (!tag.closing)
            writeStart(tag);
        if (tag.closing || (empty && !traitsOf(tag.name).isVoid))
            writeEnd(tag.name);
    }

    void takeRawText(Tag& tag) {
        if (tag.selfClosing && (xhtml_ || open_.inForeignContent()))
            return;
        const std::string_view content = scanner_.rawText(tag.name);
        if (tag.name == "script") {
            lean_.hasScripts = true;
            if (asciiLower(tag.attribute("type")) == "application/ld+json")
                lean_.linkedData += content;
        } else if (templates_ == 0 && !open_.inForeignContent() && isOneOf(tag.name, "title textarea xmp")) {
            const bool example = tag.name == "xmp";
            if (example)
                tag.name = "pre";
            writeStart(tag);
            writeText(content, example);
            writeEnd(tag.name);
        }
    }

    void writeStart(const Tag& tag) {
        if (tag.name != "html" && tag.name != "body")
            open_.open(tag.name, traitsOf(tag.name));
        if (open_.depth() > maxNesting_)
            throw limitError("The nesting of the page's elements", maxNesting_, "levels", "max-nesting");
        lean_.markup.append("<").append(tag.name);
        for (const Attribute& attribute : tag.attributes)
            if (isOneOf(attribute.name, attributesRead))
                lean_.markup.append(" ").append(attribute.written);
        lean_.markup += '>';
    }

    void writeEnd(const std::string& name) {
        const TagTraits traits = traitsOf(name);
        // Even a stray `</p>` or `</br>` breaks the line.
        if (open_.close(name, traits) || traits.rawText || name == "p" || name == "br")
            lean_.markup.append("</").append(name).append(">");
    }

    TagScanner scanner_;
    std::size_t maxNesting_;
    bool xhtml_; ///< `<a/>` is an empty element, not a start tag
    std::size_t templates_ = 0;
    LeanMarkup lean_;
    OpenElements open_{lean_.markup};
};

} // namespace

LeanMarkup leanMarkup(std::string_view page, std::size_t maxNesting, const Work& work) {
    return LeanWriter(page, maxNesting).write(work);
}

} // namespace chunkscope::html
