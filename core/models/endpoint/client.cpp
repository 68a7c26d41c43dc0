#include "core/models/endpoint/client.h"

#include "core/base/sha256.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/models/caching_embedder.h"
#include "core/models/endpoint/refusals.h"
#include "core/models/vectors.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <span>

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

class Client final : public CachingEmbedder {
public:
    Client(Server server, std::string model, bool cacheOnDisk)
        : CachingEmbedder({server.urlOf(route) + '\n' + model, cacheOnDisk}), server_(std::move(server)),
          model_(std::move(model)) {}

    std::string identity() const override { return server_.urlOf(route) + (model_.empty() ? "" : " " + model_); }

private:
    using Texts = std::span<const std::string_view>;

    void compute(const std::vector<std::string_view>& texts, const Deliver& deliver, const Work& work) const override {
        checkModel(work);
        std::size_t mostTexts = mostTexts_;
        for (std::size_t done = 0; done < texts.size();) {
            const Texts batch = firstBatch(Texts(texts).subspan(done), mostTexts);
            const HttpResponse response = post(batch, work);
            // Servers word this refusal in many ways. The model has answered the probe, so a 400 is about these texts.
            if (batch.size() > 1 && (saysTooLong(response) || response.status == 400 || response.status == 422)) {
                mostTexts = (batch.size() + 1) / 2;
                continue;
            }
            for (Embedding& vector : vectorsOf(response, batch.size())) {
                if (vector.size() != dimensions_)
                    forgetModel();
                deliver(done++, std::move(vector));
            }
        }
        mostTexts_ = mostTexts;
    }

    static Texts firstBatch(Texts texts, std::size_t mostTexts) {
        std::size_t count = 1;
        for (std::size_t bytes = texts[0].size(); count < std::min(texts.size(), mostTexts); ++count) {
            bytes += texts[count].size();
            if (bytes > batchBytes)
                break;
        }
        return texts.first(count);
    }

    /// Before new vectors join the cached ones.
    void checkModel(const Work& work) const {
        if (dimensions_ != 0)
            return;
        const Embedding now = vectorsOf(post({&probe, 1}, work), 1)[0];
        const std::optional<Embedding> before = cache().find(sha256(probe));
        if (before && (before->size() != now.size() || cosine(*before, now) < sameModelCosine))
            forgetModel();
        cache().store(sha256(probe), now);
        dimensions_ = now.size();
    }

    /// The caller may hold vectors of the earlier model, so carrying on would mix the two.
    [[noreturn]] void forgetModel() const override {
        cache().clear();
        dimensions_ = 0;
        throw Error(ErrorCode::Network,
                    server_.urlOf(route) +
                        " answers with another model than before, whose cached vectors are now gone.",
                    "Try again. Give each model a name of its own with --endpoint-model.");
    }

    HttpResponse post(Texts batch, const Work& work) const {
        // `encoding_format` is left out: numbers are the default, and LiteLLM refuses the field for some providers.
        Json body{{"input", Json::array()}};
        if (!model_.empty())
            body["model"] = model_;
        // An empty input is refused by some servers and left out by others.
        for (const std::string_view text : batch)
            body["input"].push_back(text.empty() ? " " : text);
        return server_.post(route, body.dump(-1, ' ', false, Json::error_handler_t::replace), work);
    }

    std::vector<Embedding> vectorsOf(const HttpResponse& response, std::size_t wanted) const {
        if (!response.ok())
            throw server_.refusal(route, response);
        try {
            return vectorsIn(Json::parse(response.body).at("data"), wanted);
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
    /// Lowered once the server has refused a batch and taken its halves.
    mutable std::atomic<std::size_t> mostTexts_ = batchTexts;
    /// 0 until the model has been checked.
    mutable std::atomic<std::size_t> dimensions_ = 0;
};

} // namespace

std::shared_ptr<const Embedder> embeddingClient(Server server, std::string model, bool cacheOnDisk) {
    return std::make_shared<Client>(std::move(server), std::move(model), cacheOnDisk);
}

} // namespace chunkscope
