#pragma once

// core/corpus runs a recipe over many documents. Start with project/input.h, which turns a path that the user names
// (a file, a folder or a project) into documents. project/ holds what the user saves about them, workers/ reads them in
// other processes so that one bad file costs no more than itself, and batch/ keeps a folder of chunks up to date.
// This header lists a folder's files.

#include "core/base/work.h"
#include "core/corpus/own_files.h"

#include <filesystem>
#include <string>
#include <vector>

namespace chunkscope {

/// A folder that holds both of these was written by a batch.
constexpr const char* batchLockFile = "batch.lock";
constexpr const char* batchGenerationsFolder = "generations";

struct FolderEntry {
    std::filesystem::path path;
    /// The path from the folder, with `/`, as valid UTF-8.
    std::string docId;
};

struct FolderOptions {
    /// Shell patterns for a file's relative path or its name. With none to include, all files are.
    std::vector<std::string> include;
    /// These also leave out whole folders.
    std::vector<std::string> exclude;
    /// A folder that is never entered, such as a batch's own output.
    std::filesystem::path skip;
};

/// The files under a folder, in the byte order of their ids. Hidden files, hidden folders and batch folders are left
/// out. Links are followed, and no folder is entered twice. A broken link and a folder that cannot be listed are among
/// the entries, so that reading them fails in the open.
std::vector<FolderEntry> filesIn(const std::filesystem::path& folder, const FolderOptions& options = {},
                                 const Work& work = {});

struct FolderListing {
    std::vector<FolderEntry> documents;
    std::vector<OwnFile> ownFiles;
};

/// `filesIn`, with our own projects, recipes, question files and exports set apart.
FolderListing documentsIn(const std::filesystem::path& folder, const FolderOptions& options = {},
                          const Work& work = {});

} // namespace chunkscope
