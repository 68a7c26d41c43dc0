#include "core/read/mail/mailbox.h"

#include "core/base/utf8.h"
#include "core/text/pattern.h"
#include "core/text/scanning.h"

#include <algorithm>

namespace chunkscope {

namespace {

constexpr std::string_view envelopeStart = "From ";
/// How much of what follows an odd envelope line is searched for a mail's headers.
constexpr std::size_t longestHeaders = 16384;

/// The name of the header that a line starts, or nothing.
std::string_view headerName(std::string_view line) {
    const std::size_t colon = line.find_first_of(": ");
    return colon != std::string_view::npos && line[colon] == ':' ? line.substr(0, colon) : "";
}

/// Programs differ in how they write the sender and the date, so an unusual line counts if a mail's headers follow it.
bool startsWithEnvelope(std::string_view bytes) {
    static const Pattern usual(
        R"(^From \S* +[A-Z][a-z]{2},? +(\d\d? [A-Z][a-z]{2} \d{4}|[A-Z][a-z]{2} +\d\d?) +\d\d?:\d\d)");
    static const Pattern unusual(R"(^From (\S* *$|\S+@|- |.*\d:\d\d:\d\d))");
    const std::string line = validUtf8(takeLine(bytes));
    if (usual.find(line))
        return true;
    return unusual.find(line) && startsAsMail(bytes.substr(0, longestHeaders));
}

} // namespace

std::string_view takeLine(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    return line;
}

std::vector<std::string_view> splitMailbox(std::string_view bytes) {
    std::vector<std::string_view> messages;
    while (!bytes.empty()) {
        takeLine(bytes);
        std::size_t end = bytes.find("\nFrom ");
        while (end != std::string_view::npos && !startsWithEnvelope(bytes.substr(end + 1)))
            end = bytes.find("\nFrom ", end + 1);
        messages.push_back(bytes.substr(0, end == std::string_view::npos ? end : end + 1));
        bytes.remove_prefix(messages.back().size());
    }
    return messages;
}

std::string unescapedMessage(std::string_view stored) {
    std::string message;
    std::size_t copied = 0;
    for (std::size_t at = stored.find("\n>"); at != std::string_view::npos; at = stored.find("\n>", at + 1)) {
        const std::size_t words = std::min(stored.find_first_not_of('>', at + 1), stored.size());
        if (stored.substr(words).starts_with(envelopeStart)) {
            message += Span{copied, at + 1}.of(stored);
            copied = at + 2;
        }
    }
    return message.append(stored.substr(copied));
}

bool startsAsMail(std::string_view start) {
    if (start.starts_with(envelopeStart))
        takeLine(start);
    // A memo has From, To and Subject too, so one header must be of the kind that programs write.
    bool addressed = false;
    bool technical = false;
    for (std::string_view line = takeLine(start); !line.empty() && !start.empty(); line = takeLine(start)) {
        if (line.starts_with(' ') || line.starts_with('\t'))
            continue;
        const std::string name = asciiLower(headerName(line));
        if (name.empty())
            return false;
        addressed |= isListed(name, " from to subject received mime-version ");
        technical |= isListed(name, " message-id content-type return-path delivered-to mime-version ") ||
                     (name == "from" && line.find('@') != std::string_view::npos);
    }
    return addressed && technical;
}

} // namespace chunkscope
