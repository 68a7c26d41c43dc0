#pragma once

#include "core/corpus/project/project.h"

namespace chunkscope {

/// What a path that the user names stands for. Every command and the window open paths through this, so that they all
/// see the same documents.
struct Input {
    enum class Kind { File, Folder, Project };

    Kind kind = Kind::File;
    /// As the user gave it.
    std::filesystem::path path;
    /// For a file or a folder, a new project. A file keeps the path that the user gave, which may be "-".
    Project project;
    /// Our own projects, recipes, question files and exports in the folder.
    std::vector<OwnFile> ownFiles;

    /// The documents to work on: all but those that the user has left out. They point into `project`.
    std::vector<const ProjectDocument*> documents() const;

    /// Whether it is one file, or a project of one file. Its failure is then an error of the whole command.
    bool isOneDocument() const { return !project.wholeFolder && project.documents.size() == 1; }

    /// Takes a file out of a folder's documents because it has another role, such as the command's output.
    void remove(const std::filesystem::path& file);

    /// What to tell the user, in whole sentences: which files are left out, and why. Empty if none is.
    std::string notice() const;
};

/// A project is known by its ending or its content. Reads no more than the start of a file.
Input::Kind inputKindOf(const std::filesystem::path& path);

/// Lists the documents, and reads none. A project is brought up to date with its folder, and keeps its own recipe;
/// a file or a folder gets `recipe`. Throws an Error for a damaged project and for a folder that cannot be listed.
Input openInput(const std::filesystem::path& path, const Recipe& recipe = {}, const Work& work = {});

} // namespace chunkscope
