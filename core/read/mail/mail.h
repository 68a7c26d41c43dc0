#pragma once

// Reads mail: single messages, mbox files, and web pages that were saved as MHTML. mailbox.h divides an mbox file into
// messages, mime.h parses one message with GMime, and mail_writer.h turns its parts into a Document. Start at readMail.

#include "core/read/formats.h"
#include "core/read/mail/mailbox.h"

namespace chunkscope {

/// A message, a mailbox or a page saved as MHTML: the subject as a heading, sender, recipients and date, the best
/// body, and then enclosed messages and attachments under headings of their own. An attachment, or one of several
/// messages, that cannot be read gets a warning. A file of which nothing can be read is an Error.
Document readMail(const Source& source, const ReadOptions& options, const Work& work);

} // namespace chunkscope
