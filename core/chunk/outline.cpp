#include "core/chunk/outline.h"

#include "core/base/utf8.h"
#include "core/text/boundaries/sentences.h"
#include "core/text/boundaries/words.h"
#include "core/text/lines.h"

#include <algorithm>

namespace chunkscope {

namespace {

constexpr std::size_t stretchBytes = 256;

} // namespace

Outline::Outline(const Document& document, std::string_view language, const Work& work)
    : document_(document), sentences_(findSentences(document, language, work)), revisions_(revisionsOf(document)) {
    const auto joints = parseCode(work);
    auto joint = joints.begin();
    const std::vector<Block>& blocks = document.blocks;
    places_.reserve(sentences_.size());
    std::vector<std::uint8_t> levels;
    std::size_t next = 0;
    const Block* outer = nullptr;
    std::size_t reached = 0;
    for (const Span sentence : sentences_) {
        const Block* const outerBefore = outer;
        for (; next < blocks.size() && blocks[next].span.start <= sentence.start; ++next)
            if (blocks[next].kind != BlockKind::Row || outer == nullptr || outer->kind != BlockKind::Table)
                outer = &blocks[next];
        if (outer != nullptr && !outer->span.contains(sentence.start))
            outer = nullptr;

        Place place;
        const std::string_view gap = Span{reached, sentence.start}.of(document.text);
        place.afterBlankLine = countLineEnds(gap) > 1;
        place.announced = reached > 0 && document.text[reached - 1] == ':';
        place.kind = outer != nullptr ? outer->kind : BlockKind::Paragraph;
        if (place.kind == BlockKind::Table && blocks[next - 1].level != Block::headerRow)
            place.kind = BlockKind::Row;
        if (places_.empty() || outer != outerBefore || (place.afterBlankLine && !place.isVerbatim()))
            blockStarts_.push_back(static_cast<std::uint32_t>(places_.size()));
        place.block = static_cast<std::uint32_t>(blockStarts_.size() - 1);
        if (joint != joints.end() && joint->first == places_.size()) {
            place.parsed = true;
            place.joint = joint++->second;
        }
        place.before = boundaryBefore(place, gap);

        if (outer != nullptr && place.kind == BlockKind::Heading) {
            std::uint32_t parent = places_.empty() ? none : places_.back().heading;
            while (parent != none && levels[parent] >= outer->level)
                parent = headings_[parent].parent;
            headings_.push_back({sentence, headingText(document, *outer), parent});
            levels.push_back(outer->level);
        }
        place.heading = headings_.empty() ? none : static_cast<std::uint32_t>(headings_.size() - 1);
        stretchStarts_.resize((sentence.end - 1) / stretchBytes + 1, static_cast<std::uint32_t>(places_.size()));
        places_.push_back(place);
        reached = sentence.end;
    }
    blockStarts_.push_back(static_cast<std::uint32_t>(places_.size()));
    stretchStarts_.push_back(static_cast<std::uint32_t>(places_.size()));
    nestUnits();
}

Boundary Outline::boundaryBefore(const Place& place, std::string_view gap) const {
    if (places_.empty())
        return Boundary::Document;
    if (place.kind == BlockKind::Heading)
        return Boundary::Heading;
    if (place.block != places_.back().block)
        return place.kind == BlockKind::ListItem && places_.back().kind == place.kind ? Boundary::ListItem
                                                                                      : Boundary::Paragraph;
    if (place.parsed && place.joint == CodeJoint::Definition)
        return Boundary::Definition;
    if (place.kind == BlockKind::Code)
        return place.afterBlankLine ? Boundary::CodeGap : Boundary::CodeLine;
    if (place.isVerbatim())
        return Boundary::Row;
    return countLineEnds(gap) > 0 ? Boundary::Line : Boundary::Sentence;
}

std::size_t Outline::sentenceAt(std::size_t offset) const {
    const std::size_t stretch = offset / stretchBytes;
    if (stretch + 1 >= stretchStarts_.size())
        return sentences_.size();
    // A stretch has few sentences, and counting them is quicker than a search whose every step is a guess.
    std::size_t index = stretchStarts_[stretch];
    for (std::size_t i = index; i < stretchStarts_[stretch + 1]; ++i)
        index += sentences_[i].end <= offset ? 1 : 0;
    return index;
}

SentenceRange Outline::sentencesIn(Span span) const {
    const std::size_t last = sentenceAt(span.end);
    return {sentenceAt(span.start), last + (last < sentences_.size() && sentences_[last].start < span.end ? 1 : 0)};
}

SentenceRange Outline::blockAround(std::size_t sentence) const {
    const std::uint32_t block = places_[sentence].block;
    return {blockStarts_[block], blockStarts_[block + 1]};
}

Boundary Outline::boundaryAt(std::size_t offset, std::size_t index) const {
    if (index == sentences_.size())
        return Boundary::Document;
    if (offset <= sentences_[index].start)
        return places_[index].before;
    if (isInsideWord(document_.text, offset))
        return Boundary::Grapheme;
    const Span before = trimmed(document_.text, {sentences_[index].start, offset});
    return endsClause(document_.text, before.end) ? Boundary::Clause : Boundary::Word;
}

bool Outline::barsOverlapAt(std::size_t offset) const {
    const std::size_t index = sentenceAt(offset);
    if (index == sentences_.size() || places_[index].kind == BlockKind::Heading)
        return true;
    return places_[index == 0 || offset > sentences_[index].start ? index : index - 1].barsOverlap();
}

std::vector<std::string> Outline::sectionOf(Span span) const {
    std::vector<std::string> path;
    std::size_t index = sentenceAt(span.start);
    if (index == sentences_.size())
        return path;
    while (places_[index].kind == BlockKind::Heading && index + 1 < sentences_.size() &&
           sentences_[index + 1].start < span.end)
        ++index;
    for (std::uint32_t heading = places_[index].heading; heading != none; heading = headings_[heading].parent)
        if (!headings_[heading].text.empty())
            path.insert(path.begin(), headings_[heading].text);
    return path;
}

std::string_view Outline::contentTypeOf(Span span) const {
    std::string_view type;
    for (std::size_t i = sentenceAt(span.start); i < sentences_.size() && sentences_[i].start < span.end; ++i) {
        const Place& place = places_[i];
        if (place.kind == BlockKind::Heading)
            continue;
        const std::string_view own = place.kind == BlockKind::Code ? "code" : place.isVerbatim() ? "table" : "text";
        if (!type.empty() && type != own)
            return "mixed";
        type = own;
    }
    return type.empty() ? "text" : type;
}

} // namespace chunkscope
