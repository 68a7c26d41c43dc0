#include "core/retrieval/questions/foreign_chunks.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/retrieval/questions/json_lines_input.h"
#include "core/retrieval/questions/passage_finder.h"
#include "core/retrieval/scores/scores.h"

#include <nlohmann/json.hpp>

namespace chunkscope {

namespace {

std::string stringAt(const JsonObject& object, const char* name) {
    const auto field = object.find(name);
    return field != object.end() && field->is_string() ? field->get<std::string>() : std::string();
}

ForeignChunk chunkOf(const JsonObject& object, std::size_t line) {
    const char* name = object.contains("page_content") ? "page_content" : "text";
    if (!object.contains(name) || !object[name].is_string())
        throw Error(ErrorCode::Damaged, R"(There is no string named "text" or "page_content".)",
                    R"(Write each chunk as {"text": "..."}.)");
    ForeignChunk chunk{stringAt(object, name), stringAt(object, "context"), stringAt(object, "doc_id"), line};
    if (chunk.document.empty() && object.contains("metadata"))
        chunk.document = stringAt(object["metadata"], "source");
    return chunk;
}

std::string_view fileName(std::string_view path) {
    return path.substr(path.find_last_of("/\\") + 1);
}

/// Places chunks in one document. Each way gives the stretches of the cleaned text that the chunk holds, or none.
class Aligner {
public:
    explicit Aligner(const EvidenceSource& source)
        : source_(source), text_(source.cleaned.document.text), cleaned_(text_), extracted_(source.extracted.text) {}

    std::vector<Span> asItIs(std::string_view chunk) {
        // Not by search, which in a text that repeats itself would see an overlap that is not there.
        const std::size_t next = trimmed(text_, {last_.end, text_.size()}).start;
        if (last_.end < text_.size() && text_.substr(next).starts_with(chunk) && !overlapped_)
            return {{next, next + chunk.size()}};
        return listOf(
            cleaned_.exact(chunk, std::max(afterStart(), last_.end + 1 - std::min(last_.end + 1, chunk.size()))));
    }

    std::vector<Span> byItsLetters(std::string_view chunk) { return listOf(cleaned_.loose(chunk, afterStart())); }

    std::vector<Span> anywhere(std::string_view chunk) {
        for (const auto how : {&PassageFinder::exact, &PassageFinder::loose}) {
            if (const auto span = (cleaned_.*how)(chunk, 0))
                return {*span};
            if (const auto span = (extracted_.*how)(chunk, 0))
                if (const Span kept = trimmed(text_, source_.cleaned.map.fromSource(*span)); !kept.empty())
                    return {kept};
        }
        return {};
    }

    std::vector<Span> inPart(std::string_view chunk) { return cleaned_.sharedStretches(chunk, afterStart()); }

    void place(std::size_t chunk, const std::vector<Span>& stretches) {
        overlapped_ = stretches.front().start < last_.end;
        last_ = {stretches.front().start, stretches.back().end};
        placed_.push_back({last_, chunk});
        held_.insert(held_.end(), stretches.begin(), stretches.end());
    }

    Alignment::InDocument finish() {
        std::sort(placed_.begin(), placed_.end());
        std::vector<Span> held = united(std::move(held_));
        held.push_back({text_.size(), text_.size()});
        std::vector<Span> lost;
        std::size_t from = 0;
        for (const Span span : held) {
            if (const Span gap = trimmed(text_, {from, span.start}); !skeletonOf(gap.of(text_)).empty())
                lost.push_back(gap);
            from = span.end;
        }
        return {std::move(placed_), std::move(lost)};
    }

private:
    static std::vector<Span> listOf(std::optional<Span> span) {
        return span ? std::vector{*span} : std::vector<Span>();
    }
    std::size_t afterStart() const { return last_.empty() ? 0 : last_.start + 1; }

    const EvidenceSource& source_;
    std::string_view text_;
    PassageFinder cleaned_;
    PassageFinder extracted_;
    Span last_;
    bool overlapped_ = false;
    std::vector<Alignment::Placed> placed_;
    std::vector<Span> held_;
};

} // namespace

std::vector<ForeignChunk> loadForeignChunks(const std::filesystem::path& file) {
    try {
        std::vector<ForeignChunk> chunks;
        forEachJsonLine(readJsonLinesFile(file),
                        [&](const JsonObject& object, std::size_t line) { chunks.push_back(chunkOf(object, line)); });
        if (chunks.empty())
            throw Error(ErrorCode::Damaged, "The file holds no chunk.", R"(Write one {"text": "..."} on each line.)");
        return chunks;
    } catch (const Error& error) {
        throw error.in(file.string());
    }
}

Alignment alignChunks(const std::vector<ForeignChunk>& chunks, const std::vector<EvidenceSource>& documents,
                      const Work& work) {
    std::vector<Aligner> aligners(documents.begin(), documents.end());
    Alignment alignment;
    std::size_t current = 0;
    const auto align = [&](std::size_t index) {
        std::vector<std::size_t> named;
        std::vector<std::size_t> all;
        for (std::size_t step = 0; step < documents.size(); ++step) {
            all.push_back((current + step) % documents.size());
            if (fileName(documents[all.back()].docId) == fileName(chunks[index].document))
                named.push_back(all.back());
        }
        for (const auto way : {&Aligner::asItIs, &Aligner::byItsLetters, &Aligner::anywhere, &Aligner::inPart})
            for (const std::size_t document : named.empty() ? all : named)
                if (const auto stretches = (aligners[document].*way)(trimmed(chunks[index].text)); !stretches.empty()) {
                    aligners[current = document].place(index, stretches);
                    alignment.altered += way == &Aligner::inPart ? 1 : 0;
                    return true;
                }
        return false;
    };
    for (std::size_t i = 0; i < chunks.size(); ++i) {
        work.report("Aligning chunks", static_cast<double>(i) / static_cast<double>(chunks.size()));
        if (trimmed(chunks[i].text).empty() || !align(i))
            alignment.strays.push_back(i);
    }
    for (Aligner& aligner : aligners)
        alignment.documents.push_back(aligner.finish());
    return alignment;
}

} // namespace chunkscope
