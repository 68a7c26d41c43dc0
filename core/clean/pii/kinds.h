#pragma once

// The `pii` rule, which masks personal data. Start at pii.cpp: it brings the text into plain forms, sets columns of
// figures aside, and asks one finder for each kind below. Numbers and addresses are found by their form and the words
// around them (identifiers.h, phones.h), and people's names in names/.

#include <array>
#include <string_view>

namespace chunkscope {

/// A kind of personal data that `pii` can mask.
struct PiiKind {
    std::string_view name; ///< as the `pii-kinds` option has it
    std::string_view mask;
    std::string_view label;
    std::string_view reason; ///< of its edits
};

/// Where finds overlap, the surer kind, which is the earlier one here, names the mask.
inline constexpr std::array<PiiKind, 7> piiKinds{{
    {"email", "[EMAIL]", "Email addresses", "An email address"},
    {"iban", "[IBAN]", "Bank accounts", "A bank account number"},
    {"card", "[CARD]", "Payment cards", "A payment card number"},
    {"ssn", "[SSN]", "Social Security numbers", "A Social Security number"},
    {"ip", "[IP]", "IP addresses", "An IP address"},
    {"phone", "[PHONE]", "Phone numbers", "A phone number"},
    {"person", "[PERSON]", "Names of people", "A person's name"},
}};

} // namespace chunkscope
