#include "core/read/mail/mime.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/read/html/parsing/tags.h"

#include <gmime/gmime.h>

#include <algorithm>
#include <memory>
#include <mutex>

namespace chunkscope {

namespace {

struct Unref {
    void operator()(void* object) const { g_object_unref(object); }
};

template <class Object>
using Owned = std::unique_ptr<Object, Unref>;

std::string lineOf(const char* text) {
    return text == nullptr ? "" : collapsed(validUtf8(text));
}

std::string contentOf(GMimePart* part) {
    GMimeDataWrapper* content = g_mime_part_get_content(part);
    if (content == nullptr)
        return {};
    const Owned<GMimeStream> stream(g_mime_stream_mem_new());
    g_mime_data_wrapper_write_to_stream(content, stream.get());
    const GByteArray* bytes = g_mime_stream_mem_get_byte_array(GMIME_STREAM_MEM(stream.get()));
    return bytes->len == 0 ? "" : std::string(reinterpret_cast<const char*>(bytes->data), bytes->len);
}

/// GMime recurses without a bound into the groups of an address header, and each colon may open one. Any line may be a
/// header of an enclosed message, so all are looked at.
void boundAddressGroups(std::string_view bytes) {
    constexpr std::size_t mostColons = 2048;
    while (!bytes.empty()) {
        std::size_t end = bytes.find('\n');
        while (end < bytes.size() - 1 && (bytes[end + 1] == ' ' || bytes[end + 1] == '\t'))
            end = bytes.find('\n', end + 1);
        const std::string_view field = bytes.substr(0, end);
        bytes.remove_prefix(std::min(bytes.size(), field.size() + 1));
        if (field.size() > mostColons && static_cast<std::size_t>(std::ranges::count(field, ':')) > mostColons &&
            html::isAmong(asciiLower(collapsed(validUtf8(field.substr(0, field.find(':'))))),
                          "from sender reply-to to cc bcc"))
            throw Error(ErrorCode::Limit,
                        "An address header is past the fixed limit of " + counted(mostColons, "group") + ".",
                        "Shorten that header, or read the file with --as text.");
    }
}

/// Recurses no deeper than GMime's own parser, which stops at 1,024 levels.
class Converter {
public:
    Converter(std::size_t maxNesting, const Work& work) : maxNesting_(maxNesting), work_(work) {}

    MimePart message(GMimeMessage* parsed, std::size_t depth) const {
        MimePart result{.type = "message/rfc822", .subject = lineOf(g_mime_message_get_subject(parsed))};
        for (const char* name : {"From", "To", "Cc", "Date"})
            if (std::string value = lineOf(g_mime_object_get_header(GMIME_OBJECT(parsed), name)); !value.empty())
                result.headers.emplace_back(name, std::move(value));
        if (GMimeObject* body = g_mime_message_get_mime_part(parsed))
            result.parts.push_back(part(body, depth + 1));
        result.savedPage = isSavedPage(GMIME_OBJECT(parsed), result);
        return result;
    }

private:
    /// Chrome has a header for it. Office and Internet Explorer write a page with its files that nobody sent to anyone.
    static bool isSavedPage(GMimeObject* parsed, const MimePart& message) {
        const auto header = [&](const char* name) { return g_mime_object_get_header(parsed, name); };
        if (header("Snapshot-Content-Location") != nullptr)
            return true;
        if (message.parts.empty() || header("To") != nullptr || lineOf(header("From")).find('@') != std::string::npos)
            return false;
        const MimePart& body = message.parts.front();
        return body.type == "multipart/related" || (body.type == "text/html" && body.referenced);
    }

    MimePart part(GMimeObject* object, std::size_t depth) const {
        work_.throwIfStopped();
        if (depth > maxNesting_)
            throw limitError("The nesting of the mail's parts", maxNesting_, "levels", "max-nesting");
        if (GMIME_IS_MESSAGE_PART(object))
            if (GMimeMessage* inner = g_mime_message_part_get_message(GMIME_MESSAGE_PART(object)))
                return message(inner, depth);

        GMimeContentType* type = g_mime_object_get_content_type(object);
        MimePart result{.type = asciiLower(lineOf(g_mime_content_type_get_media_type(type)) + '/' +
                                           lineOf(g_mime_content_type_get_media_subtype(type)))};
        if (GMIME_IS_MULTIPART(object)) {
            GMimeMultipart* multipart = GMIME_MULTIPART(object);
            for (int i = 0; i < g_mime_multipart_get_count(multipart); ++i)
                result.parts.push_back(part(g_mime_multipart_get_part(multipart, i), depth + 1));
            result.cutShort = !result.parts.empty() && multipart->write_end_boundary == 0;
            // Where the boundary never occurs, all the text is in what should have been the preamble.
            if (const char* preamble = g_mime_multipart_get_prologue(multipart);
                result.parts.empty() && preamble != nullptr)
                result.bytes = preamble;
        } else if (GMIME_IS_PART(object)) {
            describeLeaf(object, result);
        }
        return result;
    }

    static void describeLeaf(GMimeObject* object, MimePart& result) {
        GMimePart* leaf = GMIME_PART(object);
        const auto parameter = [&](const char* name) {
            return asciiLower(lineOf(g_mime_object_get_content_type_parameter(object, name)));
        };
        const GMimeContentEncoding coding = g_mime_part_get_content_encoding(leaf);
        result.bytes = contentOf(leaf);
        result.charset = parameter("charset");
        result.fileName = lineOf(g_mime_part_get_filename(leaf));
        result.attached = g_mime_part_is_attachment(leaf) != 0;
        result.referenced =
            g_mime_part_get_content_id(leaf) != nullptr || g_mime_part_get_content_location(leaf) != nullptr;
        result.transferCoded =
            coding == GMIME_CONTENT_ENCODING_BASE64 || coding == GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE;
        result.flowed = parameter("format") == "flowed";
        result.deleteSpace = parameter("delsp") == "yes";
        result.opaqueSigned = parameter("smime-type") == "signed-data";
    }

    std::size_t maxNesting_;
    const Work& work_;
};

} // namespace

std::optional<MimePart> parseMessage(std::string_view bytes, std::size_t maxNesting, const Work& work) {
    static std::once_flag started;
    std::call_once(started, g_mime_init);

    boundAddressGroups(bytes);
    const Owned<GMimeStream> stream(g_mime_stream_mem_new_with_buffer(bytes.data(), bytes.size()));
    const Owned<GMimeParser> parser(g_mime_parser_new_with_stream(stream.get()));
    const Owned<GMimeMessage> message(g_mime_parser_construct_message(parser.get(), nullptr));
    if (!message)
        return std::nullopt;
    return Converter(maxNesting, work).message(message.get(), 0);
}

} // namespace chunkscope
