#pragma once

#include "ui/features/compare/compared.h"
#include "ui/session/base/job.h"

#include <array>

class QMenu;

namespace chunkscope::ui {

class OpenProject;
class Shell;

/// What each side of Compare shows, and the menus that choose it. Pinned recipes are kept by the project. Another
/// tool's chunks are kept only here, because a project holds no document's text.
class Sides : public QObject {
public:
    /// A is what the others are measured against, and B is the recipe being tuned.
    enum Letter : std::size_t { A, B, C };
    static constexpr std::array letters{A, B, C};
    static constexpr char nameOf(std::size_t side) { return "ABC"[side]; }

    explicit Sides(Shell& shell);

    /// Two or three. If A shows nothing yet, this pins the recipe there.
    std::vector<std::shared_ptr<const Contender>> contenders();
    QMenu& menu(Letter letter) const { return *menus_[letter]; }
    /// Pins the recipe being tuned, and shows Compare.
    void pinRecipe(Letter letter);

    std::function<void()> changed;

private:
    void addPinChoices(Letter letter);
    QAction* addChoice(Letter letter, const QString& text, const QString& tip, const std::function<void()>& run);
    void pin(Letter letter, std::optional<Recipe> recipe);
    void loadChunks(Letter letter);
    void show(Letter letter, std::shared_ptr<const Contender> contender);
    void followProject();
    void announce();

    Shell& shell_;
    OpenProject& project_;
    std::array<std::shared_ptr<const Contender>, letters.size()> contenders_;
    std::array<QMenu*, letters.size()> menus_{};
    /// The project's pins are being changed from here.
    bool pinning_ = false;
    Job loading_;
};

} // namespace chunkscope::ui
