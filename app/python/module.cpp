#include "app/python/bindings.h"
#include "core/base/utf8.h"
#include "core/base/version.h"
#include "core/corpus/batch/batch.h"
#include "core/corpus/chunker.h"
#include "core/corpus/project/input.h"
#include "core/corpus/project/project_json.h"
#include "core/corpus/record_models.h"
#include "core/export/fields.h"
#include "core/read/pdf/pdf_formats.h"
#include "core/recipe/recipe_json.h"
#include "core/retrieval/tuning/sweep.h"

#include <array>

namespace {

using namespace chunkscope::python;
using namespace chunkscope;

constexpr std::array codeNames{"io",    "encoding", "password",  "damaged", "unsupported",
                               "limit", "option",   "tokenizer", "network"};
static_assert(codeNames.size() == static_cast<std::size_t>(ErrorCode::Network) + 1);
constexpr std::array typeNames{"text", "integer", "number", "choice", "amount", "json"};
static_assert(typeNames.size() == static_cast<std::size_t>(Option::Type::Json) + 1);

void translate(std::exception_ptr thrown) {
    try {
        std::rethrow_exception(std::move(thrown));
    } catch (const Error& error) {
        const py::object type = py::module_::import("chunkscope._errors").attr("Error");
        const py::object raised = type(codeNames.at(static_cast<std::size_t>(error.code())), validUtf8(error.cause()),
                                       validUtf8(error.remedy()), validUtf8(error.file()));
        PyErr_SetObject(type.ptr(), raised.ptr());
    }
}

/// Gives JSON Lines, the cleaned text, warnings, and why it is empty. `savedWork` is what `documents` gave for it, or
/// empty.
auto chunk(const std::string& name, std::optional<std::string> bytes, const Recipe& recipe, bool useEndpoint,
           const std::string& docId, const std::map<std::string, std::string>& metadata,
           const std::vector<std::string>& fields, const std::string& savedWork) {
    return interruptibly([&](const Work& work) {
        checkRecordFields(fields);
        RequestDetails details{fields};
        if (!savedWork.empty())
            details.document = projectFromJson(savedWork, {}).project.documents.at(0);
        Chunked chunked =
            chunkDocument(recipe, name, std::move(bytes), {docId, metadata, useEndpoint, work}, std::move(details));
        std::string lines;
        for (Record& record : chunked.records)
            lines += jsonLine(std::exchange(record, {}), fields.empty() ? recordFields() : fields);
        return std::tuple(std::move(lines), std::move(chunked.text), chunked.warnings, chunked.emptyReason);
    });
}

/// Gives the input's recipe, each document's path, id and saved work, what is left out, and whether it is one file.
py::tuple documents(const std::string& path, std::vector<std::string> include, std::vector<std::string> exclude) {
    const FolderOptions choice{std::move(include), std::move(exclude)};
    const Input input = interruptibly([&](const Work& work) { return openInput(path, {}, work); });
    py::list found;
    for (const BatchDocument& each :
         interruptibly([&](const Work& work) { return batchDocuments(input, choice, work); }))
        found.append(py::make_tuple(py::bytes(each.path.string()), each.docId,
                                    each.inProject ? projectToJson({.documents = {*each.inProject}}, {}) : ""));
    return py::make_tuple(input.project.recipe, found, input.notice(), input.isOneDocument());
}

/// The vectors as a store would hold them. `modelHash`, unless it is empty, is the identity that the model must have.
std::vector<Embedding> embed(const Recipe& recipe, std::vector<std::string> texts, bool areQueries, bool useEndpoint,
                             const std::string& modelHash) {
    return interruptibly([&](const Work& work) {
        const auto embedder = sharedModels(recipe, useEndpoint)->embedder(recipe, work);
        if (!embedder)
            throw Error(ErrorCode::Option, "Vectors need an embedding model.",
                        "Name one with `embedding_model`, or allow the recipe's endpoint with `use_endpoint=True`.");
        if (!modelHash.empty() && embedder->identity() != modelHash)
            throw Error(ErrorCode::Option, "This is not the model that made the stored vectors.",
                        "Name that one with `embedding_model`, or run the batch again.", recipe.embedder.model);
        for (std::string& text : texts)
            text.insert(0, areQueries ? recipe.embedder.queryPrefix : recipe.embedder.passagePrefix);
        return embedder->embedUnscaled(texts, work);
    });
}

py::list optionTable() {
    py::list table;
    for (const Option& option : allOptions()) {
        std::vector<std::string_view> choices;
        choices.reserve(option.choices.size());
        for (const Choice& choice : option.choices)
            choices.push_back(choice.name);
        table.append(py::make_tuple(option.name, typeNames.at(static_cast<std::size_t>(option.type)), option.help,
                                    choices, option.role == Option::Role::Local, option.role == Option::Role::Private));
    }
    return table;
}

Recipe withKeywords(const Recipe& recipe, const Settings& typed) {
    if (consentOf(typed).downloads.empty())
        return withTypedOptions(recipe, typed);
    return interruptibly([&](const Work& work) { return withTypedOptions(recipe, typed, work); });
}

} // namespace

PYBIND11_MODULE(_core, module) {
#ifdef CHUNKSCOPE_WITH_MUPDF
    addPdfFormats();
#endif
    py::register_local_exception_translator(translate);
    py::class_<Recipe>(module, "Recipe")
        .def(py::init())
        .def_static("load", [](const std::string& file) { return loadRecipeOrProject(file); })
        .def_static("from_json", recipeFromJson)
        .def("to_json", recipeToJson)
        .def("save", [](const Recipe& recipe, const std::string& file) { saveRecipe(recipe, file); })
        .def("with_settings", withKeywords)
        .def("get", [](const Recipe& recipe, std::string_view name) { return findOption(name).get(recipe); });

    bindInput(module);
    module.attr("DEFAULT_TOKEN_BUDGET") = defaultTokenBudget;
    module.def("embed", embed);
    module.def("version", version);
    module.def("options", optionTable);
    module.def("chunk", chunk);
    module.def("documents", documents);
    module.def("load_models", [](const Recipe& recipe, bool useEndpoint) {
        interruptibly(
            [&](const Work& work) { return loadRecordModels(*sharedModels(recipe, useEndpoint), recipe, work); });
    });
    module.def("own_kind", [](const std::string& name, const std::string& bytes) {
        const std::optional<OwnKind> kind = ownKindOf(name, bytes);
        return kind ? std::optional(describe(*kind)) : std::nullopt;
    });
}
