#pragma once

#include "core/recipe/recipe.h"

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace chunkscope {

struct Choice {
    std::string_view name;
    std::string_view label;
    std::string_view help;
};

/// One row of the table that the command line, JSON, validation and tooltips all come from.
struct Option {
    enum class Type {
        Text,
        Integer,
        Number,
        Choice,
        Amount, ///< "64" or "15%"
        Json,   ///< an array, written as JSON on the command line too
    };
    enum class Role {
        Shapes,  ///< decides the chunks, so it enters their ids
        Saved,   ///< is only part of a saved recipe
        Private, ///< is part of a saved recipe, but holds personal data that reports and manifests must not
        Local,   ///< is never saved
    };

    std::string_view name; ///< without dashes: "min-size"
    std::string_view label;
    std::string_view help;
    Type type = Type::Text;
    Role role = Role::Saved;
    double minimum = 0;
    double maximum = 0;
    std::span<const Choice> choices; ///< in the order of the field's enumeration
    /// The value as the command line spells it.
    std::function<std::string(const Recipe&)> get;
    /// Throws an Error for a value that is wrong by itself. A preset also sets the options that it stands for.
    std::function<void(Recipe&, std::string_view)> set;
};

/// Presets come before the options that they set.
const std::vector<Option>& allOptions();

/// Throws an Error if there is no such option.
const Option& findOption(std::string_view name);

/// Names and values, as on a command line.
using Settings = std::vector<std::pair<std::string, std::string>>;

/// The recipe with the settings applied in the table's order, validated.
Recipe withSettings(Recipe recipe, const Settings& settings);

/// Throws an Error if options are out of range or contradict each other.
void validate(const Recipe& recipe);

const Choice& describe(Strategy strategy);
const Choice& describe(Unit unit);

} // namespace chunkscope
