#include "core/clean/pass.h"

namespace chunkscope::cleaning {

Pass::Pass(Rule rule, const Document& document, const CleanOptions& options, Notes& notes, const Work& work)
    : document(document), text(document.text), options(options), notes(notes), work(work), rule_(rule) {}

bool Pass::entersCode(Span span) {
    if (describe(rule_).editsCode)
        return false;
    const auto& blocks = document.blocks;
    while (nextBlock_ < blocks.size() &&
           (blocks[nextBlock_].kind != BlockKind::Code || blocks[nextBlock_].span.end <= span.start))
        ++nextBlock_;
    return nextBlock_ < blocks.size() && blocks[nextBlock_].span.start < span.end;
}

bool Pass::propose(Span span, std::string_view replacement, std::string_view reason) {
    work.throwIfStopped();
    if (span.start < edited_ || span.of(text) == replacement || entersCode(span))
        return false;
    edits_.append({span, replacement, rule_, reason});
    edited_ = span.end;
    return true;
}

std::vector<Span> Pass::prose() const {
    std::vector<Span> stretches{{0, text.size()}};
    for (const Block& block : document.blocks) {
        if (block.kind == BlockKind::Code) {
            stretches.back().end = block.span.start;
            stretches.push_back({block.span.end, text.size()});
        }
    }
    return stretches;
}

} // namespace chunkscope::cleaning
