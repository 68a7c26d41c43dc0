#pragma once

#include "core/base/error.h"
#include "core/models/embedder.h"

#include <QObject>

namespace chunkscope::ui {

class State;

/// The user's consent to send text to the recipe's endpoint, and the window's only way to it. Consent is never saved.
/// It ends when another document or recipe is opened, when the address, the model or what is masked changes, and when
/// a request fails. GUI thread only.
class Endpoint : public QObject {
    Q_OBJECT

public:
    /// The state makes its own: see `endpointOf`.
    explicit Endpoint(QObject* state) : QObject(state) {}

    /// Null without consent. For jobs; once consent has ended it sends nothing more and throws Cancelled. It does that
    /// for a failure too, which the window reports: on `changed`, just go on without it.
    const std::shared_ptr<const Embedder>& embedder() const { return embedder_; }

    /// Has the window show where text would go, and ask. `changed` follows if the user agrees.
    void ask() { emit asked(); }
    /// Call it only with the recipe whose address the user has just agreed to. Throws an Error.
    void allow(const Recipe& recipe);
    void withdraw();
    /// Withdraws the consent unless it also holds for this recipe.
    void follow(const Recipe& recipe);

signals:
    /// `embedder()` is another.
    void changed();
    void asked();
    /// Sent after `changed`.
    void failed(const chunkscope::Error& error);

private:
    std::shared_ptr<const Embedder> embedder_;
    Recipe allowed_;
    std::stop_source consent_;
};

Endpoint& endpointOf(const State& state);

} // namespace chunkscope::ui
