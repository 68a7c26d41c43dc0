#include "core/analyze/fingerprint.h"
#include "core/base/sha256.h"
#include "core/corpus/batch/batch.h"
#include "core/corpus/batch/task.h"
#include "core/corpus/project/project_json.h"
#include "core/export/json_lines.h"
#include "core/export/records.h"
#include "core/recipe/recipe_json.h"
#include "core/review/reviewed.h"

// The side of a batch that runs in the worker processes.
namespace chunkscope {

namespace batch {

namespace {

constexpr std::size_t linesAtOnce = std::size_t{64} << 10U;

/// Sends the records, and counts them in the product.
void sendRecords(const Result& result, const Task& task, Product& product, workers::Call& call) {
    const Records records(result, {task.docId, task.metadata}, call.work);
    std::string lines;
    for (std::size_t i = 0; i < records.size(); ++i) {
        if (result.isExcluded(i) || result.isDropped(i)) {
            ++(result.isExcluded(i) ? product.excluded : product.dropped);
            continue;
        }
        const Record record = records.at(i);
        product.prints.push_back({fingerprintOf(record.text).exact, record.tokenCount});
        lines += jsonLine(record);
        if (lines.size() >= linesAtOnce)
            call.answer(std::exchange(lines, {}));
    }
    if (!lines.empty())
        call.answer(lines);
}

/// Keeps the recipe and the models from one document to the next.
class DocumentService {
public:
    void operator()(workers::Call& call) {
        const Task task = taskFromJson(call.parts.at(0));
        if (task.recipe != recipeJson_) {
            recipe_ = recipeFromJson(task.recipe);
            recipeJson_ = task.recipe;
        }
        recipe_.read.password = task.password;
        recipe_.read.cache = task.cache;
        // The task's recipe names an endpoint only where the user has allowed it.
        models_->setConsent({.endpoints = {recipe_.retrieval.endpoint}});
        Pipeline pipeline(Source{task.name, std::move(call.parts.at(1))}, {models_});
        const Review review =
            task.review.empty() ? Review() : projectFromJson(task.review, {}).project.documents.at(0).review;
        const Result result = runReviewed(pipeline, recipe_, review, true, call.work);

        Product product{.status = Status::Ready,
                        .warnings = result.document().warnings,
                        .masked = result.cleaned->masked,
                        .wordLists = result.cleaned->wordLists,
                        .problems = problemsJson(result.inspection->problems),
                        .sketch = sketchOf(result.text(), call.work)};
        if (const auto reason = result.emptyReason()) {
            product.status = Status::Empty;
            product.reason = *reason;
        } else {
            for (std::string& warning : reviewWarnings(result))
                product.warnings.push_back(std::move(warning));
            product.textSha256 = sha256(result.text());
            sendRecords(result, task, product, call);
        }
        call.answer({});
        call.answer(result.text());
        call.answer(toJson(product));
    }

private:
    std::string recipeJson_;
    Recipe recipe_;
    std::shared_ptr<Models> models_ = std::make_shared<Models>();
};

} // namespace

workers::Service service() {
    return {serviceName, DocumentService()};
}

} // namespace batch

void serveBatchIfAsked(int argc, char** argv) {
    workers::serveIfAsked(argc, argv, {batch::service()});
}

} // namespace chunkscope
