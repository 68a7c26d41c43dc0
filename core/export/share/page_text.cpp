#include "core/export/share/page_text.h"

#include "core/base/utf8.h"
#include "core/clean/redline.h"
#include "core/export/plain_message.h"

#include <algorithm>

namespace chunkscope {

namespace {

constexpr std::string_view blankSign = "░";

/// The text that excluded chunks hold and no other chunk does.
std::vector<Span> excludedSpans(const Result& result) {
    std::vector<Span> spans;
    std::size_t keptUpTo = 0;
    for (std::size_t index = 0; index < result.chunks().size(); ++index) {
        const Span span = result.chunks()[index].span;
        if (result.isExcluded(index)) {
            spans.push_back({std::max({span.start, keptUpTo, spans.empty() ? 0 : spans.back().end}), span.end});
        } else {
            for (auto last = spans.rbegin(); last != spans.rend() && last->end > span.start; ++last)
                last->end = span.start;
            keptUpTo = std::max(keptUpTo, span.end);
        }
        while (!spans.empty() && spans.back().empty())
            spans.pop_back();
    }
    return spans;
}

} // namespace

PageText::PageText(Result result) : result_(std::move(result)), blanks_(excludedSpans(result_)) {
    const std::string_view text = result_.text();
    units_.reserve(text.size() + 1);
    std::uint32_t unit = 0;
    for (std::size_t at = 0; at < text.size();) {
        const auto [point, size] = decodeAt(text, at);
        const bool blanked = !isSpace(point) && isBlanked({at, at + size});
        shown_ += blanked ? blankSign : text.substr(at, size);
        units_.insert(units_.end(), size, unit);
        unit += point > 0xFFFF && !blanked ? 2 : 1;
        at += size;
    }
    units_.push_back(unit);
    for (const Block& block : result_.document().blocks) {
        if (block.kind == BlockKind::Heading && isBlanked(block.span))
            blankedHeadings_.push_back(headingText(result_.document(), block));
        if (block.kind == BlockKind::Row && block.level == Block::headerRow && isBlanked(block.span))
            blankedHeadings_.emplace_back(block.span.of(text));
    }
    std::erase(blankedHeadings_, "");
}

std::string_view PageText::contextOnPage(std::string_view context) const {
    const auto isIn = [&](const std::string& heading) { return context.find(heading) != std::string_view::npos; };
    return std::ranges::any_of(blankedHeadings_, isIn) ? "░░░" : context;
}

bool PageText::isBlanked(Span span) const {
    const auto next = std::ranges::upper_bound(blanks_, span.start, {}, &Span::end);
    return next != blanks_.end() && next->intersects(span);
}

nlohmann::json PageText::json(const PageMasking& masking) const {
    auto blocks = nlohmann::json::array();
    for (const Block& block : result_.document().blocks) {
        const Span span = onPage(block.span);
        if (block.kind == BlockKind::Heading || block.kind == BlockKind::Table || block.kind == BlockKind::Code)
            blocks.push_back({span.start, span.end, block.kind == BlockKind::Heading ? "heading" : "verbatim"});
    }
    std::vector<std::string> notices;
    for (const std::string& warning : result_.document().warnings)
        notices.push_back(masking(plainMessage(warning)));
    if (const auto reason = result_.emptyReason())
        notices.push_back(masking(plainMessage(*reason)));
    if (hasBlanks())
        notices.push_back("Text that a reviewer excluded is shown as " + std::string(blankSign) + ".");
    return {{"text", shown_}, {"blocks", blocks}, {"notices", notices}};
}

nlohmann::json PageText::tokensJson() const {
    const std::string_view text = result_.text();
    SpanColumns spans;
    std::vector<std::uint32_t> ids;
    for (auto [id, span] : result_.tokenizer->isEstimate() ? std::vector<Token>() : result_.tokenizer->encode(text)) {
        // A token that holds a part of a character is shown on all of it.
        while (span.end < text.size() && isContinuation(text[span.end]))
            ++span.end;
        if (isBlanked({span.start, std::max(span.end, span.start + 1)}))
            continue;
        spans.add(onPage(span));
        ids.push_back(id);
    }
    nlohmann::json columns = spans.json();
    columns["id"] = ids;
    return columns;
}

nlohmann::json PageText::editsJson(const PageMasking& masking, const Work& work) const {
    const Redline redline(*result_.extracted, *result_.cleaned, work);
    auto edits = nlohmann::json::array();
    for (const Redline::Mark& mark : redline.marks()) {
        work.throwIfStopped();
        const Span span = onPage(mark.in(Redline::Text::Cleaned));
        // A lesson has no corrections but those that PageMasking makes.
        const bool isMasked = mark.rules.has(Rule::Pii) || mark.rules.has(Rule::Corrections);
        const RuleInfo& rule = describe(isMasked ? Rule::Pii : mark.rule);
        const bool isSecret = isMasked || mark.rules.has(Rule::Replace);
        edits.push_back({{"start", span.start},
                         {"end", span.end},
                         {"removed", isSecret ? "" : masking(mark.removed.of(redline.document().text))},
                         {"rule", rule.label},
                         {"reason", isSecret ? "What stood here is not in this page." : rule.help}});
    }
    return edits;
}

void SpanColumns::add(Span span) {
    gaps_.push_back(static_cast<std::ptrdiff_t>(span.start) - static_cast<std::ptrdiff_t>(end_));
    lengths_.push_back(span.size());
    end_ = span.end;
}

} // namespace chunkscope
