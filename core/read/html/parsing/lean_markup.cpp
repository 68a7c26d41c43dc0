#include "core/read/html/parsing/lean_markup.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/read/html/parsing/open_elements.h"
#include "core/read/html/parsing/tags.h"

namespace chunkscope::html {

namespace {

constexpr std::string_view attributesRead =
    "class id href style role hidden aria-hidden aria-level aria-modal aria-label aria-labelledby aria-controls "
    "aria-expanded aria-checked itemprop itemtype colspan rowspan start value reversed open name property content alt "
    "alttext title type checked face color bgcolor background onclick epub:type data-lang data-language data-toggle "
    "data-bs-toggle data-target data-bs-target";

/// A new piece may start with one of these. Gumbo then finds it in the same place as it would in the whole page.
constexpr std::string_view tagsThatStartPieces = "tr p li div dt h1 h2 h3 h4";

/// Gumbo 0.10 fails assertions on odd mixtures of these, and of SVG and MathML, with tables. None has text of its own.
constexpr std::string_view tagsLeftOut = "frameset frame noframes isindex menuitem head";

/// How far into a page its XML declaration or XHTML namespace is looked for.
constexpr std::size_t prologueBytes = 1024;

bool isForScreens(const Tag& style) {
    return style.attribute("media").empty() || isAmong(style.attribute("media"), "all screen");
}

class LeanWriter {
public:
    LeanWriter(std::string_view page, const LeanLimits& limits, const TakePiece& takePiece, const Work& work)
        : scanner_(page), pageSize_(page.size()), limits_(limits), takePiece_(takePiece), work_(work),
          xhtml_(page.substr(0, prologueBytes).find("<?xml") != std::string_view::npos ||
                 page.substr(0, prologueBytes).find("/1999/xhtml") != std::string_view::npos) {}

    PageFacts write() {
        while (!scanner_.atEnd()) {
            work_.throwIfStopped();
            writeText(scanner_.text(), false);
            if (const auto data = xhtml_ || open_.inForeignContent() ? scanner_.characterData() : std::nullopt)
                writeText(*data, true);
            else if (auto tag = scanner_.tag())
                take(*tag);
        }
        takePiece_(markup_);
        return std::move(facts_);
    }

private:
    /// A `<` is always escaped: with a comment gone, it could join the letters after it into a tag.
    void writeText(std::string_view text, bool literal) {
        if (templates_ > 0)
            return;
        for (const char c : text) {
            if (c == '<')
                markup_ += "&lt;";
            else if (c == '&' && literal)
                markup_ += "&amp;";
            else
                markup_ += c;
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
        if (tag.name == "link" && contains(asciiLower(tag.attribute("rel")), "stylesheet"))
            facts_.linkedStyleSheets.emplace_back(tag.attribute("href"));
        facts_.hasFrameset |= tag.name == "frameset";
        if (templates_ > 0 || isAmong(tag.name, tagsLeftOut))
            return;
        if (tag.name == "plaintext") {
            markup_ += "<pre>";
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
            facts_.hasScripts = true;
            if (asciiLower(tag.attribute("type")) == "application/ld+json")
                facts_.linkedData += content;
        } else if (tag.name == "style") {
            if (templates_ == 0 && !open_.inForeignContent() && isForScreens(tag))
                facts_.styles += content;
        } else if (templates_ == 0 && isAmong(tag.name, open_.inForeignContent() ? "title" : "title textarea xmp")) {
            if (open_.inForeignContent())
                tag.name = "x-title";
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
        if (open_.depth() > limits_.maxNesting)
            throw limitError("The nesting of the page's elements", limits_.maxNesting, "levels", "max-nesting");
        const bool resumes = markup_.size() > limits_.pieceBytes && startPieceWith(tag.name);
        markup_.append("<").append(tag.name);
        if (resumes)
            markup_.append(" ").append(resumingAttribute);
        for (const Attribute& attribute : tag.attributes)
            if (isAmong(attribute.name, attributesRead))
                markup_.append(" ").append(attribute.written);
        markup_ += '>';
    }

    /// Hands over the current piece, and opens the next with the elements around this one, unless it cannot start one.
    bool startPieceWith(const std::string& name) {
        if (!isAmong(name, tagsThatStartPieces) || open_.depth() == 0 || open_.nameAt(open_.depth() - 1) != name)
            return false;
        takePiece_(markup_);
        work_.report("Reading the page", static_cast<double>(scanner_.offset()) / static_cast<double>(pageSize_));
        markup_.clear();
        for (std::size_t i = 0; i + 1 < open_.depth(); ++i)
            markup_.append("<").append(open_.nameAt(i)).append(">");
        return true;
    }

    void writeEnd(const std::string& name) {
        const TagTraits traits = traitsOf(name);
        // Even a stray `</p>` or `</br>` breaks the line.
        if (open_.close(name, traits) || traits.rawText || name == "p" || name == "br")
            markup_.append("</").append(name).append(">");
    }

    TagScanner scanner_;
    std::size_t pageSize_;
    LeanLimits limits_;
    const TakePiece& takePiece_;
    const Work& work_;
    bool xhtml_; ///< `<a/>` is an empty element, not a start tag
    std::size_t templates_ = 0;
    PageFacts facts_;
    std::string markup_; ///< of the current piece
    OpenElements open_{markup_};
};

} // namespace

PageFacts writeLeanMarkup(std::string_view page, const LeanLimits& limits, const TakePiece& takePiece,
                          const Work& work) {
    return LeanWriter(page, limits, takePiece, work).write();
}

} // namespace chunkscope::html
