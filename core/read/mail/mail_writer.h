#pragma once

#include "core/read/formats.h"
#include "core/read/mail/mime.h"

namespace chunkscope {

/// How a message reached the reader.
struct MailSetting {
    /// The whole file was in a wide encoding and is now UTF-8, whatever its parts declare.
    bool transcoded = false;
    /// It is one of several in a mailbox. A body that cannot be read then gets a warning, and is no Error.
    bool amongOthers = false;
};

/// One message with its enclosed messages and attachments.
Document messageDocument(const MimePart& message, MailSetting setting, const ReadOptions& options, const Work& work);

} // namespace chunkscope
