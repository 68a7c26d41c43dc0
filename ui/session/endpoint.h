#pragma once

#include "core/base/error.h"
#include "core/models/embedder.h"
#include "core/recipe/recipe.h"

#include <QObject>

namespace chunkscope {
class Models;
}

namespace chunkscope::ui {

/// The user's consent to send text to the recipe's endpoint.  Consent is never saved.
/// It ends when another project or recipe is opened, when the address, the model or what is masked changes, and when
/// a request fails. GUI thread only.
class Endpoint : public QObject {
    Q_OBJECT

public:
    explicit Endpoint(Models& models) : models_(models) {}

    /// Null without consent. For jobs; once consent has ended it sends nothing more and throws Cancelled.
    const std::shared_ptr<const Embedder>& embedder() const { return embedder_; }

    /// Has the window show where text would go, and ask. `changed` follows if the user agrees.
    void ask() { emit asked(); }
    /// Call it only with the recipe whose address the user has just agreed to. Throws an Error.
    void allow(const Recipe& recipe);
    void withdraw();
    /// Withdraws the consent unless it also holds for this recipe.
    void follow(const Recipe& recipe);
    /// Give it the failure of a job that may have used the endpoint. True if the server was at fault: the consent has
    /// then ended, the user has been told, and on `changed` the work should go on without embeddings.
    bool takeFailure(const Error& error);

signals:
    /// `embedder()` is another.
    void changed();
    void asked();
    /// Sent after `changed`.
    void failed(const chunkscope::Error& error);

private:
    Models& models_;
    std::shared_ptr<const Embedder> embedder_;
    Recipe allowed_;
};

/// The recipe for work that the user has not asked for and does not see, which therefore sends nothing.
Recipe withoutEndpoint(Recipe recipe);

} // namespace chunkscope::ui
