#include "core/read/mail/mail_writer.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/read/decode.h"
#include "core/read/document_builder.h"
#include "core/read/html/html.h"
#include "core/read/html/parsing/charset.h"
#include "core/read/html/parsing/tags.h"
#include "core/read/mail/mailbox.h"
#include "core/read/markup/plain_text.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

namespace chunkscope {

namespace {

using html::isAmong;

constexpr std::string_view signatureTypes =
    "application/pgp-signature application/pkcs7-signature application/x-pkcs7-signature";
constexpr std::string_view sealedTypes = "multipart/encrypted application/pkcs7-mime application/x-pkcs7-mime";
constexpr std::string_view reportTypes = "message/delivery-status message/disposition-notification text/rfc822-headers";
constexpr std::string_view officeSupportTypes = "text/xml application/x-mso application/vnd.ms-officetheme";

/// The options apply to the whole file, so the usual remedy would harm the other messages.
constexpr std::string_view saveItAlone = "Save that message as a file of its own, and open that file.";

/// The text with LF for the transport's line ends, and with flowed lines joined.
std::string bodyLines(std::string_view text, const MimePart& part) {
    std::string result;
    std::optional<std::size_t> continuedDepth; // how deeply the line that goes on is quoted
    while (!text.empty()) {
        std::string_view line = takeLine(text);
        if (!part.flowed) {
            result.append(line) += '\n';
            continue;
        }
        const std::size_t depth = std::min(line.find_first_not_of('>'), line.size());
        line.remove_prefix(depth);
        line.remove_prefix(line.starts_with(' ') ? 1 : 0);
        if (continuedDepth != depth)
            result.append(continuedDepth ? "\n" : "").append(depth, '>').append(depth > 0 ? " " : "");
        const bool goesOn = line.ends_with(' ') && line != "-- ";
        result.append(line.substr(0, line.size() - (goesOn && part.deleteSpace ? 1 : 0))).append(goesOn ? "" : "\n");
        continuedDepth = goesOn ? std::optional(depth) : std::nullopt;
    }
    return result;
}

/// In a mail, a short line before a paragraph is a greeting, not a heading.
Document plainBody(std::string text) {
    Document body = plainTextDocument(std::move(text));
    for (Block& block : body.blocks)
        if (block.kind == BlockKind::Heading)
            block = {block.span};
    return body;
}

bool isBodyText(const MimePart& part) {
    return !part.attached && part.parts.empty() &&
           (part.type.starts_with("multipart/") || isAmong(part.type, reportTypes) ||
            (part.fileName.empty() && isAmong(part.type, "text/plain text/html")));
}

/// An attachment's name, or for one without a name an ending that tells its type.
std::string fileNameOf(const MimePart& part) {
    if (!part.fileName.empty())
        return part.fileName;
    return part.type == "text/markdown" ? "attachment.md" : "attachment." + part.type.substr(part.type.find('/') + 1);
}

class MailWriter {
public:
    MailWriter(const ReadOptions& options, const Work& work, MailSetting setting)
        : options_(options), work_(work), transcoded_(setting.transcoded), amongOthers_(setting.amongOthers) {}

    /// `level` is that of its heading; `depth` counts the parts around it.
    void message(const MimePart& part, int level, std::size_t depth) {
        const bool alone = level == 1 && !amongOthers_;
        savedPage_ = part.savedPage;
        if (!part.savedPage) {
            builder_.heading(level, part.subject.empty() && !alone ? "(no subject)" : part.subject);
            std::vector<std::string> lines;
            lines.reserve(part.headers.size());
            for (const auto& [name, value] : part.headers)
                lines.push_back(std::string(name).append(": ").append(value));
            builder_.paragraph(joined(lines, "\n"));
        }
        // The body comes first, wherever it stands among the attachments.
        std::vector<Enclosure> enclosures;
        for (const MimePart& body : part.parts)
            writeBody(body, level, depth + 1, enclosures);
        if (unreadBody_ && alone && !hasContent_)
            throw Error(*unreadBody_);
        if (const std::optional<Error> error = std::exchange(unreadBody_, std::nullopt))
            warn(std::string(level > 1 ? "Text of an enclosed message" : "Text of the body") + " was not read. " +
                 error->cause() + " " + (alone ? error->remedy() : std::string(saveItAlone)));
        for (const Enclosure& enclosure : enclosures) {
            if (enclosure.part->type == "message/rfc822" && enclosure.part->bytes.empty())
                message(*enclosure.part, level + 1, enclosure.depth);
            else
                attachment(*enclosure.part, level + 1, enclosure.depth);
        }
    }

    Document finish() {
        constexpr std::string_view openIt = "Open it in your mail program, and save its text or a decrypted copy.";
        if (sealed_ > 0 && !hasContent_ && !amongOthers_)
            throw Error(ErrorCode::Unsupported,
                        onlySigned_ ? "This mail is wrapped in an S/MIME signature." : "This mail is encrypted.",
                        std::string(openIt));
        if (sealed_ > 0)
            warn("The mail has " + counted(sealed_, "encrypted or sealed part") + ", which cannot be read. " +
                 std::string(openIt));
        if (cutShort_)
            warn("The mail is cut short, so its last part may be incomplete and later parts missing. Save or download "
                 "it again.");
        return builder_.finish();
    }

private:
    struct Enclosure {
        const MimePart* part;
        std::size_t depth;
    };

    void warn(const std::string& warning) { builder_.document().warnings.push_back(warning); }

