#include "core/read/pdf/page/body_type.h"

#include "core/read/pdf/page/text_shape.h"

#include <cmath>

namespace chunkscope::pdf {

namespace {

// Distances between baselines, in ems.
constexpr float defaultPitch = 1.25F;
constexpr float tightestPitch = 0.85F;
/// Double spacing stays below it.
constexpr float widestPitch = 2.7F;
/// A line of running text counts this many times for its length, so that large tables do not set the body's size.
constexpr float proseWeight = 4;

} // namespace

int sizeClass(float size) {
    return static_cast<int>(std::lround(2 * size));
}

BodyType::BodyType(const std::vector<Sheet>& sheets) {
    std::map<int, float> weights;
    std::map<int, std::vector<float>> pitches;
    float boldLead = 0;
    float monospacedLead = 0;
    for (const Sheet& sheet : sheets) {
        const Line* above = nullptr;
        for (const Line& line : sheet.lines) {
            const bool prose = isProse(line);
            const float weight = line.box.width() / line.size * (prose ? proseWeight : 1);
            weights[sizeClass(line.size)] += weight;
            boldLead += line.bold ? weight : -weight;
            monospacedLead += line.monospaced ? weight : -3 * weight;
            if (above != nullptr && sizeClass(above->size) == sizeClass(line.size) &&
                above->box.overlapX(line.box) > 0) {
                const float pitch = line.baseline - above->baseline;
                if (pitch > tightestPitch * line.size && pitch < widestPitch * line.size)
                    pitches[sizeClass(line.size)].push_back(pitch);
            }
            const bool runsOn = prose && !endsSentence(line);
            above = runsOn ? &line : nullptr;
        }
    }
    float heaviest = -1;
    for (const auto& [size, weight] : weights)
        if (weight > heaviest) {
            heaviest = weight;
            size_ = static_cast<float>(size) / 2;
        }
    bold_ = boldLead > 0;
    monospaced_ = monospacedLead > 0;
    for (auto& [size, found] : pitches) {
        if (found.size() < 3)
            continue;
        // Below the median, since gaps between paragraphs only ever add.
        const auto typical = found.begin() + static_cast<std::ptrdiff_t>(found.size() * 2 / 5);
        std::nth_element(found.begin(), typical, found.end());
        pitches_[size] = *typical;
    }
}

float BodyType::pitch(float size) const {
    const auto known = pitches_.find(sizeClass(size));
    return known != pitches_.end() ? known->second : defaultPitch * size;
}

} // namespace chunkscope::pdf
