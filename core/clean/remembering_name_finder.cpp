#include "core/clean/remembering_name_finder.h"

#include "core/base/sha256.h"

#include <map>
#include <mutex>

namespace chunkscope::cleaning {

namespace {

class RememberingNameFinder final : public NameFinder {
public:
    explicit RememberingNameFinder(std::shared_ptr<const NameFinder> finder) : finder_(std::move(finder)) {}

    std::vector<FoundName> find(std::string_view text, const Work& work) const override {
        const std::string key = sha256(text);
        {
            const std::scoped_lock lock(mutex_);
            if (const auto known = answers_.find(key); known != answers_.end())
                return known->second;
        }
        std::vector<FoundName> names = finder_->find(text, work);
        const std::scoped_lock lock(mutex_);
        answers_.emplace(key, names);
        return names;
    }

    std::string identity() const override { return finder_->identity(); }

private:
    std::shared_ptr<const NameFinder> finder_;
    mutable std::mutex mutex_;
    mutable std::map<std::string, std::vector<FoundName>> answers_;
};

} // namespace

std::shared_ptr<const NameFinder> remembering(std::shared_ptr<const NameFinder> finder) {
    if (!finder || dynamic_cast<const RememberingNameFinder*>(finder.get()) != nullptr)
        return finder;
    return std::make_shared<RememberingNameFinder>(std::move(finder));
}

} // namespace chunkscope::cleaning
