#include "core/platform/http.h"

#include "core/base/error.h"
#include "core/base/utf8.h"
#include "core/base/version.h"
#include "core/base/wording.h"

#include <curl/curl.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace chunkscope {
namespace {

constexpr long maxRedirects = 10;
constexpr int pollMilliseconds = 100;

Error networkError(const HttpRequest& request, const std::string& reason) {
    return {ErrorCode::Network, "No answer came from " + publicUrl(request.url) + ": " + reason + ".",
            "Check the address, that the server is running, and the network."};
}

/// One transfer on libcurl's multi interface, which unlike the easy one can be woken to stop.
class Transfer {
public:
    explicit Transfer(const HttpRequest& request) : request_(request) {
        static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
        multi_.reset(curl_multi_init());
        easy_.reset(curl_easy_init());
        if (started != CURLE_OK || !multi_ || !easy_)
            throw networkError(request, "libcurl did not start");
        configure();
        curl_multi_add_handle(multi_.get(), easy_.get());
    }

    ~Transfer() { curl_multi_remove_handle(multi_.get(), easy_.get()); }
    Transfer(const Transfer&) = delete;
    Transfer& operator=(const Transfer&) = delete;

    HttpResponse run(const Work& work) {
        const std::stop_callback wake(work.stop, [&] { curl_multi_wakeup(multi_.get()); });
        curl_off_t moved = 0;
        for (int running = 1;; curl_multi_poll(multi_.get(), nullptr, 0, pollMilliseconds, nullptr)) {
            work.throwIfStopped();
            if (const CURLMcode code = curl_multi_perform(multi_.get(), &running); code != CURLM_OK)
                throw networkError(request_, curl_multi_strerror(code));
            const curl_off_t received = info(CURLINFO_SIZE_DOWNLOAD_T);
            if (const curl_off_t total = received + info(CURLINFO_SIZE_UPLOAD_T); total != moved) {
                moved = total;
                lastSign_ = Clock::now();
            }
            if (!request_.activity.empty()) {
                const curl_off_t expected = info(CURLINFO_CONTENT_LENGTH_DOWNLOAD_T);
                work.report(request_.activity,
                            expected > 0 ? static_cast<double>(received) / static_cast<double>(expected) : 0);
            }
            if (running == 0)
                return finish();
            if (Clock::now() - lastSign_ > request_.timeout)
                throw networkError(request_, "it timed out after " + grouped(request_.timeout.count()) + " ms");
        }
    }

private:
    using Clock = std::chrono::steady_clock;

    template <auto release>
    struct Releaser {
        void operator()(auto* handle) const { release(handle); }
    };

    template <class Value>
    void set(CURLoption option, Value value) {
        if (const CURLcode code = curl_easy_setopt(easy_.get(), option, value); code != CURLE_OK)
            throw networkError(request_, curl_easy_strerror(code));
    }

    curl_off_t info(CURLINFO what) const {
        curl_off_t value = 0;
        curl_easy_getinfo(easy_.get(), what, &value);
        return value;
    }

    void addHeader(const std::string& name, const std::string& value) {
        const std::string line = name + ": " + value;
        if (line.find_first_of(std::string_view("\r\n\0", 3)) != std::string::npos)
            throw Error(ErrorCode::Option, "The value for the header " + printable(name) + " has a line break in it.",
                        "Check the key or token that it comes from.");
        headers_.reset(curl_slist_append(headers_.release(), line.c_str()));
    }

