#include "core/base/utf8.h"
#include "core/base/version.h"
#include "core/corpus/folder.h"
#include "core/export/records.h"
#include "core/export/report/report.h"
#include "core/models/endpoint/client.h"
#include "core/read/pdf/pdf_formats.h"
#include "core/recipe/options.h"
#include "core/recipe/recipe_json.h"

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <array>
#include <future>

// `chunkscope._core`. _core.pyi describes it. Paths cross as bytes, since they need not be UTF-8.
namespace {

namespace py = pybind11;
using namespace chunkscope;

/// In the order of ErrorCode, and of Option::Type.
constexpr std::array codeNames{"io",    "encoding", "password",  "damaged", "unsupported",
                               "limit", "option",   "tokenizer", "network"};
constexpr std::array typeNames{"text", "integer", "number", "choice", "amount", "json"};

constexpr auto signalsEvery = std::chrono::milliseconds(50);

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

/// Runs a task without the GIL, and stops it at Ctrl+C.
template <class Task>
auto interruptibly(const Task& task) {
    const py::gil_scoped_release released;
    std::stop_source stop;
    const Work work{stop.get_token()};
    auto outcome = std::async(std::launch::async, [&] { return task(work); });
    while (outcome.wait_for(signalsEvery) != std::future_status::ready) {
        const py::gil_scoped_acquire held;
        if (PyErr_CheckSignals() != 0) {
            stop.request_stop();
            throw py::error_already_set();
        }
    }
    return outcome.get();
}

/// JSON Lines, the cleaned text, warnings, and why it is empty.
using Chunked = std::tuple<std::string, std::string, std::vector<std::string>, std::optional<std::string>>;

Chunked chunk(const std::string& name, std::optional<std::string> bytes, const Recipe& recipe, bool useEndpoint,
              const RecordOptions& options) {
    return interruptibly([&](const Work& work) {
        const std::size_t maxMib = recipe.read.maxFileMib;
        if (bytes && bytes->size() > maxMib << 20U)
            throw limitError("The file", maxMib, "MiB", "max-file-mib").in(name);
        Pipeline pipeline(bytes ? Source{validUtf8(name), std::move(*bytes)} : loadSource(name, maxMib));
        if (useEndpoint && recipe.chunk.strategy == Strategy::Topic && !recipe.retrieval.endpoint.empty())
            pipeline.setEmbedder(
                embeddingClient(Server(recipe.retrieval.endpoint), recipe.retrieval.endpointModel, recipe.read.cache));
        const Result result = pipeline.run(recipe, work);
        std::string lines;
        writeJsonLines(result, options, [&](std::string_view line) { lines += line; }, work);
        return Chunked{std::move(lines), result.text(), result.document().warnings, result.emptyReason()};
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

py::list files(const std::string& folder, const FolderOptions& options) {
    py::list found;
    for (const FolderEntry& entry : interruptibly([&](const Work& work) { return filesIn(folder, options, work); }))
        found.append(py::make_tuple(py::bytes(entry.path.string()), entry.docId));
    return found;
}

} // namespace

PYBIND11_MODULE(_core, module) {
#ifdef CHUNKSCOPE_WITH_MUPDF
    addPdfFormats();
#endif
    py::register_local_exception_translator(translate);
    py::class_<Recipe>(module, "Recipe")
        .def(py::init())
        .def_static("load", [](const std::string& file) { return loadRecipe(file); })
        .def_static("from_json", recipeFromJson)
        .def("to_json", recipeToJson)
        .def("save", [](const Recipe& recipe, const std::string& file) { saveRecipe(recipe, file); })
        .def("with_settings", withSettings)
        .def("get", [](const Recipe& recipe, std::string_view name) { return findOption(name).get(recipe); });

    module.def("version", version);
    module.def("options", optionTable);
    module.def("chunk",
               [](const std::string& name, std::optional<std::string> bytes, const Recipe& recipe, bool useEndpoint,
                  std::string docId, std::map<std::string, std::string> metadata, std::vector<std::string> fields) {
                   return chunk(name, std::move(bytes), recipe, useEndpoint,
                                {std::move(docId), std::move(metadata), std::move(fields)});
               });
    module.def("files",
               [](const std::string& folder, std::vector<std::string> include, std::vector<std::string> exclude) {
                   return files(folder, {std::move(include), std::move(exclude)});
               });
}
