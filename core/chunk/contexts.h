#pragma once

#include "core/chunk/measured_text.h"

#include <map>
#include <string>
#include <string_view>

namespace chunkscope {

/// The context of a chunk, by the sentence in which its own text starts: the headings over it that it does not hold,
/// then the signatures of the definitions around it or the header of the table that it continues. Parts give way,
/// outermost first, until it takes half the size.
class Contexts {
public:
    struct Context {
        std::string text;
        std::size_t length = 0;
    };

    Contexts(std::string_view text, const Outline& outline, const Ruler& ruler, const ChunkOptions& options);

    /// The reference lives as long as this object.
    const Context& at(std::size_t sentence) {
        const Outline::Place& place = outline_.places()[sentence];
        const Key key{place.kind == BlockKind::Heading ? outline_.headings()[place.heading].parent : place.heading,
                      place.kind == BlockKind::Row ? place.block : Outline::none, place.scope};
        if (longest_ > 0 && key != last_->first)
            moveTo(key, sentence);
        return last_->second;
    }

    /// The first of the headings and header lines that lead straight up to a sentence; the sentence if none does.
    std::size_t leadOf(std::size_t sentence) const;

private:
    /// What a context depends on. Each is an index of the outline's, or `Outline::none`.
    struct Key {
        std::uint32_t heading = Outline::none;
        std::uint32_t table = Outline::none;
        std::uint32_t scope = Outline::none;

        friend auto operator<=>(const Key&, const Key&) = default;
    };

    /// Makes the context of this key the last one. The key is that of the sentence.
    [[gnu::noinline]] void moveTo(Key key, std::size_t sentence);
    Context make(const Key& key, std::string_view header) const;
    std::string_view headerOf(std::size_t row) const;

    std::string_view text_;
    const Outline& outline_;
    const Ruler& ruler_;
    /// 0 where chunks get no context.
    std::size_t longest_;
    std::map<Key, Context> known_;
    std::map<Key, Context>::const_iterator last_;
};

} // namespace chunkscope
