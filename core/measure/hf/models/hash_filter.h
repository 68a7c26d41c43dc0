#pragma once

#include "core/base/utf8.h"

#include <bit>
#include <cstdint>
#include <vector>

namespace chunkscope::hf {

/// A set of numbers that now and then claims to hold one that it does not.
class HashFilter {
public:
    explicit HashFilter(std::size_t expected)
        : shift_(64 - std::bit_width(expected * 16 + 1024)), bits_(std::size_t{1} << (64 - shift_)) {}

    void add(std::uint64_t key) { bits_[slot(key)] = true; }
    bool mayHold(std::uint64_t key) const { return bits_[slot(key)]; }

private:
    std::size_t slot(std::uint64_t key) const {
        constexpr std::uint64_t odd = 0x9E3779B97F4A7C15;
        key *= odd;
        return (key ^ key >> 32U) * odd >> shift_;
    }

    unsigned shift_;
    std::vector<bool> bits_;
};

/// Which characters stand side by side in some token. Between any others, no token can reach across.
class Neighbours {
public:
    explicit Neighbours(std::size_t tokens) : pairs_(tokens) {}

    void add(std::string_view token) {
        for (std::size_t at = 0; at < token.size();) {
            const Decoded left = decodeAt(token, at);
            at += left.size;
            if (at < token.size())
                pairs_.add(key(left.point, decodeAt(token, at).point));
        }
    }

    bool mayMeet(char32_t left, char32_t right) const { return pairs_.mayHold(key(left, right)); }

private:
    static std::uint64_t key(char32_t left, char32_t right) { return std::uint64_t{left} << 32U | right; }

    HashFilter pairs_;
};

} // namespace chunkscope::hf
