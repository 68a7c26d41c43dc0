#pragma once

#include "core/base/work.h"
#include "core/lessons/lesson.h"

namespace chunkscope::ui {

class Shell;

/// What the window shows now, as a step without a title and a text: the document, recipe, view, place, query, questions
/// and Compare's sides. Call the function off the GUI thread, since it masks the questions where the recipe masks
/// personal data. The session must have chunks.
std::function<LessonStep(const Work&)> viewAsStep(Shell& shell);

} // namespace chunkscope::ui
