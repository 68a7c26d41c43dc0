#include "core/export/share/page_file.h"

#include "core/analyze/findings.h"
#include "core/base/version.h"
#include "core/export/page/html.h"
#include "core/export/plain_message.h"
#include "core/recipe/options.h"

#include <fmt/core.h>
#include <zlib.h>

namespace chunkscope {

namespace embedded {
std::string_view sharePage();
std::string_view shareStyle();
std::string_view shareGridsScript();
std::string_view shareTextScript();
std::string_view sharePanelsScript();
std::string_view shareControlsScript();
} // namespace embedded

namespace {

/// In the zlib format, which browsers call "deflate".
std::string compressed(std::string_view bytes) {
    uLongf size = compressBound(bytes.size());
    std::string packed(size, '\0');
    if (compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
                 bytes.size()) != Z_OK)
        throw std::bad_alloc();
    packed.resize(size);
    return packed;
}

/// Without "<", no text can end the script element that holds it.
std::string jsonInScript(const nlohmann::json& json) {
    std::string text;
    for (const char byte : json.dump())
        text += byte == '<' ? std::string_view("\\u003c") : std::string_view(&byte, 1);
    return text;
}

} // namespace

std::string sharedPageFile(const std::string& title, nlohmann::json contents, const nlohmann::json& grids) {
    for (const Choice& strategy : findOption("strategy").choices)
        contents["strategies"].push_back({{"name", strategy.name}, {"label", strategy.label}, {"help", strategy.help}});
    for (const FindingInfo& info : allFindings())
        contents["findings"].push_back({{"name", info.name},
                                        {"label", info.label},
                                        {"meaning", plainMessage(info.meaning)},
                                        {"grave", info.grave}});
    const std::string script = fmt::format("{}{}{}{}", embedded::shareGridsScript(), embedded::shareTextScript(),
                                           embedded::sharePanelsScript(), embedded::shareControlsScript());
    return html::filled(embedded::sharePage(), {{"title", html::escaped(title)},
                                                {"version", version()},
                                                {"style", embedded::shareStyle()},
                                                {"contents", jsonInScript(contents)},
                                                {"grids", html::base64(compressed(grids.dump()))},
                                                {"scriptHash", html::scriptHash(script)},
                                                {"script", script}});
}

} // namespace chunkscope
