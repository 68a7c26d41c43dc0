#include "core/read/mail/mail.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/read/decode.h"
#include "core/read/document_builder.h"
#include "core/read/html/html.h"
#include "core/read/html/parsing/charset.h"
#include "core/read/html/parsing/tags.h"
#include "core/read/mail/mime.h"
#include "core/read/markup/plain_text.h"

#include <algorithm>
#include <optional>

namespace chunkscope {

namespace {

using html::isOneOf;

constexpr std::string_view signatureTypes =
    "application/pgp-signature application/pkcs7-signature application/x-pkcs7-signature";
constexpr std::string_view sealedTypes = "multipart/encrypted application/pkcs7-mime application/x-pkcs7-mime";
constexpr std::string_view reportTypes = "message/delivery-status message/disposition-notification text/rfc822-headers";

/// Takes the first line off the text, and gives it without its line end.
std::string_view takeLine(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    return line;
}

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
           (part.type.starts_with("multipart/") || isOneOf(part.type, reportTypes) ||
            (part.fileName.empty() && isOneOf(part.type, "text/plain text/html")));
}

/// An attachment's name, or for one without a name an ending that tells its type.
std::string fileNameOf(const MimePart& part) {
    if (!part.fileName.empty())
        return part.fileName;
    return part.type == "text/markdown" ? "attachment.md" : "attachment." + part.type.substr(part.type.find('/') + 1);
}

class MailWriter {
public:
    /// `transcoded`: the whole file was in a wide encoding and is now UTF-8, whatever its parts declare.
    MailWriter(const ReadOptions& options, const Work& work, bool transcoded)
        : options_(options), work_(work), transcoded_(transcoded) {}

    /// `level` is that of its heading; `depth` counts the parts around it.
    void message(const MimePart& part, int level, std::size_t depth) {
        const bool alone = depth == 0 && level == 1;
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
        for (const Enclosure& enclosure : enclosures) {
            if (enclosure.part->type == "message/rfc822" && enclosure.part->bytes.empty())
                message(*enclosure.part, level + 1, enclosure.depth);
            else
                attachment(*enclosure.part, level + 1, enclosure.depth);
        }
    }

    Document finish() {
        constexpr std::string_view openIt = "Open it in your mail program, and save its text or a decrypted copy.";
        if (sealed_ > 0 && !hasContent_)
            throw Error(ErrorCode::Unsupported,
                        onlySigned_ ? "This mail is wrapped in an S/MIME signature." : "This mail is encrypted.",
                        std::string(openIt));
        if (sealed_ > 0)
            warn("The mail has " + counted(sealed_, "encrypted or sealed part") + ", which cannot be read. " +
                 std::string(openIt));
        return builder_.finish();
    }

private:
    struct Enclosure {
        const MimePart* part;
        std::size_t depth;
    };

    void warn(std::string warning) { builder_.document().warnings.push_back(std::move(warning)); }

    void writeBody(const MimePart& part, int level, std::size_t depth, std::vector<Enclosure>& enclosures) {
        work_.throwIfStopped();
        if (isOneOf(part.type, sealedTypes)) {
            ++sealed_;
            onlySigned_ &= part.opaqueSigned;
        } else if (part.type == "multipart/alternative" && !part.parts.empty()) {
            writeBestOf(part.parts, level, depth + 1, enclosures);
        } else if (isBodyText(part)) {
            writeText(part, level);
        } else if (part.type.starts_with("multipart/")) {
            for (const MimePart& inner : part.parts)
                if (part.type != "multipart/related" || &inner == part.parts.data() || !isDecoration(inner))
                    writeBody(inner, level, depth + 1, enclosures);
        } else if (!isOneOf(part.type, signatureTypes)) {
            enclosures.push_back({&part, depth});
        }
    }

    /// A picture or a style sheet that the body shows. Like those of a web page, it is not read.
    bool isDecoration(const MimePart& part) const {
        return savedPage_ || (part.referenced && (part.type.starts_with("image/") || part.type == "text/css"));
    }

    /// Senders put the richest version last. One that is blank or cannot be read gives way to the one before.
    void writeBestOf(const std::vector<MimePart>& versions, int level, std::size_t depth,
                     std::vector<Enclosure>& enclosures) {
        const std::size_t before = builder_.document().text.size();
        const auto written = [&] { return builder_.document().text.size() > before; };
        std::optional<Error> failure;
        for (auto version = versions.rbegin(); version != versions.rend() && !written(); ++version) {
            try {
                writeBody(*version, level, depth, enclosures);
            } catch (const Error& error) {
                failure = error;
            }
        }
        if (failure && !written())
            throw Error(*failure);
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
    DocumentBuilder builder_;
    std::size_t attachments_ = 0;
    std::size_t sealed_ = 0;
    bool onlySigned_ = true;
    bool hasContent_ = false;
    bool savedPage_ = false;
};

} // namespace

Document readMail(const Source& source, const ReadOptions& options, const Work& work) {
    std::string_view bytes = source.bytes;
    // Headers are ASCII, so a NUL among the first bytes means that an editor saved the file in a wide encoding.
    const bool wide = bytes.substr(0, 4).find('\0') != std::string_view::npos;
    std::string rewritten = wide ? decodeText(bytes, options.encoding) : "";
    if (wide)
        bytes = rewritten;
    // GMime would take a file whose lines end in CR alone for one long header.
    if (bytes.find('\n') == std::string_view::npos) {
        rewritten = std::string(bytes);
        std::replace(rewritten.begin(), rewritten.end(), '\r', '\n');
        bytes = rewritten;
    }
    bytes.remove_prefix(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    bytes.remove_prefix(std::min(bytes.find_first_not_of(" \t\r\n"), bytes.size()));
    if (bytes.empty())
        return {};

    const std::vector<MimePart> messages = parseMessages(bytes, options.maxNesting, work);
    if (messages.empty())
        throw Error(ErrorCode::Damaged, "This is not a mail: it does not start with header lines.",
                    "Save the message again as EML, or read the file with --as text.");
    MailWriter writer(options, work, wide);
    for (const MimePart& message : messages)
        writer.message(message, 1, messages.size() > 1 ? 1 : 0);
    Document document = writer.finish();
    document.title = messages.size() == 1 ? messages[0].subject : "";
    return document;
}

bool startsAsMail(std::string_view start) {
    if (start.starts_with("From "))
        takeLine(start);
    // A memo has From, To and Subject too, so one header must be of the kind that programs write.
    bool addressed = false;
    bool technical = false;
    for (std::string_view line = takeLine(start); !line.empty() && !start.empty(); line = takeLine(start)) {
        if (line.starts_with(' ') || line.starts_with('\t'))
            continue;
        const std::size_t colon = line.find_first_of(": ");
        if (colon == std::string_view::npos || line[colon] != ':')
            return false;
        const std::string name = asciiLower(line.substr(0, colon));
        addressed |= isOneOf(name, "from to subject received mime-version");
        technical |= isOneOf(name, "message-id content-type return-path delivered-to mime-version") ||
                     (name == "from" && line.find('@') != std::string_view::npos);
    }
    return addressed && technical;
}

} // namespace chunkscope
