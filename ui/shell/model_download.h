#pragma once

#include "ui/session/base/job.h"

#include <functional>
#include <string>
#include <vector>

namespace chunkscope::ui {

class Shell;

/// Asks before models are downloaded, and downloads them with progress and Cancel in the status bar.
class ModelDownload : public QObject {
public:
    explicit ModelDownload(Shell& shell);

    /// Whether the hub may be asked for a size that no preset gives. Only a model that the user named allows that.
    enum class AskHub { No, Yes };

    /// Calls `then` once the models are on this computer: at once, or after the user has agreed to the download and it
    /// has ended. Each model is a value of `embedding-model`, `reranker` or `name-model`.
    void require(std::vector<std::string> models, AskHub askHub, const std::function<void()>& then);
    /// Takes back the question, and stops the download. What has arrived is kept for the next time.
    void cancel();
    bool busy() const { return job_.busy(); }

private:
    void ask(const std::vector<std::string>& models, std::uintmax_t bytes, const std::function<void()>& then);

    Shell& shell_;
    Job job_;
};

} // namespace chunkscope::ui
