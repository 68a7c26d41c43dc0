#pragma once

#include <filesystem>
#include <string>
#include <vector>

// The cache of the Hugging Face Hub, which is shared with the hub's own clients and follows their HF_* variables.
// `model` is a name of the form OWNER/MODEL. Nothing here uses the network.
namespace chunkscope::hf {

/// What marks a model of the hub in an option's value.
constexpr std::string_view hubPrefix = "hf:";

/// An environment variable's value without white space at its ends; empty if it is not set.
std::string setting(const char* variable);
/// Whether an environment variable says 1, true, yes or on.
bool isSwitchedOn(const char* variable);

std::filesystem::path hubCache();

/// HF_TOKEN, else the token that `hf auth login` has stored, else nothing.
std::string hubToken();

/// The model's folder, which may not exist. Throws an Error if that is no model's name.
std::filesystem::path repositoryFolder(std::string model);

/// The folders with the files of each cached commit: the main branch's first, and then the newest first.
std::vector<std::filesystem::path> snapshotsOf(const std::string& model);

/// The empty file by which a client notes that the hub has no such file at this snapshot's commit.
std::filesystem::path absenceMark(const std::filesystem::path& snapshot, std::string_view file);

/// Whether the snapshot has the file, or the hub is known not to have it.
bool isSettled(const std::filesystem::path& snapshot, std::string_view file);

/// Whether the snapshot has a tokenizer.json, or a vocab.txt and what says how to use it.
bool hasTokenizer(const std::filesystem::path& snapshot);

} // namespace chunkscope::hf