    void writeBody(const MimePart& part, int level, std::size_t depth, std::vector<Enclosure>& enclosures) {
        work_.throwIfStopped();
        cutShort_ |= part.cutShort;
        if (isAmong(part.type, sealedTypes)) {
            ++sealed_;
            onlySigned_ &= part.opaqueSigned;
        } else if (part.type == "multipart/alternative" && !part.parts.empty()) {
            writeBestOf(part.parts, level, depth + 1, enclosures);
        } else if (isBodyText(part)) {
            try {
                writeText(part, level);
            } catch (const Error& error) {
                unreadBody_ = error;
            }
        } else if (savedPage_ && part.type == "multipart/related" && !part.parts.empty()) {
            writeSavedPage(part.parts, level, depth + 1, enclosures);
        } else if (part.type.starts_with("multipart/")) {
            for (const MimePart& inner : part.parts)
                if (part.type != "multipart/related" || &inner == part.parts.data() || !isDecoration(inner))
                    writeBody(inner, level, depth + 1, enclosures);
        } else if (!isAmong(part.type, signatureTypes)) {
            enclosures.push_back({&part, depth});
        }
    }

    /// A picture, a style sheet or Office's list of files, which serves the body. It is not read.
    static bool isDecoration(const MimePart& part) {
        return part.referenced && (part.type.starts_with("image/") || part.type == "text/css" ||
                                   (part.fileName.empty() && isAmong(part.type, officeSupportTypes)));
    }

    /// The first file is the page. If it is only a set of frames, as a saved workbook is, the other pages hold the
    /// text.
    void writeSavedPage(const std::vector<MimePart>& files, int level, std::size_t depth,
                        std::vector<Enclosure>& enclosures) {
        writeBody(files.front(), level, depth, enclosures);
        if (hasContent_)
            return;
        for (const MimePart& file : std::span(files).subspan(1))
            if (file.type == "text/html")
                writeBody(file, level, depth, enclosures);
    }

    /// Senders put the richest version last. One that is blank or cannot be read gives way to the one before.
    void writeBestOf(const std::vector<MimePart>& versions, int level, std::size_t depth,
                     std::vector<Enclosure>& enclosures) {
        const std::size_t before = builder_.document().text.size();
        const auto written = [&] { return builder_.document().text.size() > before; };
        const std::optional<Error> earlierFailure = unreadBody_;
        for (auto version = versions.rbegin(); version != versions.rend() && !written(); ++version)
            writeBody(*version, level, depth, enclosures);
        if (written())
            unreadBody_ = earlierFailure;
    }

    /// The encoding that a part's bytes are in, as far as the mail says.
    std::string encodingOf(const MimePart& part) const {
        if (transcoded_ && !part.transferCoded)
            return "UTF-8";
        const std::string known = html::encodingOfLabel(part.charset);
        const bool vague = known.empty() || part.charset == "us-ascii";
        const std::string inPage = vague && part.type == "text/html" ? html::declaredEncoding(part.bytes) : "";
        return inPage.empty() ? known : inPage;
    }

    void writeText(const MimePart& part, int level) {
        const std::string text = decodeText(part.bytes, transcoded_ ? "" : options_.encoding, encodingOf(part));
        if (trimmed(text).starts_with("-----BEGIN PGP MESSAGE-----")) {
            ++sealed_;
            onlySigned_ = false;
            return;
        }
        const Document body = part.type != "text/html" ? plainBody(bodyLines(text, part))
                              : savedPage_             ? webPageDocument(text, options_, work_)
                                                       : htmlTextDocument(text, options_, work_);
        hasContent_ |= !trimmed(body.text).empty();
        builder_.append(body, savedPage_ ? 0 : level);
        if (savedPage_ && builder_.document().title.empty())
            builder_.document().title = body.title;
    }

    void attachment(const MimePart& part, int level, std::size_t depth) {
        const std::string subject = "Attachment " + grouped(++attachments_);
        ReadOptions options = options_;
        options.format.clear();
        options.maxNesting -= std::min(depth, options.maxNesting);
        // "us-ascii" is what mail programs write when they do not know, and a byte-order mark knows better.
        const bool marked = part.bytes.starts_with("\xEF\xBB\xBF") || part.bytes.starts_with("\xFF\xFE") ||
                            part.bytes.starts_with("\xFE\xFF");
        if (transcoded_ || options.encoding.empty())
            options.encoding = marked || part.charset == "us-ascii" ? "" : encodingOf(part);
        try {
            const Document document = readDocument({fileNameOf(part), part.bytes, {}}, options, work_);
            for (const std::string& warning : document.warnings)
                warn(std::string(subject).append(": ").append(warning));
            if (trimmed(document.text).empty()) {
                warn(subject + " has no text.");
                return;
            }
            builder_.heading(level, part.fileName.empty() ? subject : "Attachment: " + part.fileName);
            builder_.append(document, level);
            hasContent_ = true;
        } catch (const Error& error) {
            warn(subject + " was not read. " + error.cause() + " " + error.remedy());
        }
    }

    const ReadOptions& options_;
    const Work& work_;
    bool transcoded_;
    bool amongOthers_;
    DocumentBuilder builder_;
    std::size_t attachments_ = 0;
    std::size_t sealed_ = 0;
    bool onlySigned_ = true;
    bool hasContent_ = false;
    bool savedPage_ = false;
    bool cutShort_ = false;
    std::optional<Error> unreadBody_; ///< why a text part of the current message was not read
};

} // namespace

Document messageDocument(const MimePart& message, MailSetting setting, const ReadOptions& options, const Work& work) {
    MailWriter writer(options, work, setting);
    writer.message(message, 1, 0);
    Document document = writer.finish();
    if (!message.subject.empty() || !message.savedPage)
        document.title = message.subject;
    return document;
}

} // namespace chunkscope
