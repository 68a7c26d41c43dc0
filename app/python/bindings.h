#pragma once

// app/python is the Python package. The C++ files make its extension module `chunkscope._core`, which _core.pyi
// describes: start with module.cpp. Paths cross as bytes, since they need not be UTF-8, and results cross as JSON.

#include "core/base/work.h"

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <future>

namespace chunkscope::python {

namespace py = pybind11;

/// Runs a task without the GIL, and stops it at Ctrl+C.
template <class Task>
auto interruptibly(const Task& task) {
    constexpr auto signalsEvery = std::chrono::milliseconds(50);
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

/// Adds the class `Input`, which evaluates, tunes and reports on a file, a folder or a project.
void bindInput(py::module_& module);

} // namespace chunkscope::python
