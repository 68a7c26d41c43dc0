#pragma once

#include <memory>
#include <string_view>
#include <vector>

namespace chunkscope {

/// ICU's sentence or word breaks in UTF-8. Making one is slow and using it is not; one thread at a time.
class Breaker {
public:
    enum class Kind { Sentences, Words };

    Breaker(Kind kind, std::string_view language);
    ~Breaker();
    Breaker(const Breaker&) = delete;
    Breaker& operator=(const Breaker&) = delete;

    /// The offsets of the breaks inside the text, without its two ends. Valid until the next call.
    const std::vector<std::size_t>& breaksIn(std::string_view text);

private:
    struct Icu;
    std::unique_ptr<Icu> icu_;
    std::vector<std::size_t> breaks_;
};

} // namespace chunkscope
