#include "core/read/subtitles/subtitles.h"

#include "core/read/decode.h"
#include "core/read/document_builder.h"
#include "core/read/subtitles/cues.h"
#include "core/text/scanning.h"

#include <algorithm>

namespace chunkscope {

namespace {

using subtitles::Cue;
using subtitles::SpokenLine;

/// In seconds. A paragraph ends at the end of a sentence after the shorter pause, and anywhere after the longer.
constexpr double shortPause = 2;
constexpr double longPause = 10;
/// In bytes. A paragraph ends at the end of a sentence past the smaller size, and with any cue past the larger, since
/// automatic captions have no full stops.
constexpr std::size_t usualParagraph = 600;
constexpr std::size_t longestParagraph = 1500;
/// In seconds. Captions that roll up are joined by cues that are shown no longer than this.
constexpr double longestRollStep = 0.05;
constexpr std::size_t mostWordsInName = 4;
constexpr std::size_t longestSpeakerName = 60;

/// Meeting programs write "Ann Oak: " before each cue, with no tag. Empty if the line does not start so.
std::string_view typedName(std::string_view text) {
    const std::size_t colon = text.substr(0, longestSpeakerName).find(": ");
    const std::string_view name = text.substr(0, colon == std::string_view::npos ? 0 : colon);
    return countWords(name) <= mostWordsInName && isLetter(pointAt(name, 0)) ? name : "";
}

bool endsSentence(std::string_view text) {
    const std::size_t end = skipBackWhile(text, text.size(), [](char32_t c) { return isOneOf(c, U"\"'”’»)]」"); });
    return isOneOf(pointBefore(text, end), U".!?。！？؟।");
}

class Transcript {
public:
    void add(Cue cue) {
        const double pause = cue.start - lastEnd_;
        // Captions that roll up show the last line again, over the new one or alone for an instant.
        const bool mayRoll = pause < longestRollStep && (cue.lines.size() > 1 || cue.end - cue.start < longestRollStep);
        std::size_t repeated = mayRoll ? std::min(cue.lines.size(), lastLines_.size()) : 0;
        while (repeated > 0 && !std::equal(lastLines_.end() - repeated, lastLines_.end(), cue.lines.begin()))
            --repeated;

        const bool isSentenceEnd = endsSentence(paragraph_);
        if (pause > (isSentenceEnd ? shortPause : longPause) ||
            paragraph_.size() > (isSentenceEnd ? usualParagraph : longestParagraph))
            endParagraph();
        for (std::size_t index = repeated; index < cue.lines.size(); ++index)
            addLine(cue.lines[index], index == 0);
        lastEnd_ = cue.end;
        if (!cue.lines.empty())
            lastLines_.assign(cue.lines.end() - std::min(cue.lines.size(), mostRollingLines), cue.lines.end());
    }

    Document finish() {
        endParagraph();
        return builder_.finish();
    }

private:
    static constexpr std::size_t mostRollingLines = 4;

    void addLine(const SpokenLine& line, bool opensCue) {
        std::string_view text = line.text;
        std::string_view speaker = line.speaker;
        if (const std::string_view name = speaker.empty() && opensCue ? typedName(text) : ""; !name.empty()) {
            speaker = name;
            text.remove_prefix(name.size() + 2);
        }
        // A dash or ">>" says that another person speaks.
        const bool isNewTurn = text.starts_with("- ") || text.starts_with("– ") || text.starts_with(">> ");
        if (isNewTurn)
            text.remove_prefix(text.find(' ') + 1);
        if (isNewTurn || (speaker != speaker_ && (!speaker.empty() || (opensCue && endsSentence(paragraph_))))) {
            endParagraph();
            speaker_ = speaker;
        }
        if (paragraph_.empty() && !speaker.empty())
            paragraph_.append(speaker).append(": ");
        else if (!paragraph_.empty() && !(isSquareOrUnspaced(pointBefore(paragraph_, paragraph_.size())) &&
                                          isSquareOrUnspaced(pointAt(text, 0))))
            paragraph_ += ' ';
        paragraph_ += text;
    }

    static bool isSquareOrUnspaced(char32_t c) { return isSquareGlyph(c) || isUnspaced(c); }

    void endParagraph() {
        builder_.paragraph(paragraph_);
        paragraph_.clear();
    }

    DocumentBuilder builder_;
    std::string paragraph_;
    std::string speaker_;
    std::vector<SpokenLine> lastLines_;
    double lastEnd_ = 0;
};

Document readSubtitles(const Source& source, const ReadOptions& options, const Work& work) {
    Transcript transcript;
    subtitles::forEachCue(
        decodeText(source.bytes, options.encoding), [&](Cue cue) { transcript.add(std::move(cue)); }, work);
    return transcript.finish();
}

} // namespace

Format subtitlesFormat() {
    return {"subtitles", "Subtitles",   {".vtt", ".srt"},
            nullptr,     readSubtitles, [](std::string_view start) { return start.starts_with("WEBVTT"); }};
}

} // namespace chunkscope
