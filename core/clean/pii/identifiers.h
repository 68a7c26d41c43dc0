#pragma once

#include "core/clean/pii/surroundings.h"

#include <string>
#include <string_view>
#include <vector>

// Personal data that has a fixed form. Each function gives its finds in the order of the text.
namespace chunkscope::cleaning {

std::vector<Span> findEmails(const Surroundings& around);

/// Numbers of 12 to 19 digits that pass Luhn's check, and either start as an issuer's do or follow a word for a card.
/// A part of a longer number is none.
std::vector<Span> findCards(const Surroundings& around);

/// Those that pass the check modulo 97.
std::vector<Span> findIbans(const Surroundings& around);

/// IPv4 and IPv6, but not the versions and section numbers that look like them.
std::vector<Span> findIpAddresses(const Surroundings& around);

/// US Social Security numbers that can have been issued: with hyphens, or in any form after a word for them.
std::vector<Span> findSsns(const Surroundings& around);

/// The ASCII digits of a text.
std::string digitsOf(std::string_view text);

} // namespace chunkscope::cleaning
