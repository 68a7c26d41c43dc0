#include "core/read/office/word/word_numbering.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/read/office/numbers/numerals.h"

#include <algorithm>

namespace chunkscope::office {

namespace {

/// A pattern such as "Article %1.%2" is repeated for each item, so its length is bounded.
constexpr std::size_t longestPattern = 100;
/// Word's own bound. A level's style is compared for each item.
constexpr std::size_t longestStyleId = 253;

} // namespace

WordNumbering::Level WordNumbering::readLevel(Xml level) {
    Level result;
    if (level["numFmt"])
        result.format = level["numFmt"].attribute("val");
    result.pattern = excerpt(level["lvlText"].text("val"), longestPattern);
    if (result.format == "bullet")
        result.pattern = bulletMarker(level["rPr"]["rFonts"].attribute("ascii"), result.pattern);
    result.style = level["pStyle"].attribute("val").substr(0, longestStyleId);
    result.start = level["start"].integer().value_or(0);
    result.restartsAfter = level["lvlRestart"].count("val", levelCount);
    result.isLegal = level["isLgl"].isOn();
    return result;
}

WordNumbering::WordNumbering(Xml numbering, WordStyles& styles) {
    for (const Xml element : numbering) {
        if (element.is("abstractNum")) {
            Definition& definition = definitions_[element.integer("abstractNumId").value_or(0)];
            definition.linkedStyle = element["numStyleLink"].attribute("val");
            for (const Xml level : element)
                if (level.is("lvl") && level.count("ilvl") < levelCount)
                    definition.levels[level.count("ilvl")] = readLevel(level);
        } else if (element.is("num")) {
            List& list = lists_[element.integer("numId").value_or(0)];
            list.definition = element["abstractNumId"].integer().value_or(0);
            for (const Xml change : element) {
                if (change["lvl"])
                    list.ownLevels[change.count("ilvl")] = readLevel(change["lvl"]);
                if (const auto start = change["startOverride"].integer())
                    list.ownStarts[change.count("ilvl")] = *start;
            }
        }
    }
    lists_.erase(0); // stands for "no list"

    // A definition may only name a numbering style, whose own list has the levels.
    std::map<int, int> linked;
    for (const auto& [id, definition] : definitions_)
        if (const auto list = lists_.find(styles.listOf(definition.linkedStyle).value_or(0)); list != lists_.end())
            linked[id] = list->second.definition;
    for (auto& [id, list] : lists_)
        if (const auto link = linked.find(list.definition); link != linked.end())
            list.definition = link->second;
}

const WordNumbering::Level& WordNumbering::levelOf(const List& list, const Definition& definition, std::size_t depth) {
    const auto own = list.ownLevels.find(depth);
    return own != list.ownLevels.end() ? own->second : definition.levels[depth];
}

std::string WordNumbering::label(const List& list, const Definition& definition, std::size_t depth) {
    const Level& level = levelOf(list, definition, depth);
    if (level.format == "bullet")
        return level.pattern;
    std::string text;
    for (std::size_t at = 0; at < level.pattern.size(); ++at) {
        const char following = level.pattern[at + 1];
        if (level.pattern[at] != '%' || following < '1' || following > '9') {
            text += level.pattern[at];
            continue;
        }
        ++at;
        if (const auto shown = static_cast<std::size_t>(following - '1'); shown <= depth) {
            const std::string_view format = levelOf(list, definition, shown).format;
            text += numeral(*definition.counts[shown], level.isLegal && format != "decimalZero" ? "decimal" : format);
        }
    }
    return std::string(trimmed(text));
}

ListLabel WordNumbering::next(const WordFormat& paragraph) {
    const auto found = lists_.find(paragraph.list.value_or(0));
    if (found == lists_.end())
        return {};
    List& list = found->second;
    Definition& definition = definitions_[list.definition];

    auto depth = static_cast<std::size_t>(std::clamp<int>(paragraph.listLevel.value_or(0), 0, levelCount - 1));
    if (!paragraph.listLevel && !paragraph.listStyle.empty())
        for (std::size_t level = 0; level < levelCount; ++level)
            if (levelOf(list, definition, level).style == paragraph.listStyle)
                depth = level;

    for (std::size_t level = 0; level < levelCount; ++level) {
        std::optional<std::int64_t>& count = definition.counts[level];
        const auto ownStart = list.ownStarts.find(level);
        const bool hasOwnStart = ownStart != list.ownStarts.end();
        if (level > depth) {
            if (depth < levelOf(list, definition, level).restartsAfter)
                count.reset();
        } else if (!count || (level == depth && hasOwnStart && !list.begun[level])) {
            count = hasOwnStart ? ownStart->second : levelOf(list, definition, level).start;
            list.begun[level] = true;
        } else if (level == depth) {
            ++*count;
        }
    }
    return {label(list, definition, depth), depth > 0 ? static_cast<int>(depth) : paragraph.listIndent};
}

} // namespace chunkscope::office
