#pragma once

#include <string_view>
#include <vector>

namespace chunkscope::ui {

/// Identifies a view. `name` is what --view and lesson files call it. A feature may define an id of its own; those
/// below are here because other features put their sections, tables or layers into these views.
struct ViewId {
    std::string_view name;
    friend bool operator==(ViewId, ViewId) = default;
};

inline constexpr ViewId documentsView{"documents"};
inline constexpr ViewId cleaningView{"cleaning"};
inline constexpr ViewId chunksView{"chunks"};
inline constexpr ViewId pagesView{"pages"};
inline constexpr ViewId tokensView{"tokens"};
inline constexpr ViewId tuneView{"tune"};
inline constexpr ViewId compareView{"compare"};
inline constexpr ViewId reviewView{"review"};

/// The views in which a section or a table shows, such as `{chunksView, pagesView}`. The first is where the window
/// goes when it must show that section or table. docs/window.md lists what each view has.
using Views = std::vector<ViewId>;

/// The actions that are triggered or offered by another part than the one that adds them.
enum class ActionId { Open, DocumentSettings, CopyChunk, Accept, Flag, Exclude, PinRecipeAsA, Query, TakeTour };

enum class Menu { File, Edit, View, Recipe, Review, Learn, Help };
enum class Side { Left, Right };
/// What stands around the views.
enum class Part { MenuBar, Toolbar, Left, Right, Tables, StatusBar };

} // namespace chunkscope::ui
