#pragma once

#include "core/base/work.h"

#include <algorithm>
#include <condition_variable>
#include <list>
#include <memory>
#include <mutex>
#include <string>

namespace chunkscope {

/// The few objects that were asked for last, by their keys. Asking for one never waits for the loading of another.
template <class Object>
class Shelf {
public:
    /// Calls `load` unless the key has an object. If another thread is loading it, this waits, or throws Cancelled.
    template <class Load>
    std::shared_ptr<const Object> get(const std::string& key, const Work& work, const Load& load) {
        const std::shared_ptr<Slot> slot = slotOf(key);
        std::unique_lock lock(mutex_);
        if (!loaded_.wait(lock, work.stop, [&] { return !slot->isLoading; }))
            throw Cancelled();
        if (slot->object)
            return slot->object;
        slot->isLoading = true;
        lock.unlock();
        const auto finish = [&](std::shared_ptr<const Object> object) {
            const std::lock_guard again(mutex_);
            slot->isLoading = false;
            loaded_.notify_all();
            return slot->object = std::move(object);
        };
        try {
            return finish(load());
        } catch (...) {
            finish(nullptr);
            throw;
        }
    }

private:
    /// Enough to compare two recipes that each have three models.
    static constexpr std::size_t capacity = 6;

    struct Slot {
        std::string key;
        bool isLoading = false;
        std::shared_ptr<const Object> object;
    };

    std::shared_ptr<Slot> slotOf(const std::string& key) {
        const std::lock_guard lock(mutex_);
        const auto found =
            std::find_if(slots_.begin(), slots_.end(), [&](const auto& slot) { return slot->key == key; });
        if (found != slots_.end())
            slots_.splice(slots_.begin(), slots_, found);
        else
            slots_.push_front(std::make_shared<Slot>(Slot{key}));
        slots_.resize(std::min(slots_.size(), capacity));
        return slots_.front();
    }

    std::mutex mutex_;
    std::condition_variable_any loaded_;
    /// The most recent first.
    std::list<std::shared_ptr<Slot>> slots_;
};

} // namespace chunkscope
