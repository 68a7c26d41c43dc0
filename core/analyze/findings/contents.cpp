#include "core/analyze/findings/finding_rule.h"

namespace chunkscope {

FindingRule describeGarbledFinding() {
    return {.meaning = "The text is not made of real words. It was probably read badly, and a search misses it.",
            .advice = [](const Recipe& recipe) -> std::string {
                return recipe.read.ocr == Ocr::Always
                           ? "Check the OCR language, or correct the text by hand."
                           : "Read a PDF or scan again with OCR on every page. For other files, check the encoding.";
            }};
}

FindingRule describeDuplicateFinding() {
    return {.meaning = "An earlier chunk has the same text.", .advice = [](const Recipe& recipe) -> std::string {
                return recipe.dedupe.mode == Dedupe::Off ? "Dropping exact duplicates leaves it out of exports."
                                                         : "Exports leave it out.";
            }};
}

FindingRule describeNearDuplicateFinding() {
    return {.meaning = "An earlier chunk has nearly the same text.", .advice = [](const Recipe& recipe) -> std::string {
                return recipe.dedupe.mode == Dedupe::Near ? "Exports leave it out, unless its numbers differ."
                                                          : "Check the words that differ before you drop it.";
            }};
}

} // namespace chunkscope
