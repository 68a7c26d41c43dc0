#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// The files that Chunkscope itself writes. Among documents they would spoil every result: a question file, for one,
// quotes the answer to each of its questions.
namespace chunkscope {

enum class OwnKind { Project, Recipe, Questions, Export, Review, Report, Lesson };

struct OwnFile {
    std::string docId;
    OwnKind kind;

    friend bool operator==(const OwnFile&, const OwnFile&) = default;
};

constexpr std::string_view projectEnding = ".chunkscope";

/// Tells by how the file starts, whatever it is called; a project also by its ending. None for a document, and for
/// what is no regular file, so that a pipe is never read. An HTML page of ours says so with
/// `<meta name="generator" content="Chunkscope …">`.
std::optional<OwnKind> ownKindOf(const std::filesystem::path& file);

/// The same for bytes, of which the first `ownFileHeadSize` are enough.
std::optional<OwnKind> ownKindOf(std::string_view fileName, std::string_view head);
constexpr std::size_t ownFileHeadSize = std::size_t{1} << 20U;

/// "a project", "a question file", …
std::string_view describe(OwnKind kind);

/// "Left out 2 files of Chunkscope's own, which are not documents: kb.chunkscope (a project), …". Empty for none.
std::string leftOutNotice(const std::vector<OwnFile>& files);

} // namespace chunkscope
