#include "ui/state/endpoint.h"

#include "core/models/endpoint/client.h"
#include "ui/state/post.h"
#include "ui/state/state.h"

#include <utility>

namespace chunkscope::ui {

namespace {

/// An embedder that works for as long as a consent lasts.
class Consented final : public Embedder {
public:
    Consented(std::shared_ptr<const Embedder> client, std::stop_token ended, std::function<void(const Error&)> report)
        : client_(std::move(client)), ended_(std::move(ended)), report_(std::move(report)) {}

    std::vector<Embedding> embed(const std::vector<std::string>& texts, const Work& work) const override {
        std::stop_source either;
        const auto stop = [&either] { either.request_stop(); };
        const std::stop_callback onCancel(work.stop, stop);
        const std::stop_callback onEnd(ended_, stop);
        try {
            return client_->embed(texts, {either.get_token(), work.progress});
        } catch (const Error& error) {
            report_(error);
            throw Cancelled();
        }
    }

private:
    std::shared_ptr<const Embedder> client_;
    std::stop_token ended_;
    std::function<void(const Error&)> report_;
};

/// The options that keep something out of the cleaned text on purpose.
CleanOptions maskingOf(CleanOptions options) {
    options.rules = options.rules.has(Rule::Pii) ? RuleSet::standard() : RuleSet();
    options.language.clear();
    return options;
}

} // namespace

void Endpoint::allow(const Recipe& recipe) {
    auto client = embeddingClient(Server(recipe.retrieval.endpoint), recipe.retrieval.endpointModel, recipe.read.cache);
    std::exchange(consent_, {}).request_stop();
    const auto report = [this, ended = consent_.get_token()](const Error& error) {
        post(*this, [this, ended, error] {
            if (ended.stop_requested())
                return;
            withdraw();
            emit failed(error);
        });
    };
    embedder_ = std::make_shared<Consented>(std::move(client), consent_.get_token(), report);
    allowed_ = recipe;
    emit changed();
}

void Endpoint::withdraw() {
    consent_.request_stop();
    if (std::exchange(embedder_, nullptr))
        emit changed();
}

void Endpoint::follow(const Recipe& recipe) {
    if (recipe.retrieval.endpoint != allowed_.retrieval.endpoint ||
        recipe.retrieval.endpointModel != allowed_.retrieval.endpointModel ||
        maskingOf(recipe.clean) != maskingOf(allowed_.clean))
        withdraw();
}

Endpoint& endpointOf(const State& state) {
    return *state.findChild<Endpoint*>(QString(), Qt::FindDirectChildrenOnly);
}

} // namespace chunkscope::ui
