#pragma once

#include "core/base/work.h"

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace chunkscope {

/// A part of a mail, as GMime parses it. All but `bytes` is valid UTF-8.
struct MimePart {
    /// In lower case, such as "text/plain". A whole message is "message/rfc822", with its body as its one part.
    std::string type;
    std::vector<MimePart> parts;

    std::string subject;
    /// A message's From, To, Cc and Date, as far as it has them.
    std::vector<std::pair<std::string, std::string>> headers;
    bool savedPage = false; ///< a message that a browser or Office wrote to hold a web page

    std::string bytes; ///< without their transfer encoding
    std::string charset;
    std::string fileName;
    bool attached = false;      ///< it is to be shown apart from the body
    bool referenced = false;    ///< it has an id or an address by which the body may show it
    bool transferCoded = false; ///< it came as base64 or quoted-printable
    bool flowed = false;        ///< a line that ends in a space goes on (RFC 3676)
    bool deleteSpace = false;   ///< and that space is not part of the text
    bool cutShort = false;      ///< a multipart that lacks its closing boundary
    bool opaqueSigned = false;  ///< S/MIME that is signed, but not encrypted
};

/// The message in the bytes; none if they are not mail. Throws a limit error where
/// parts nest deeper than `maxNesting`. GMime is started by the first call, from any thread.
std::optional<MimePart> parseMessage(std::string_view bytes, std::size_t maxNesting, const Work& work);

} // namespace chunkscope
