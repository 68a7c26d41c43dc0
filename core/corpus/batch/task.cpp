#include "core/corpus/batch/task.h"

#include <nlohmann/json.hpp>

namespace chunkscope::batch {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Task, name, docId, recipe, metadata, reviewHash, review, password, cache)

std::string toJson(const Task& task) {
    return nlohmann::json(task).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

Task taskFromJson(std::string_view json) {
    return nlohmann::json::parse(json).get<Task>();
}

TaskAnswer runTask(WorkerProcess& worker, const Task& task, std::string_view bytes, const std::stop_token& stop) {
    std::string records;
    std::vector<std::string> rest;
    const auto take = [&](std::string part) {
        if (part.empty() || !rest.empty())
            rest.push_back(std::move(part));
        else
            records += part;
    };
    try {
        worker.request(serviceName, {toJson(task), bytes}, take, {stop});
    } catch (const WorkerUnavailable&) {
        throw;
    } catch (const Error& error) {
        const DocumentReport report = reportOn(error, task.docId);
        return {{report.status, report.reason}};
    }
    return {productFromJson(rest.at(2)).value(), std::move(records), std::move(rest[1])};
}

} // namespace chunkscope::batch
