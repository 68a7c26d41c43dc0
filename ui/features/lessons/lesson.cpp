#include "ui/features/lessons/lesson.h"

#include "core/read/decode.h"
#include "core/recipe/recipe_json.h"
#include "core/text/lines.h"
#include "ui/features/lessons/figures.h"
#include "ui/session/base/bundled.h"
#include "ui/session/base/qt_text.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace chunkscope::ui {

namespace {

Error wrong(const QString& cause) {
    return makeError(ErrorCode::Damaged, cause, Tr::tr("The manual's page on lessons describes the file."));
}

std::string bytesOf(const QString& file) {
    return file.startsWith(':') ? bundledFile(file) : readFile(toPath(file));
}

void allowOnly(const QJsonObject& object, const QStringList& keys) {
    for (const QString& key : object.keys())
        if (!keys.contains(key))
            throw wrong(Tr::tr("There is no field \"%1\"; the fields are %2.").arg(key, keys.join(", ")));
}

QString textOf(const QJsonObject& object, const QString& key, bool required = false) {
    if ((required || object.contains(key)) && object[key].toString().isEmpty())
        throw wrong(Tr::tr("\"%1\" must be a text that is not empty.").arg(key));
    return object[key].toString();
}

class LessonReader {
public:
    LessonReader(const QString& file, QStringList views) : folder_(QFileInfo(file).dir()), views_(std::move(views)) {}

    /// The document and the questions carry over from the step before.
    LessonStep next(const QJsonObject& json) {
        allowOnly(json,
                  {"title", "text", "document", "recipe", "view", "table", "section", "show", "questions", "budget"});
        step_.title = textOf(json, "title", true);
        step_.text = textOf(json, "text", true);
        checkFigures(step_.text);
        step_.table = textOf(json, "table");
        step_.section = textOf(json, "section");
        if (json.contains("budget") && json["budget"].toInt() < 1)
            throw wrong(Tr::tr("\"budget\" must be a whole number of tokens, 1 or more."));
        step_.budget = json["budget"].toInt();
        step_.show = textOf(json, "show").toStdString();
        step_.view = json.contains("view") ? textOf(json, "view") : LessonStep().view;
        if (!views_.contains(step_.view))
            throw wrong(Tr::tr("There is no view \"%1\"; the views are %2.").arg(step_.view, views_.join(", ")));
        if (json.contains("recipe") && !json["recipe"].isObject())
            throw wrong(Tr::tr("\"recipe\" must be an object of options."));
        QJsonObject recipe = json["recipe"].toObject();
        recipe["format"] = recipe["format"].toInt(1);
        step_.recipe = recipeFromJson(QJsonDocument(recipe).toJson().toStdString());
        if (json.contains("document") || (!step_.document.source && step_.document.path.empty()))
            step_.document = opening(located(textOf(json, "document", true)));
        if (json.contains("questions"))
            step_.questions = parseQuestions(decodeText(bytesOf(located(textOf(json, "questions"))), {}));
        return step_;
    }

private:
    QString located(const QString& name) const {
        for (const QString& file : {folder_.filePath(name), ":/samples/" + name})
            if (QFileInfo(file).isFile())
                return file;
        throw wrong(Tr::tr("\"%1\" is neither beside the lesson nor one of the samples.").arg(name));
    }

    static Opening opening(const QString& file) {
        if (!file.startsWith(':'))
            return {.path = toPath(file)};
        return {.source = std::make_shared<Source>(Source{QFileInfo(file).fileName().toStdString(), bytesOf(file)})};
    }

    QDir folder_;
    QStringList views_;
    LessonStep step_;
};

Lesson parsed(const QString& file, const QStringList& views) {
    const std::string text = decodeText(bytesOf(file), {});
    QJsonParseError fault{};
    const QJsonObject json = QJsonDocument::fromJson(QByteArray::fromStdString(text), &fault).object();
    if (fault.error != QJsonParseError::NoError)
        throw wrong(Tr::tr("Line %1 is not valid JSON: %2.")
                        .arg(number(1 + countLineEnds(text.substr(0, fault.offset))), fault.errorString()));
    if (json["format"].toInt() > lessonFormat)
        throw makeError(ErrorCode::Unsupported, Tr::tr("The lesson has a newer format than this version reads."),
                        Tr::tr("Open it with a newer Chunkscope."));
    if (json["format"].toInt() < 1 || json["steps"].toArray().isEmpty())
        throw wrong(Tr::tr("This is not a lesson: it needs a \"format\" number and \"steps\"."));
    allowOnly(json, {"format", "title", "summary", "steps"});

    Lesson lesson{textOf(json, "title", true), textOf(json, "summary")};
    LessonReader reader(file, views);
    for (const auto& step : json["steps"].toArray()) {
        try {
            lesson.steps.push_back(reader.next(step.toObject()));
        } catch (const Error& error) {
            throw makeError(error.code(), Tr::tr("Step %1: %2").arg(number(lesson.steps.size() + 1), qs(error.cause())),
                            qs(error.remedy()));
        }
    }
    return lesson;
}

} // namespace

QStringList bundledLessons() {
    return QDir(":/lessons").entryList(QDir::Files, QDir::Name).replaceInStrings(QRegularExpression("^"), ":/lessons/");
}

Lesson loadLesson(const QString& file, const QStringList& views) try {
    return parsed(file, views);
} catch (const Error& error) {
    throw error.in(file.toStdString());
}

} // namespace chunkscope::ui
