#pragma once

#include <functional>

class QFont;
class QWidget;

namespace chunkscope::ui {

class Session;

/// What a presentation has beside the text: strategy, unit, size, overlap, the number of chunks and the budget bar, all
/// sized by the font. Its button and Esc call `leave`.
QWidget* makePresentationBar(Session& session, const QFont& font, const std::function<void()>& leave);

} // namespace chunkscope::ui
