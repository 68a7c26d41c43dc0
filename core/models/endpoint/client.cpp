#include "core/models/endpoint/client.h"

#include "core/base/sha256.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/models/vector_cache.h"
#include "core/models/vectors.h"

#include <nlohmann/json.hpp>

#include <atomic>
#include <cmath>

namespace chunkscope {

namespace {

using Json = nlohmann::json;

constexpr std::string_view route = "embeddings";
/// Within the smallest limit among common servers, and little enough for a processor to answer in seconds.
constexpr std::size_t batchTexts = 32;
constexpr std::size_t batchBytes = std::size_t{32} << 10U;
/// Its vector tells one model from another, since some servers answer to any name.
constexpr std::string_view probe = "Which model is this?";
/// Separates one model on other hardware from another model.
constexpr float sameModelCosine = 0.98F;

class Client final : public Embedder {
public:
    Client(Server server, std::string model, bool cacheOnDisk)
        : server_(std::move(server)), model_(std::move(model)),
          cache_(server_.urlOf(route) + '\n' + model_, cacheOnDisk) {}

    std::vector<Embedding> embed(const std::vector<std::string>& texts, const Work& work) const override {
        std::vector<Embedding> vectors(texts.size());
        std::unordered_map<std::string_view, std::size_t> firstOf;
        std::vector<std::size_t> missing;
        for (std::size_t i = 0; i < texts.size(); ++i) {
            work.throwIfStopped();
            if (!firstOf.emplace(texts[i], i).second)
                continue;
            if (std::optional<Embedding> known = cache_.find(sha256(texts[i])))
                vectors[i] = std::move(*known);
            else
                missing.push_back(i);
        }
        fetchMissing(texts, missing, vectors, work);
        for (std::size_t i = 0; i < texts.size(); ++i) {
            if (vectors[i].empty())
                vectors[i] = vectors[firstOf[texts[i]]];
            if (vectors[i].size() != vectors[0].size())
                forgetModel();
        }
        return vectors;
    }

private:
    void fetchMissing(const std::vector<std::string>& texts, const std::vector<std::size_t>& missing,
                      std::vector<Embedding>& vectors, const Work& work) const {
        for (std::size_t done = 0; done < missing.size();) {
            work.report("Embedding", static_cast<double>(done) / static_cast<double>(missing.size()));
            checkModel(work);
            std::vector<std::string_view> batch;
            for (std::size_t bytes = 0; done + batch.size() < missing.size() && batch.size() < batchTexts;) {
                const std::string& next = texts[missing[done + batch.size()]];
                bytes += next.size();
                if (bytes > batchBytes && !batch.empty())
                    break;
                batch.push_back(next);
            }
            for (Embedding& vector : request(batch, work)) {
                if (vector.size() != dimensions_)
                    forgetModel();
                const std::size_t index = missing[done++];
                cache_.store(sha256(texts[index]), vector);
                vectors[index] = std::move(vector);
            }
        }
    }

    /// Before new vectors join the cached ones.
    void checkModel(const Work& work) const {
        if (dimensions_ != 0)
            return;
        const Embedding now = request({probe}, work)[0];
        const std::optional<Embedding> before = cache_.find(sha256(probe));
        if (before && (before->size() != now.size() || cosine(*before, now) < sameModelCosine))
            forgetModel();
        cache_.store(sha256(probe), now);
        dimensions_ = now.size();
    }

    /// The caller may hold vectors of the earlier model, so carrying on would mix the two.
    [[noreturn]] void forgetModel() const {
        cache_.clear();
        dimensions_ = 0;
        throw Error(ErrorCode::Network,
                    server_.urlOf(route) +
                        " answers with another model than before, whose cached vectors are now gone.",
                    "Try again. Give each model a name of its own with --endpoint-model.");
    }

    std::vector<Embedding> request(const std::vector<std::string_view>& batch, const Work& work) const {
        Json body{{"input", Json::array()}, {"encoding_format", "float"}};
        if (!model_.empty())
            body["model"] = model_;
        // An empty input is refused by some servers and left out by others.
        for (const std::string_view text : batch)
            body["input"].push_back(text.empty() ? " " : text);
        const HttpResponse response =
            server_.post(route, body.dump(-1, ' ', false, Json::error_handler_t::replace), work);
        if (!response.ok())
            throw server_.refusal(route, response);
        try {
            return vectorsIn(Json::parse(response.body).at("data"), batch.size());
        } catch (const Json::exception&) {
            throw server_.wrongAnswer(route, "holds no embeddings");
        }
    }

    std::vector<Embedding> vectorsIn(const Json& data, std::size_t wanted) const {
        if (data.size() != wanted)
            throw server_.wrongAnswer(route,
                                      "has " + counted(data.size(), "vector") + " for " + counted(wanted, "text"));
        std::vector<Embedding> vectors(wanted);
        for (std::size_t i = 0; i < wanted; ++i) {
            const std::size_t index = data.at(i).value("index", i);
            if (index >= wanted || !vectors[index].empty())
                throw server_.wrongAnswer(route, "numbers its vectors wrongly");
            vectors[index] = unitVector(data.at(i).at("embedding").get<std::vector<double>>());
        }
        return vectors;
    }

    Embedding unitVector(const std::vector<double>& numbers) const {
        double square = 0;
        for (const double number : numbers)
            square += number * number;
        if (!std::isnormal(square))
            throw server_.wrongAnswer(route, "has a vector without a direction");
        const double length = std::sqrt(square);
        Embedding vector(numbers.size());
        for (std::size_t i = 0; i < vector.size(); ++i)
            vector[i] = static_cast<float>(numbers[i] / length);
        return vector;
    }

    Server server_;
    std::string model_;
    mutable VectorCache cache_;
    /// 0 until the model has been checked.
    mutable std::atomic<std::size_t> dimensions_ = 0;
};

} // namespace

std::shared_ptr<const Embedder> embeddingClient(Server server, std::string model, bool cacheOnDisk) {
    return std::make_shared<Client>(std::move(server), std::move(model), cacheOnDisk);
}

std::shared_ptr<const Embedder> connectEmbedder(const RetrievalOptions& options) {
    return embeddingClient(Server(options.endpoint), options.endpointModel);
}

} // namespace chunkscope
