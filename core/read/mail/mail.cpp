#include "core/read/mail/mail.h"

#include "core/base/error.h"
#include "core/base/wording.h"
#include "core/read/decode.h"
#include "core/read/document_builder.h"
#include "core/read/mail/mail_writer.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// A large mailbox can have thousands of attachments that are not read. The first warnings show what they are like.
constexpr std::size_t mostMailboxWarnings = 50;

Document readMessage(std::string_view bytes, MailSetting setting, const ReadOptions& options, const Work& work) {
    const std::optional<MimePart> message = parseMessage(bytes, options.maxNesting, work);
    if (!message)
        throw Error(ErrorCode::Damaged, "This is not a mail: it does not start with header lines.",
                    "Save the message again as EML, or read the file with --as text.");
    return messageDocument(*message, setting, options, work);
}

Document readMailbox(const std::vector<std::string_view>& messages, bool transcoded, const ReadOptions& options,
                     const Work& work) {
    DocumentBuilder builder;
    std::vector<std::string> warnings;
    std::optional<Error> firstFailure;
    std::size_t lostMessages = 0;
    for (std::size_t i = 0; i < messages.size(); ++i) {
        work.report("Reading the mailbox", static_cast<double>(i) / static_cast<double>(messages.size()));
        const std::string name = "Message " + grouped(i + 1) + " of " + grouped(messages.size());
        try {
            const Document message =
                readMessage(unescapedMessage(messages[i]), {transcoded, true}, options, {work.stop});
            builder.append(message, 0);
            for (const std::string& warning : message.warnings)
                warnings.push_back(std::string(name).append(": ").append(warning));
        } catch (const Error& error) {
            // A lost message matters more than a lost attachment, so it is listed first.
            warnings.insert(warnings.begin() +
                                static_cast<std::ptrdiff_t>(std::min(lostMessages++, mostMailboxWarnings)),
                            name + " was not read. " + error.cause() + " " + error.remedy());
            if (!firstFailure)
                firstFailure.emplace(error.code(), "No message can be read. " + name + ": " + error.cause(),
                                     error.remedy());
        }
    }
    if (firstFailure && lostMessages == messages.size())
        throw Error(*firstFailure);
    if (warnings.size() > mostMailboxWarnings) {
        const std::size_t more = warnings.size() - mostMailboxWarnings;
        warnings.resize(mostMailboxWarnings);
        warnings.push_back("The mailbox has " + counted(more, "more warning") + " like these.");
    }
    Document document = builder.finish();
    document.warnings = std::move(warnings);
    document.title.clear();
    return document;
}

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
    if (!bytes.starts_with("From "))
        return readMessage(bytes, {wide}, options, work);
    const std::vector<std::string_view> messages = splitMailbox(bytes);
    return messages.size() == 1 ? readMessage(unescapedMessage(messages[0]), {wide}, options, work)
                                : readMailbox(messages, wide, options, work);
}

} // namespace chunkscope
