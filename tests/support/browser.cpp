#include "tests/support/browser.h"

#include "tests/support/checks.h"

#include <QDateTime>
#include <QDeadlineTimer>
#include <QUrl>

#include <stdexcept>

namespace chunkscope::test {

using nlohmann::json;

namespace {

constexpr int patienceMs = 90'000;

/// Chromium did not carry out a command.
struct Refused : std::runtime_error {
    using std::runtime_error::runtime_error;
};

std::string element(const std::string& selector) {
    return "document.querySelector(" + json(selector).dump() + ")";
}

} // namespace

Browser::Browser(const std::filesystem::path& folder) : downloads_(folder / "downloads") {
    // Chromium reads commands from descriptor 3 and answers on 4. Its sandbox cannot start in a container.
    process_.setStandardErrorFile(QProcess::nullDevice());
    process_.start("sh", {"-c", R"(exec chromium "$@" 3<&0 4>&1 1>&2)", "sh", "--headless", "--remote-debugging-pipe",
                          "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--no-first-run",
                          "--disable-background-networking", "--disable-component-update", "--no-proxy-server",
                          "--host-resolver-rules=MAP * ~NOTFOUND", "--window-size=1280,900",
                          "--user-data-dir=" + q((folder / "profile").string())});
    send("", "Browser.setDownloadBehavior",
         {{"behavior", "allowAndName"}, {"downloadPath", downloads_.string()}, {"eventsEnabled", true}});
}

Browser::~Browser() {
    const std::string close = json{{"id", ++lastId_}, {"method", "Browser.close"}}.dump() + '\0';
    process_.write(close.data(), static_cast<qint64>(close.size()));
    process_.waitForFinished(patienceMs);
}

json Browser::receiveUntil(const std::function<bool(const json&)>& wanted) {
    for (;;) {
        while (!received_.contains('\0')) {
            if (!process_.waitForReadyRead(patienceMs))
                throw std::runtime_error("Chromium does not answer");
            received_ += process_.readAllStandardOutput();
        }
        json message = json::parse(received_.constData());
        received_.remove(0, received_.indexOf('\0') + 1);
        const std::string event = message.value("method", "");
        json& about = message["params"];
        if (event == "Runtime.exceptionThrown" || (event == "Log.entryAdded" && about["entry"]["level"] == "error") ||
            (event == "Network.requestWillBeSent" && about["type"] != "Document" &&
             !about["request"].value("url", "").starts_with("data:")))
            complaints_ << q(about.dump()).left(500);
        if (event == "Browser.downloadProgress" && about["state"] == "completed")
            downloaded_ = about["guid"];
        if (wanted(message))
            return message;
    }
}

json Browser::send(const std::string& session, const std::string& method, const json& parameters) {
    json command{{"id", ++lastId_}, {"method", method}, {"params", parameters}};
    if (!session.empty())
        command["sessionId"] = session;
    process_.write(QByteArray::fromStdString(command.dump() + '\0'));
    const json answer = receiveUntil([&](const json& message) { return message.value("id", 0) == lastId_; });
    if (answer.contains("error"))
        throw Refused(method + ": " + answer["error"].dump());
    return answer["result"];
}

json Browser::call(const std::string& method, const json& parameters) {
    return send(session_, method, parameters);
}

void Browser::open(const std::filesystem::path& file) {
    if (!target_.empty())
        send("", "Target.closeTarget", {{"targetId", target_}});
    target_ = send("", "Target.createTarget", {{"url", "about:blank"}})["targetId"];
    session_ = send("", "Target.attachToTarget", {{"targetId", target_}, {"flatten", true}})["sessionId"];
    for (const char* events : {"Runtime.enable", "Log.enable", "Network.enable"})
        call(events);
    call("Page.navigate", {{"url", QUrl::fromLocalFile(q(file.string())).toEncoded().toStdString()}});
    waitFor("location.protocol === 'file:' && document.readyState === 'complete'");
}

json Browser::value(const std::string& script) {
    json answer = call("Runtime.evaluate", {{"expression", script}, {"returnByValue", true}, {"awaitPromise", true}});
    if (answer.contains("exceptionDetails"))
        throw std::runtime_error(script + ": " + answer["result"].value("description", ""));
    return answer["result"]["value"];
}

void Browser::waitFor(const std::string& script) {
    const auto holds = [&] {
        try {
            return value(script) == true;
        } catch (const Refused&) {
            // A click on a link has replaced the page while the script ran.
            return false;
        }
    };
    for (const QDeadlineTimer deadline(patienceMs); !holds(); QTest::qSleep(20))
        if (deadline.hasExpired())
            throw std::runtime_error("This never held: " + script);
}

QString Browser::text(const std::string& selector) {
    return q(
        value("(e => e.matches('textarea') ? e.value : e.textContent)(" + element(selector) + ")").get<std::string>());
}

int Browser::countVisible(const std::string& selector) {
    return value("[...document.querySelectorAll(" + json(selector).dump() +
                 ")].filter(e => e.checkVisibility()).length");
}

void Browser::click(const std::string& selector) {
    waitFor(element(selector) + " !== null");
    const json at = value("(async e => { e.scrollIntoView({block: 'center'});"
                          "for (const _ of [1, 2]) await new Promise(requestAnimationFrame);"
                          "const r = e.getClientRects()[0]; return [r.x + r.width / 2, r.y + r.height / 2]; })(" +
                          element(selector) + ")");
    for (const char* type : {"mousePressed", "mouseReleased"})
        call("Input.dispatchMouseEvent",
             {{"type", type}, {"x", at[0]}, {"y", at[1]}, {"button", "left"}, {"clickCount", 1}});
}

void Browser::press(const std::string& keys) {
    // The keys carry their own times, as of quick typing, so that a slow machine does not put pauses between them.
    double seconds = static_cast<double>(QDateTime::currentMSecsSinceEpoch()) / 1000;
    for (const char key : keys) {
        const std::string text(key == '\x1B' ? 0 : 1, key);
        const std::string name = text.empty() ? "Escape" : key == '\r' ? "Enter" : text;
        seconds += 0.01;
        for (const char* type : {"keyDown", "keyUp"})
            call("Input.dispatchKeyEvent", {{"type", type}, {"key", name}, {"text", text}, {"timestamp", seconds}});
    }
}

void Browser::type(const std::string& selector, const std::string& text) {
    click(selector);
    value(element(selector) + ".select()");
    call("Input.insertText", {{"text", text}});
}

void Browser::choose(const std::string& selector, const std::string& option) {
    value("Object.assign(" + element(selector) + ", {value: " + json(option).dump() +
          "}).dispatchEvent(new Event('input', {bubbles: true}))");
}

void Browser::upload(const std::string& selector, const std::filesystem::path& file) {
    const json input = call("Runtime.evaluate", {{"expression", element(selector)}})["result"]["objectId"];
    call("DOM.setFileInputFiles", {{"objectId", input}, {"files", json::array({file.string()})}});
}

std::filesystem::path Browser::download(const std::string& selector) {
    downloaded_.clear();
    click(selector);
    if (downloaded_.empty())
        receiveUntil([&](const json&) { return !downloaded_.empty(); });
    return downloads_ / downloaded_;
}

std::string Browser::print() {
    return QByteArray::fromBase64(QByteArray::fromStdString(call("Page.printToPDF")["data"])).toStdString();
}

} // namespace chunkscope::test
