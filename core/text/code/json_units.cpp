#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/text/boundaries/graphemes.h"
#include "core/text/code/code_units.h"
#include "core/text/lines.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// An object or array of at most this many bytes is not divided unless its own lines divide it. That keeps the
/// number of parts of a large file on one line in proportion to that of its chunks.
constexpr std::size_t smallJsonBytes = 160;
constexpr std::size_t longestKey = 60;

/// A member of an object, an element of an array, or a record at the top.
struct JsonValue {
    /// With its key, and the comma after it.
    Span span;
    Span key;
    /// Where what lies inside it starts; 0 if it is no object, array or long string.
    std::size_t inside = 0;
    /// Its place in its array.
    std::size_t index = 0;
    bool inArray = false;
    /// It is a record, or a member of the outermost object: a cut beside it parts nothing that belongs together.
    bool standsAlone = false;
};

/// Lists the values in the order of their starts, in one pass that takes any text.
class JsonScanner {
public:
    JsonScanner(std::string_view text, Span json) : text_(text.substr(0, json.end)), at_(json.start) {}

    std::vector<JsonValue> scan(const Work& work) {
        for (; at_ < text_.size(); ++at_) {
            const char byte = text_[at_];
            if (byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t')
                continue;
            work.throwIfStopped();
            if ((byte == '}' || byte == ']') && open_.size() > 1)
                close();
            else
                take(byte);
        }
        for (const Container& container : open_)
            if (container.current != noValue)
                values_[container.current].span.end = trimmed(text_, {0, text_.size()}).end;
        return std::move(values_);
    }

private:
    static constexpr std::size_t noValue = SIZE_MAX;

    struct Container {
        std::size_t start = 0;
        bool isArray = false;
        std::size_t count = 0;
        /// Indexes the values: the one that is being read in this container.
        std::size_t current = noValue;
    };

    void take(char byte) {
        Container& container = open_.back();
        if (container.current == noValue) {
            container.current = values_.size();
            values_.push_back(
                {.span = {at_, at_},
                 .index = container.count++,
                 .inArray = container.isArray,
                 .standsAlone = container.isArray || open_.size() == 1 || (open_.size() == 2 && open_[0].count == 1)});
        }
        JsonValue& value = values_[container.current];
        const std::size_t start = at_;
        if (byte == '"')
            skipString();
        value.span.end = std::min(at_ + 1, text_.size());
        if (byte == '"' && start == value.span.start && open_.size() > 1 && !container.isArray)
            value.key = {start + 1, at_};
        else if (byte == '"' && at_ - start > smallJsonBytes)
            value.inside = value.span.start;
        if (byte == ',')
            container.current = noValue;
        if (byte == '{' || byte == '[') {
            value.inside = at_ + 1;
            open_.push_back({at_, byte == '['});
        }
    }

    void skipString() {
        for (++at_; at_ < text_.size() && text_[at_] != '"' && text_[at_] != '\n'; ++at_)
            if (text_[at_] == '\\' && at_ + 1 < text_.size())
                ++at_;
    }

    void close() {
        const Span container{open_.back().start, at_ + 1};
        open_.pop_back();
        const std::size_t value = open_.back().current;
        values_[value].span.end = container.end;
        if (container.size() <= smallJsonBytes && container.of(text_).find('\n') == std::string_view::npos)
            values_.resize(value + 1);
        if (open_.size() == 1)
            open_.back().current = noValue;
    }

    std::string_view text_;
    std::size_t at_;
    /// The first stands for the file, which holds one value or, as JSON Lines, many.
    std::vector<Container> open_{1};
    std::vector<JsonValue> values_;
};

} // namespace

CodeStructure findJsonStructure(std::string_view text, Span json, const Work& work) {
    const std::vector<JsonValue> values = JsonScanner(text, json).scan(work);
    CodeStructure found;
    auto next = values.begin();
    forEachLine(text, json, [&](Span line) {
        line = trimmed(text, line);
        for (; next != values.end() && next->span.start < line.end; ++next)
            if (next->span.start > line.start && !isContinuation(text[next->span.start]) &&
                canCutAt(text, next->span.start)) {
                found.lines.push_back(trimmed(text, {line.start, next->span.start}));
                line.start = trimmed(text, {next->span.start, line.end}).start;
            }
        if (!line.empty())
            found.lines.push_back(line);
    });
    if (found.lines.empty())
        return found;

    found.joints.assign(found.lines.size(), CodeJoint::Bound);
    const auto firstLineFrom = [&](std::size_t offset) {
        return static_cast<std::size_t>(std::ranges::lower_bound(found.lines, offset, {}, &Span::start) -
                                        found.lines.begin());
    };
    for (const JsonValue& value : values) {
        const SentenceRange lines{firstLineFrom(value.span.start), firstLineFrom(value.span.end)};
        if (lines.empty())
            continue;
        if (value.index > 0)
            found.joints[lines.start] = value.standsAlone ? CodeJoint::Definition : CodeJoint::Statement;
        if (lines.size() > 1 || (value.inside == value.span.start && value.inside > 0))
            found.units.push_back(
                {lines,
                 value.inArray ? "[" + std::to_string(value.index) + "]" : excerpt(value.key.of(text), longestKey),
                 firstLineFrom(value.inside)});
    }
    return found;
}

} // namespace chunkscope
