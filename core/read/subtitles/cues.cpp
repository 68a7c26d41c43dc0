#include "core/read/subtitles/cues.h"

#include "core/text/lines.h"
#include "core/text/scanning.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <utility>

namespace chunkscope::subtitles {

namespace {

/// In bytes. What goes on longer after a `<`, a `{` or a `&` is text.
constexpr std::size_t longestTag = 200;
constexpr std::size_t longestReference = 10;
constexpr std::size_t linesBetweenReports = 16384;

/// Of "01:02:03,500" or "02:03.500", with anything after a space.
std::optional<double> secondsOf(std::string_view time) {
    time = trimmed(time);
    std::string digits(time.substr(0, time.find_first_of(" \t")));
    if (digits.find(':') == std::string::npos || digits.find_first_not_of("0123456789:.,") != std::string::npos)
        return std::nullopt;
    std::replace(digits.begin(), digits.end(), ',', '.');
    double seconds = 0;
    for (std::size_t start = 0, end = 0; start < digits.size(); start = end + 1) {
        end = std::min(digits.find(':', start), digits.size());
        double part = 0;
        std::from_chars(digits.data() + start, digits.data() + end, part);
        seconds = seconds * 60 + part;
    }
    return seconds;
}

std::optional<Cue> timingOf(std::string_view line) {
    const std::size_t arrow = line.find("-->");
    const std::optional<double> start =
        arrow == std::string_view::npos ? std::nullopt : secondsOf(line.substr(0, arrow));
    if (!start)
        return std::nullopt;
    return Cue{*start, secondsOf(line.substr(arrow + 3)).value_or(*start)};
}

/// What `&name;` stands for; 0 for a name that is not known.
char32_t referenceTo(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, char32_t>, 8> named{{{"amp", '&'},
                                                                          {"lt", '<'},
                                                                          {"gt", '>'},
                                                                          {"quot", '"'},
                                                                          {"apos", '\''},
                                                                          {"nbsp", ' '},
                                                                          {"lrm", 0x200E},
                                                                          {"rlm", 0x200F}}};
    for (const auto& [known, character] : named)
        if (known == name)
            return character;
    const bool isHex = name.starts_with("#x") || name.starts_with("#X");
    std::uint32_t code = 0;
    if (name.starts_with('#'))
        std::from_chars(name.data() + (isHex ? 2 : 1), name.data() + name.size(), code, isHex ? 16 : 10);
    return code <= 0x10FFFF && code >> 11U != 0x1B ? code : 0;
}

std::string withoutReferences(std::string_view text) {
    std::string result;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view near = text[at] == '&' ? text.substr(at + 1, longestReference) : "";
        const std::size_t end = near.find(';');
        const char32_t character = end == std::string_view::npos ? 0 : referenceTo(near.substr(0, end));
        if (character == 0) {
            result += text[at];
        } else {
            appendUtf8(result, character);
            at += end + 1;
        }
    }
    return collapsed(result);
}

/// The tag that opens the text, such as `<i>`, `<00:01.200>` or SubRip's `{\an8}`. Empty where a `<` is only a sign.
std::string_view tagAtStart(std::string_view text) {
    text = text.substr(0, longestTag);
    const std::size_t end = text.starts_with("{\\") ? text.find('}')
                            : text.starts_with('<') ? text.find('>')
                                                    : std::string_view::npos;
    if (end == std::string_view::npos)
        return {};
    const std::string_view inside = text.substr(1, end - 1).substr(text[1] == '/' ? 1 : 0);
    const std::string name = asciiLower(inside.substr(0, inside.find_first_of(" \t.")));
    const bool isTag =
        text.starts_with('{') || isListed(name, " v c i b u s lang ruby rt font span br br/ ") || secondsOf(inside);
    return isTag ? text.substr(0, end + 1) : "";
}

/// `speaker` is the voice that is open, which may last over several lines of a cue.
void addLine(std::string_view line, std::string& speaker, Cue& cue) {
    std::string text;
    const auto flush = [&] {
        if (std::string words = withoutReferences(std::exchange(text, {})); !words.empty())
            cue.lines.push_back({speaker, std::move(words)});
    };
    bool isInReading = false; // of furigana
    while (!line.empty()) {
        const std::string_view tag = line.front() == '<' || line.front() == '{' ? tagAtStart(line) : "";
        if (tag.starts_with("<v")) {
            flush();
            const std::size_t name = std::min(tag.find_first_of(" \t"), tag.size() - 1);
            speaker = withoutReferences(Span{name, tag.size() - 1}.of(tag));
        } else if (tag.starts_with("<br") || line.starts_with("\\N")) {
            text += ' ';
        } else if (tag.empty() && !isInReading) {
            text += line.front();
        }
        isInReading = tag.starts_with("<rt") || (isInReading && !tag.starts_with("</r"));
        line.remove_prefix(!tag.empty() ? tag.size() : line.starts_with("\\N") ? 2 : 1);
    }
    flush();
}

bool opensOwnBlock(std::string_view line) {
    return isListed(line.substr(0, line.find_first_of(" \t")), " WEBVTT NOTE STYLE REGION ");
}

} // namespace

void forEachCue(std::string_view text, const std::function<void(Cue)>& visit, const Work& work) {
    const bool isWebVtt = trimmed(text).starts_with("WEBVTT");
    Cue cue;
    std::string speaker;
    // A line is the next cue's id if times follow it, so it waits for the line after it.
    std::string_view waiting;
    bool waitingOpensBlock = false;
    bool isAfterBlank = true;
    bool isInOwnBlock = false;
    std::size_t count = 0;
    forEachLine(text, {0, text.size()}, [&](Span span) {
        if (++count % linesBetweenReports == 0)
            work.report("Reading subtitles", static_cast<double>(span.start) / static_cast<double>(text.size()));
        const std::string_view line = trimmed(span.of(text));
        std::optional<Cue> next = timingOf(line);
        const bool isNumber = std::all_of(waiting.begin(), waiting.end(), isAsciiDigit);
        if (!next || !(isNumber || (waitingOpensBlock && isWebVtt)))
            addLine(waiting, speaker, cue);
        isInOwnBlock = !next && !line.empty() && (isInOwnBlock || (isWebVtt && isAfterBlank && opensOwnBlock(line)));
        waiting = next || isInOwnBlock ? "" : line;
        waitingOpensBlock = std::exchange(isAfterBlank, line.empty());
        if (next) {
            visit(std::exchange(cue, std::move(*next)));
            speaker.clear();
        }
    });
    addLine(waiting, speaker, cue);
    visit(std::move(cue));
}

} // namespace chunkscope::subtitles
