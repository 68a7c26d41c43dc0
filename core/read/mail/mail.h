#pragma once

#include "core/read/formats.h"

namespace chunkscope {

/// A message, a mailbox or a page saved as MHTML: the subject as a heading, sender, recipients and date, the best
/// body, and then enclosed messages and attachments under headings of their own. An attachment that cannot be read
/// gets a warning. A message of which all is encrypted is an Error.
Document readMail(const Source& source, const ReadOptions& options, const Work& work);

/// Whether a file starts with header lines that only mail has.
bool startsAsMail(std::string_view start);

} // namespace chunkscope
