#include "core/read/pdf/mupdf/context.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/platform/system.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <mutex>
#include <utility>

namespace chunkscope::pdf {

namespace {

/// What MuPDF may use for fonts, colour profiles and tables beside the unpacked data that the limit is about.
constexpr std::size_t workingMemory = 32U << 20U;
/// Decoded images and fonts that are kept for the next page.
constexpr std::size_t storeSize = 64U << 20U;
/// Each block starts with its size, padded so that the rest stays aligned.
constexpr std::size_t blockHeader = alignof(std::max_align_t);

/// Words of the warnings with which MuPDF gives up on part of a stream. Its others are about harmless oddities.
constexpr std::array<std::string_view, 7> lossWords{
    "premature end",         "treating as end of file", "zlib error",           "content stream",
    "ignoring rest of page", "page may not be correct", "cannot load page tree"};

std::array<std::mutex, FZ_LOCK_MAX> mutexes;

void lockAll() {
    // MuPDF takes its locks from the highest number down.
    std::for_each(mutexes.rbegin(), mutexes.rend(), [](std::mutex& mutex) { mutex.lock(); });
}

void unlockAll() {
    for (std::mutex& mutex : mutexes)
        mutex.unlock();
}

/// One set for all contexts, since MuPDF guards the globals of HarfBuzz and OpenJPEG with them.
const fz_locks_context* sharedLocks() {
    static const fz_locks_context locks = [] {
        holdLocksAcrossFork(lockAll, unlockAll);
        return fz_locks_context{nullptr, [](void*, int lock) { mutexes[static_cast<std::size_t>(lock)].lock(); },
                                [](void*, int lock) { mutexes[static_cast<std::size_t>(lock)].unlock(); }};
    }();
    return &locks;
}

void countLoss(void* losses, const char* message) {
    const std::string_view text = message;
    if (std::any_of(lossWords.begin(), lossWords.end(),
                    [&](std::string_view words) { return text.find(words) != std::string_view::npos; }))
        ++*static_cast<std::size_t*>(losses);
}

} // namespace

Context::Context(std::size_t maxUnpackedMib) : maxUnpackedMib_(std::min(maxUnpackedMib, SIZE_MAX >> 22U)) {
    const fz_alloc_context allocator{
        this, [](void* self, std::size_t size) { return static_cast<Context*>(self)->resize(nullptr, size); },
        [](void* self, void* block, std::size_t size) { return static_cast<Context*>(self)->resize(block, size); },
        [](void* self, void* block) { static_cast<Context*>(self)->resize(block, 0); }};
    context_ = fz_new_context(&allocator, sharedLocks(), std::min(storeSize, memoryLimit()));
    if (context_ == nullptr)
        throw std::bad_alloc();
    fz_set_error_callback(context_, [](void*, const char*) {}, nullptr);
    fz_set_warning_callback(context_, countLoss, &losses_);
}

Context::~Context() {
    fz_drop_context(context_);
}

void* Context::resize(void* block, std::size_t size) {
    char* start = block != nullptr ? static_cast<char*>(block) - blockHeader : nullptr;
    const std::size_t others = allocated_ - (start != nullptr ? *reinterpret_cast<std::size_t*>(start) : 0);
    if (size == 0) {
        allocated_ = others;
        std::free(start);
        return nullptr;
    }
    if (size > memoryLimit() + workingMemory - others) {
        refused_ = true;
        return nullptr;
    }
    auto* moved = static_cast<char*>(std::realloc(start, size + blockHeader));
    if (moved == nullptr)
        return nullptr;
    *reinterpret_cast<std::size_t*>(moved) = size;
    allocated_ = others + size;
    return moved + blockHeader;
}

void Context::refuseMemory() const {
    throw limitError("What the file unpacks to", maxUnpackedMib_, "MiB", "max-unpacked-mib");
}

void Context::guard(void (*calls)(fz_context*, void*), void* data) {
    const char* volatile failure = nullptr;
    fz_try(context_) {
        calls(context_, data);
    }
    fz_catch(context_) {
#if FZ_VERSION_MAJOR > 1 || FZ_VERSION_MINOR >= 24
        int code = 0;
        failure = fz_convert_error(context_, &code);
#else
        failure = fz_caught_message(context_);
#endif
    }
    // Otherwise a warning that repeats the last one would not be reported.
    fz_flush_warnings(context_);
    // MuPDF may swallow a refusal and go on without the data.
    if (std::exchange(refused_, false))
        refuseMemory();
    if (failure != nullptr)
        throw Error(ErrorCode::Damaged, "The file is damaged: " + printable(validUtf8(failure)) + ".",
                    "Get a fresh copy, or save it again from the program that made it.");
}

} // namespace chunkscope::pdf
