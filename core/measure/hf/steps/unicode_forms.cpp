#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/measure/hf/steps/characters.h"
#include "core/measure/hf/steps/normalizers.h"

#include <unicode/unorm2.h>
#include <unicode/utf16.h>

#include <algorithm>
#include <array>

namespace chunkscope::hf {
namespace {

/// Works on one character and its marks at a time, so that the result can be traced back to them.
class UnicodeForm final : public Normalizer {
public:
    UnicodeForm(bool compose, bool compatibility) : compose_(compose) {
        UErrorCode status = U_ZERO_ERROR;
        form_ = unorm2_getInstance(nullptr, compatibility ? "nfkc" : "nfc", compose ? UNORM2_COMPOSE : UNORM2_DECOMPOSE,
                                   &status);
        if (U_FAILURE(status))
            throw Error(ErrorCode::Tokenizer, "ICU's normalization data is missing.", "Install ICU again.");
    }

    void apply(const TracedText& input, Ends /*ends*/, TracedText& output) const override {
        const std::string_view text = input.bytes();
        thread_local std::vector<Point> points;
        std::string bytes;
        for (Span cluster; cluster.end < text.size();) {
            cluster = {cluster.end, cluster.end + decodeAt(text, cluster.end).size};
            while (cluster.end < text.size() && !isSteady(decodeAt(text, cluster.end).point))
                cluster.end += decodeAt(text, cluster.end).size;
            if (cluster.size() == 1) {
                output.copy(input, cluster);
                continue;
            }
            points.clear();
            for (std::size_t at = cluster.start; at < cluster.end; at += decodeAt(text, at).size)
                decompose(decodeAt(text, at).point, points);
            sortMarks(points);
            if (compose_)
                compose(points);
            bytes.clear();
            for (const Point point : points)
                appendUtf8(bytes, point.value);
            output.replace(input, cluster, bytes);
        }
    }

    bool leavesAlone(std::string_view text) const override {
        return std::none_of(text.begin(), text.end(), isContinuation);
    }

    bool isSteady(char32_t c) const override {
        return c < 0x80 || unorm2_hasBoundaryBefore(form_, static_cast<UChar32>(c)) || !isNormalizable(c);
    }

private:
    struct Point {
        char32_t value;
        /// The canonical combining class, which is 0 for a starter.
        int order;
    };

    void decompose(char32_t c, std::vector<Point>& points) const {
        if (!isNormalizable(c)) {
            points.push_back({c, 0});
            return;
        }
        const auto add = [&](UChar32 part) {
            points.push_back({static_cast<char32_t>(part), unorm2_getCombiningClass(form_, part)});
        };
        std::array<UChar, 32> units{};
        UErrorCode status = U_ZERO_ERROR;
        const int size = unorm2_getDecomposition(form_, static_cast<UChar32>(c), units.data(), units.size(), &status);
        if (size < 0 || U_FAILURE(status))
            return add(static_cast<UChar32>(c));
        for (int at = 0; at < size; at += U16_IS_LEAD(units[at]) ? 2 : 1)
            add(U16_IS_LEAD(units[at]) ? U16_GET_SUPPLEMENTARY(units[at], units[at + 1]) : units[at]);
    }

    static void sortMarks(std::vector<Point>& points) {
        for (auto run = points.begin(); run != points.end();) {
            const auto end = std::find_if(run, points.end(), [](Point point) { return point.order == 0; });
            if (end - run > 1)
                std::stable_sort(run, end, [](Point a, Point b) { return a.order < b.order; });
            run = end == points.end() ? end : end + 1;
        }
    }

    void compose(std::vector<Point>& points) const {
        std::size_t kept = 0;
        Point* starter = nullptr;
        for (const Point point : points) {
            if (starter != nullptr && (starter == &points[kept - 1] || points[kept - 1].order < point.order)) {
                const UChar32 both =
                    unorm2_composePair(form_, static_cast<UChar32>(starter->value), static_cast<UChar32>(point.value));
                if (both >= 0 && isNormalizable(static_cast<char32_t>(both))) {
                    starter->value = static_cast<char32_t>(both);
                    continue;
                }
            }
            if (point.order == 0)
                starter = &points[kept];
            points[kept++] = point;
        }
        points.resize(kept);
    }

    bool compose_;
    const UNormalizer2* form_;
};

} // namespace

std::unique_ptr<Normalizer> unicodeNormalizer(bool compose, bool compatibility) {
    return std::make_unique<UnicodeForm>(compose, compatibility);
}

} // namespace chunkscope::hf
