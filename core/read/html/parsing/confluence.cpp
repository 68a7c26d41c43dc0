#include "core/read/html/parsing/confluence.h"

#include "core/read/html/parsing/tags.h"

#include <utility>

namespace chunkscope::html {

namespace {

/// The HTML element that stands for one of Confluence's; empty for one that only wraps its content.
std::string_view htmlNameOf(std::string_view name) {
    if (isAmong(name, "ac:rich-text-body ac:layout-cell ac:adf-content ac:caption"))
        return "div";
    if (name == "ac:task-list")
        return "ul";
    return name == "ac:task" ? "li" : name == "ac:plain-text-body" ? "pre" : "";
}

class ConfluenceWriter {
public:
    explicit ConfluenceWriter(std::string_view page) : page_(page), scanner_(page) {}

    std::string write() {
        while (!scanner_.atEnd()) {
            html_ += scanner_.text();
            const std::size_t start = scanner_.offset();
            if (const auto data = scanner_.characterData()) {
                for (const char c : *data)
                    html_ += c == '<' ? "&lt;" : c == '&' ? "&amp;" : std::string_view(&c, 1);
            } else if (const auto tag = scanner_.tag()) {
                if (tag->name.starts_with("ac:") || tag->name.starts_with("ri:"))
                    take(*tag);
                else if (tag->name == "time" && tag->selfClosing)
                    html_ += tag->attribute("datetime");
                else
                    html_ += page_.substr(start, scanner_.offset() - start);
            }
        }
        return std::move(html_);
    }

private:
    void take(const Tag& tag) {
        const bool opens = !tag.closing && !tag.selfClosing;
        if (const std::string_view name = htmlNameOf(tag.name); !name.empty()) {
            if (opens)
                html_.append("<").append(name).append(name == "pre" ? " data-lang='" + language_ + "'>" : ">");
            else if (tag.closing)
                html_.append("</").append(name).append(">");
        } else if (tag.name == "ac:structured-macro") {
            language_.clear();
        } else if (tag.name == "ac:parameter" && opens) {
            takeParameter(tag.attribute("ac:name"), scanner_.rawText(tag.name));
        } else if (tag.name == "ac:task-status" && opens) {
            html_ +=
                scanner_.rawText(tag.name) == "complete" ? "<input type=checkbox checked>" : "<input type=checkbox>";
        } else if (isAmong(tag.name, "ac:task-id ac:task-uuid ac:placeholder ac:adf-attribute ac:adf-fallback") &&
                   opens) {
            scanner_.rawText(tag.name);
        } else if (tag.name == "ac:emoticon") {
            const std::string_view name = tag.attribute("ac:name");
            html_ += name == "tick" ? "✓" : name == "cross" ? "✗" : tag.attribute("ac:emoji-fallback");
        } else {
            takeLinkPart(tag);
        }
    }

    void takeParameter(std::string_view name, std::string_view value) {
        if (name == "language")
            language_ = value.substr(0, value.find_first_of("'<"));
        else if (name == "title" || name == "key")
            html_ += value;
    }

    /// A link without words of its own shows the name of the page or file that it leads to.
    void takeLinkPart(const Tag& tag) {
        if (tag.name == "ac:link" && tag.closing)
            html_ += target_;
        else if (tag.name == "ac:link" || tag.name.ends_with("link-body"))
            target_ = {};
        else if (!tag.closing && tag.name.starts_with("ri:") && target_.empty())
            target_ = tag.attribute(tag.name == "ri:attachment" ? "ri:filename" : "ri:content-title");
    }

    std::string_view page_;
    TagScanner scanner_;
    std::string html_;
    std::string language_;
    std::string_view target_;
};

} // namespace

bool isConfluenceStorage(std::string_view page) {
    // A web page can hold such markup in its scripts, and a code macro can hold a script.
    const std::size_t macro = page.find("</ac:");
    return macro != std::string_view::npos &&
           (!contains(page.substr(0, macro), "<script") || contains(page.substr(0, page.find("<script")), "<ac:"));
}

std::string confluenceAsHtml(std::string_view page) {
    return ConfluenceWriter(page).write();
}

} // namespace chunkscope::html
