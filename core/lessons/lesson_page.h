#pragma once

#include "core/export/share/shared_page.h"
#include "core/lessons/lesson.h"

namespace chunkscope {

/// A lesson as one HTML file, whose figures follow the page's controls. A step of a view that the page lacks shows its
/// chunks, and says so. Throws an Error that names the step.
SharedPage sharedLesson(const Lesson& lesson, const Services& services = {}, const Work& work = {});

} // namespace chunkscope
