#pragma once

#include <QProcess>
#include <QStandardPaths>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace chunkscope::test {

/// Headless Chromium, worked by mouse and keyboard over its DevTools pipe. No host name resolves in it. What cannot be
/// done throws, which fails the test.
class Browser {
public:
    /// Keeps its profile and its downloads in the folder.
    explicit Browser(const std::filesystem::path& folder);
    ~Browser();
    Browser(const Browser&) = delete;
    Browser& operator=(const Browser&) = delete;

    /// Closes the tab, and shows the file in a new one.
    void open(const std::filesystem::path& file);

    nlohmann::json value(const std::string& script);
    /// Waits until the script gives true.
    void waitFor(const std::string& script);
    /// What the first element that matches shows.
    QString text(const std::string& selector);
    int countVisible(const std::string& selector);

    void click(const std::string& selector);
    /// Presses a key for each ASCII character.
    void press(const std::string& keys);
    void type(const std::string& selector, const std::string& text);
    void choose(const std::string& selector, const std::string& option);
    void upload(const std::string& selector, const std::filesystem::path& file);
    /// Clicks, and waits for the file.
    std::filesystem::path download(const std::string& selector);
    /// The page as a PDF file's bytes.
    std::string print();

    /// A command of the DevTools protocol, to the tab.
    nlohmann::json call(const std::string& method, const nlohmann::json& parameters = nlohmann::json::object());

    /// So far: script errors, violations of the page's policy, and requests for anything but the opened pages.
    const QStringList& complaints() const { return complaints_; }

private:
    nlohmann::json send(const std::string& session, const std::string& method, const nlohmann::json& parameters);
    nlohmann::json receiveUntil(const std::function<bool(const nlohmann::json&)>& wanted);

    QProcess process_;
    std::filesystem::path downloads_;
    QByteArray received_;
    int lastId_ = 0;
    std::string target_;
    std::string session_;
    std::string downloaded_;
    QStringList complaints_;
};

} // namespace chunkscope::test

/// Skips the test, visibly, where Chromium is absent.
#define REQUIRE_CHROMIUM()                                                                                             \
    if (QStandardPaths::findExecutable("chromium").isEmpty())                                                          \
    QSKIP("chromium is not installed")
