#pragma once

#include "core/recipe/recipe.h"
#include "core/retrieval/questions/questions.h"
#include "ui/session/session.h"

#include <QStringList>

namespace chunkscope::ui {

constexpr int lessonFormat = 1;

struct LessonStep {
    QString title;
    /// Plain text, with the names of figures in braces.
    QString text;
    /// A bundled sample or a file.
    Opening document;
    Recipe recipe;
    QString view = "chunks";
    /// The start of the title of a table to show; may be empty.
    QString table;
    /// The title of a side panel's section to bring into sight; may be empty.
    QString section;
    /// Words of the cleaned text whose chunk is selected; may be empty.
    std::string show;
    std::vector<Question> questions;
    /// The tokens retrieved for each question. With 0, questions are scored at top k.
    std::size_t budget = 0;
};

struct Lesson {
    QString title;
    QString summary;
    /// At least one.
    std::vector<LessonStep> steps;
};

/// The bundled lessons' files, in their order.
QStringList bundledLessons();

/// docs/lessons.md gives the format. `views` are the names that a step may use. Throws an Error that names the file
/// and the step.
Lesson loadLesson(const QString& file, const QStringList& views);

} // namespace chunkscope::ui
