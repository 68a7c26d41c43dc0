#pragma once

#include <mupdf/fitz.h>

#include <cstddef>
#include <memory>
#include <string>
#include <type_traits>

namespace chunkscope::pdf {

/// Drops a MuPDF object with the context that made it.
template <class T>
struct Dropper {
    fz_context* context = nullptr;
    void (*drop)(fz_context*, T*) = nullptr;

    void operator()(T* object) const { drop(context, object); }
};

template <class T>
using Owned = std::unique_ptr<T, Dropper<T>>;

/// A MuPDF context that prints nothing and whose memory is capped. One thread at a time may use it; any number of
/// contexts may work at once, and the process may fork meanwhile.
class Context {
public:
    explicit Context(std::size_t maxUnpackedMib);
    ~Context();
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    fz_context* get() const { return context_; }

    /// The guard that every MuPDF call which can fail goes through. MuPDF leaves `calls` by longjmp, so it must hold
    /// no object with a destructor. Throws an Error: Damaged, or Limit if memory was refused.
    template <class Calls>
    void run(Calls calls) {
        static_assert(std::is_trivially_destructible_v<Calls>);
        guard([](fz_context* context, void* data) { (*static_cast<Calls*>(data))(context); }, &calls);
    }

    /// Runs a call that makes an object, and owns the object.
    template <class T, class Make>
    Owned<T> make(void (*drop)(fz_context*, T*), Make call) {
        T* made = nullptr;
        run([&](fz_context* context) { made = call(context); });
        return Owned<T>(made, {context_, drop});
    }

    /// How often MuPDF has so far met broken data and carried on without it.
    std::size_t losses() const { return losses_; }

    /// Throws the Error for the memory limit.
    [[noreturn]] void refuseMemory() const;
    std::size_t memoryLimit() const { return maxUnpackedMib_ << 20U; }

private:
    void guard(void (*calls)(fz_context*, void*), void* data);
    void* resize(void* block, std::size_t size);

    std::size_t maxUnpackedMib_;
    std::size_t allocated_ = 0;
    bool refused_ = false;
    std::size_t losses_ = 0;
    fz_context* context_ = nullptr;
};

} // namespace chunkscope::pdf
