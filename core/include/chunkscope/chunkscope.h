#pragma once

#include "core/export/json_lines.h"
#include "core/export/record.h"
#include "core/text/error.h"
#include "core/text/work.h"

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

// The library's public interface, with the four headers above, extensions.h and pdf.h. It stays compatible.
namespace chunkscope {

struct Recipe;

/// One document, chunked.
struct Chunked {
    /// What `chunkscope-cli chunk` writes for the same bytes and recipe.
    std::vector<Record> records;
    /// The cleaned text, in whose code points the records' offsets count.
    std::string text;
    /// What the reader or the cleaning could not do.
    std::vector<std::string> warnings;
    /// For a document without any text, the likely reason. An empty document is no error.
    std::optional<std::string> emptyReason;
};

/// What a call adds to the recipe.
struct Request {
    /// Empty: the file's name.
    std::string docId;
    /// Passed through to each record.
    std::map<std::string, std::string> metadata;
    /// Lets `topic` and `vectors` send text to the recipe's endpoint. Without it, no text leaves the process.
    bool useEndpoint = false;
    /// For progress, and to stop the call with Cancelled.
    Work work;
    /// Gives each record its `embedding`, from the recipe's embedding model or its endpoint.
    bool vectors = false;
};

/// A recipe, ready to run. It never changes, and many threads may use one at once. Everything throws Error.
class Chunker {
public:
    /// Names and values as on the command line, without dashes: {{"size", "256"}, {"overlap", "15%"}}.
    using Options = std::vector<std::pair<std::string, std::string>>;

    /// The default recipe, with the options over it.
    explicit Chunker(const Options& options = {});

    /// A saved recipe, with the options over it.
    static Chunker fromRecipe(const std::filesystem::path& file, const Options& options = {});

    Chunked chunkFile(const std::filesystem::path& file, const Request& request = {}) const;

    /// As a file of that name would be chunked: "notes.md" is read as Markdown.
    Chunked chunkBytes(std::string bytes, const std::string& name, const Request& request = {}) const;

private:
    std::shared_ptr<const Recipe> recipe_;
};

} // namespace chunkscope