    void configure() {
        const std::string scheme = asciiLower(request_.url.substr(0, request_.url.find("://")));
        if (scheme != "http" && scheme != "https")
            throw Error(ErrorCode::Network, publicUrl(request_.url) + " is not a web address.",
                        "Give one that starts with http:// or https://.");
        set(CURLOPT_URL, request_.url.c_str());
#if LIBCURL_VERSION_NUM >= 0x075500
        set(CURLOPT_REDIR_PROTOCOLS_STR, scheme == "https" ? "https" : "http,https");
#else
        set(CURLOPT_REDIR_PROTOCOLS, long{scheme == "https" ? CURLPROTO_HTTPS : CURLPROTO_HTTP | CURLPROTO_HTTPS});
#endif
        set(CURLOPT_NOSIGNAL, 1L);
        set(CURLOPT_USERAGENT, ("chunkscope/" + std::string(version())).c_str());
        if (!request_.sink && !request_.headersOnly)
            set(CURLOPT_ACCEPT_ENCODING, "");
        if (request_.bypassProxy)
            set(CURLOPT_PROXY, "");
        // Where Python's clients and the curl program look for an organisation's own certificates.
        for (const char* variable : {"SSL_CERT_FILE", "CURL_CA_BUNDLE"})
            if (const char* file = std::getenv(variable); file != nullptr && *file != '\0')
                set(CURLOPT_CAINFO, file);
        for (const auto& [name, value] : request_.headers)
            addHeader(name, value);
        if (request_.body) {
            headers_.reset(curl_slist_append(headers_.release(), "Expect:"));
            set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request_.body->size()));
            set(CURLOPT_POSTFIELDS, request_.body->data());
        } else {
            set(CURLOPT_NOBODY, request_.headersOnly ? 1L : 0L);
            set(CURLOPT_FOLLOWLOCATION, 1L);
            set(CURLOPT_MAXREDIRS, maxRedirects);
        }
        set(CURLOPT_HTTPHEADER, headers_.get());
        set(CURLOPT_WRITEFUNCTION, &receive<&Transfer::takeBody>);
        set(CURLOPT_WRITEDATA, this);
        set(CURLOPT_HEADERFUNCTION, &receive<&Transfer::takeHeader>);
        set(CURLOPT_HEADERDATA, this);
    }

    /// No exception may pass through libcurl.
    template <void (Transfer::*take)(std::string_view)>
    static std::size_t receive(char* data, std::size_t /*one*/, std::size_t size, void* self) {
        auto* transfer = static_cast<Transfer*>(self);
        try {
            (transfer->*take)({data, size});
            return size;
        } catch (...) {
            transfer->failure_ = std::current_exception();
            return 0;
        }
    }

    void checkSize(std::size_t bytes, std::size_t limit) const {
        if (bytes > limit)
            throw Error(ErrorCode::Limit,
                        "The answer from " + publicUrl(request_.url) + " is past the limit of " +
                            counted(limit, "byte") + ".",
                        "Check that the address is the right one.");
    }

    void readStatus() {
        long status = 0;
        curl_easy_getinfo(easy_.get(), CURLINFO_RESPONSE_CODE, &status);
        response_.status = static_cast<int>(status);
    }

    void takeBody(std::string_view bytes) {
        readStatus();
        if (request_.sink && response_.ok())
            return request_.sink(response_.status, bytes);
        checkSize(response_.body.size() + bytes.size(), request_.maxBytes);
        response_.body += bytes;
    }

    void takeHeader(std::string_view line) {
        constexpr std::size_t maxHeaderBytes = 1U << 20U;
        checkSize(headerBytes_ += line.size(), maxHeaderBytes);
        lastSign_ = Clock::now();
        const std::string text = validUtf8(line);
        if (const std::size_t colon = text.find(':'); colon != std::string::npos)
            response_.headers[asciiLower(text.substr(0, colon))] = trimmed(std::string_view(text).substr(colon + 1));
    }

    HttpResponse finish() {
        if (failure_)
            std::rethrow_exception(failure_);
        int queued = 0;
        const CURLMsg* message = curl_multi_info_read(multi_.get(), &queued);
        const CURLcode code = message != nullptr ? message->data.result : CURLE_GOT_NOTHING;
        if (code == CURLE_SSL_CACERT_BADFILE)
            throw Error(ErrorCode::Network,
                        "The certificates that would verify " + publicUrl(request_.url) + " could not be read.",
                        "Install the package ca-certificates, or name a file of certificates in SSL_CERT_FILE.");
        if (code != CURLE_OK)
            throw networkError(request_, curl_easy_strerror(code));
        readStatus();
        return std::move(response_);
    }

    const HttpRequest& request_;
    HttpResponse response_;
    std::size_t headerBytes_ = 0;
    std::exception_ptr failure_;
    Clock::time_point lastSign_ = Clock::now();
    std::unique_ptr<curl_slist, Releaser<curl_slist_free_all>> headers_;
    std::unique_ptr<CURLM, Releaser<curl_multi_cleanup>> multi_;
    std::unique_ptr<CURL, Releaser<curl_easy_cleanup>> easy_;
};

} // namespace

HttpResponse fetch(const HttpRequest& request, const Work& work) {
    return Transfer(request).run(work);
}

std::optional<std::chrono::system_clock::time_point> parseHttpDate(const std::string& text) {
    // The clock counts nanoseconds in 64 bits, and ends in the year 2262.
    constexpr std::time_t latest = 9'000'000'000;
    const std::time_t time = curl_getdate(text.c_str(), nullptr);
    return time < 0 ? std::nullopt : std::optional(std::chrono::system_clock::from_time_t(std::min(time, latest)));
}

std::string publicUrl(const std::string& url) {
    std::string shown = url.substr(0, url.find_first_of("?#"));
    const std::size_t scheme = shown.find("://");
    const std::size_t host = scheme == std::string::npos ? 0 : scheme + 3;
    if (const std::size_t user = shown.rfind('@', shown.find('/', host)); user != std::string::npos && user >= host)
        shown.erase(host, user + 1 - host);
    return printable(shown);
}

} // namespace chunkscope
