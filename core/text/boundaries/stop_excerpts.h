#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace chunkscope {

/// The parts of a line of running text that decide where its sentences end, joined into one short text.
///
/// Unicode's rules for sentences look at the letter before a stop, and at what follows it up to the next letter. The
/// plain words between two stops cannot change a break, and leaving them out spares ICU most of an English text:
/// "It rained all day. We stayed in." becomes " day. Wd in.". Whatever is not ASCII is kept.
class StopExcerpts {
public:
    /// So many bytes before each stop are kept.
    static constexpr std::size_t bytesBefore = 4;

    /// Takes the excerpts of another text. Its line ends must be meant as spaces, since most are left out.
    void assign(std::string_view text);

    /// The caller may respell it byte for byte.
    std::string& joined() { return joined_; }

    /// Where an offset into the joined excerpts lies in the whole text.
    std::size_t offsetInText(std::size_t offset) const;

private:
    struct Start {
        std::size_t inJoined;
        std::size_t inText;
    };

    std::string joined_;
    std::vector<Start> starts_;
};

} // namespace chunkscope
