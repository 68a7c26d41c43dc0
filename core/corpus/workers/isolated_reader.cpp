#include "core/corpus/workers/isolated_reader.h"

#include "core/read/extraction_cache.h"
#include "core/read/formats.h"
#include "core/recipe/recipe_json.h"

#include <xxhash.h>

namespace chunkscope {

namespace {

constexpr std::string_view readServiceName = "read";
/// A worker that holds more after a document is ended, which gives its memory back to the system.
constexpr std::size_t mostIdleMemory = std::size_t{200} << 20U;

} // namespace

std::unique_ptr<WorkerProcess> IsolatedReader::takeWorker() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty())
        return std::make_unique<WorkerProcess>(options_);
    std::unique_ptr<WorkerProcess> worker = std::move(idle_.back());
    idle_.pop_back();
    return worker;
}

void IsolatedReader::giveBack(std::unique_ptr<WorkerProcess> worker) {
    if (!worker->isRunning() || worker->memory() > mostIdleMemory)
        return;
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(worker));
}

void IsolatedReader::forgetFailures() {
    const std::scoped_lock lock(mutex_);
    failures_.clear();
}

Document IsolatedReader::read(const Source& source, const ReadOptions& options, const Work& work) {
    const std::string spelled = workers::readOptionsToBytes(options);
    const std::string key =
        std::to_string(XXH3_64bits(source.bytes.data(), source.bytes.size())) + source.label() + spelled;
    if (const std::scoped_lock lock(mutex_); failures_.contains(key))
        throw ReaderLost(failures_.at(key));

    std::vector<std::string> answer;
    std::unique_ptr<WorkerProcess> worker = takeWorker();
    try {
        worker->request(
            readServiceName, {source.name, source.bytes, source.path.native(), spelled},
            [&](std::string part) { answer.push_back(std::move(part)); }, work);
    } catch (const ReaderLost& loss) {
        const ReaderLost named(loss.code(), loss.cause(), loss.remedy(), source.label());
        const std::scoped_lock lock(mutex_);
        failures_.emplace(key, named);
        throw ReaderLost(named);
    } catch (const Error&) {
        giveBack(std::move(worker));
        throw;
    }
    giveBack(std::move(worker));

    Document document = documentFromBytes(answer.at(2)).value();
    document.text = std::move(answer[0]);
    document.format = std::move(answer[1]);
    return document;
}

std::function<Document(const Source&, const ReadOptions&, const Work&)>
readingWith(std::shared_ptr<IsolatedReader> reader) {
    return std::bind_front(&IsolatedReader::read, std::move(reader));
}

namespace workers {

Service readService() {
    return {readServiceName, [](Call& call) {
                std::vector<std::string>& parts = call.parts;
                Document document = readDocument({parts.at(0), std::move(parts.at(1)), parts.at(2)},
                                                 readOptionsFromBytes(parts.at(3)), call.work);
                // The text goes by itself, so that neither process holds it twice.
                call.answer(std::exchange(document.text, {}));
                call.answer(document.format);
                call.answer(documentToBytes(document));
            }};
}

std::string readOptionsToBytes(const ReadOptions& options) {
    return (options.cache ? "1" : "0") + recipeToJson({.read = options}) + '\0' + options.password;
}

ReadOptions readOptionsFromBytes(std::string_view bytes) {
    const std::size_t end = bytes.find('\0');
    ReadOptions options = recipeFromJson(bytes.substr(1, end - 1)).read;
    options.cache = bytes[0] == '1';
    options.password = bytes.substr(end + 1);
    return options;
}

} // namespace workers

} // namespace chunkscope
