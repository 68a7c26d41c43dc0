#include "ui/session/endpoint.h"

#include "core/models/endpoint/server.h"
#include "core/models/models.h"

#include <utility>

namespace chunkscope::ui {

namespace {

void setEndpoints(Models& models, std::vector<std::string> endpoints) {
    Consent consent = models.consent();
    consent.endpoints = std::move(endpoints);
    models.setConsent(std::move(consent));
}

/// The options that keep something out of the cleaned text on purpose.
CleanOptions withholdingOptions(CleanOptions options) {
    options.rules = options.rules.has(Rule::Pii) ? RuleSet::standard() : RuleSet();
    options.language.clear();
    return options;
}

} // namespace

void Endpoint::allow(const Recipe& recipe) {
    static_cast<void>(Server(recipe.retrieval.endpoint));
    setEndpoints(models_, {recipe.retrieval.endpoint});
    // A local model would be given in the endpoint's place, and takes seconds to load.
    Recipe remote = recipe;
    remote.embedder.model.clear();
    embedder_ = models_.embedder(remote);
    allowed_ = recipe;
    emit changed();
}

void Endpoint::withdraw() {
    setEndpoints(models_, {});
    if (std::exchange(embedder_, nullptr))
        emit changed();
}

void Endpoint::follow(const Recipe& recipe) {
    if (recipe.retrieval.endpoint != allowed_.retrieval.endpoint ||
        recipe.retrieval.endpointModel != allowed_.retrieval.endpointModel ||
        withholdingOptions(recipe.clean) != withholdingOptions(allowed_.clean))
        withdraw();
}

bool Endpoint::takeFailure(const Error& error) {
    if (!embedder_ || error.code() != ErrorCode::Network)
        return false;
    withdraw();
    emit failed(error);
    return true;
}

Recipe withoutEndpoint(Recipe recipe) {
    recipe.retrieval.endpoint.clear();
    return recipe;
}

} // namespace chunkscope::ui
