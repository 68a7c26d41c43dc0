#pragma once

#include "core/base/error.h"
#include "core/recipe/options.h"

// How each type of option is spelled. `parse` throws an Error that names the option and what it takes.
namespace chunkscope::option_values {

/// The value without white space around it, except for the options in which that counts, such as a prefix.
std::string_view stripped(const Option& option, std::string_view text);

Error wrongValue(const Option& option, std::string_view value, const std::string& expected);

void parse(const Option& option, std::string_view text, std::string& value);
void parse(const Option& option, std::string_view text, std::size_t& value);
void parse(const Option& option, std::string_view text, double& value);
void parse(const Option& option, std::string_view text, Amount& value);
void parse(const Option& option, std::string_view text, RuleSet& value);
/// A JSON array where the option's type is Json, else a list with commas.
void parse(const Option& option, std::string_view text, std::vector<std::string>& value);
void parse(const Option& option, std::string_view text, std::vector<Replacement>& value);
void parse(const Option& option, std::string_view text, std::vector<Override>& value);
std::size_t parseChoice(const Option& option, std::string_view text);

std::string spell(const Option& option, const std::string& value);
std::string spell(const Option& option, std::size_t value);
std::string spell(const Option& option, double value);
std::string spell(const Option& option, Amount value);
std::string spell(const Option& option, RuleSet value);
std::string spell(const Option& option, const std::vector<std::string>& value);
std::string spell(const Option& option, const std::vector<Replacement>& value);
std::string spell(const Option& option, const std::vector<Override>& value);

} // namespace chunkscope::option_values
