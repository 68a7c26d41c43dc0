#include "core/read/containers/archive.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"

#include <zip.h>

#include <algorithm>
#include <charconv>

namespace chunkscope::containers {

namespace {

constexpr std::size_t readStep = 1U << 20U;
constexpr std::uint64_t mostMib = UINT64_MAX >> 20U;

/// Writers differ in letter case, in the direction of slashes, and in whether they escape names as URLs.
std::string comparable(std::string_view name) {
    std::string plain;
    for (std::size_t at = 0; at < name.size(); ++at) {
        unsigned escaped = 0;
        const char* digits = name.data() + at + 1;
        if (name[at] == '%' && at + 2 < name.size() &&
            std::from_chars(digits, digits + 2, escaped, 16).ptr == digits + 2) {
            plain += static_cast<char>(escaped);
            at += 2;
        } else {
            plain += name[at] == '\\' ? '/' : name[at];
        }
    }
    return asciiLower(std::string_view(plain).substr(plain.starts_with('/') ? 1 : 0));
}

Error notAnArchive(std::string_view bytes) {
    if (bytes.empty())
        return {ErrorCode::Damaged, "The file has no bytes at all.", "Get a fresh copy."};
    if (bytes.starts_with("PK"))
        return damaged("Its archive is truncated, or the list of its parts is broken.");
    return {ErrorCode::Damaged, "The file is not the ZIP archive that documents of its format are.",
            "If its ending is wrong, name its real format with --as. Otherwise get a fresh copy."};
}

zip_t* open(std::string_view bytes) {
    zip_source_t* source = bytes.empty() ? nullptr : zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    zip_t* archive = source == nullptr ? nullptr : zip_open_from_source(source, ZIP_RDONLY, nullptr);
    if (archive == nullptr) {
        zip_source_free(source);
        throw notAnArchive(bytes);
    }
    return archive;
}

} // namespace

Error damaged(const std::string& detail) {
    return {ErrorCode::Damaged, "The file is damaged. " + detail,
            "Get a fresh copy, or let the program that made it repair it and save it again."};
}

std::string shownPartName(std::string_view name) {
    return '"' + printable(excerpt(validUtf8(name), 80)) + '"';
}

Archive::Archive(std::string_view bytes, std::size_t maxUnpackedMib, Work work)
    : zip_(open(bytes), zip_discard), maxUnpackedMib_(maxUnpackedMib),
      allowance_(std::min<std::uint64_t>(maxUnpackedMib, mostMib) << 20U), work_(std::move(work)) {
    const auto entries = static_cast<std::uint64_t>(zip_get_num_entries(zip_.get(), 0));
    for (std::uint64_t index = 0; index < entries; ++index)
        if (const char* name = zip_get_name(zip_.get(), index, ZIP_FL_ENC_RAW))
            indexOfName_.emplace(comparable(name), index);
}

bool Archive::contains(std::string_view name) const {
    return indexOfName_.contains(comparable(name));
}

std::string Archive::read(std::string_view name) {
    std::string bytes;
    readInPieces(name, [&](std::string_view piece, double /*done*/) { bytes += piece; });
    return bytes;
}

void Archive::readInPieces(std::string_view name, const std::function<void(std::string_view, double)>& take) {
    const std::uint64_t index = indexOfName_.at(comparable(name));
    zip_stat_t declared;
    zip_stat_init(&declared);
    zip_stat_index(zip_.get(), index, 0, &declared);
    if (declared.encryption_method != ZIP_EM_NONE)
        throw Error(ErrorCode::Unsupported, "The file is an encrypted ZIP archive.",
                    "Unpack it with its password, and open the document that it holds.");
    // The declared size only ever refuses: nothing is reserved for it, and an entry that outgrows it is damaged.
    charge(declared.size);

    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(zip_.get(), index, 0), zip_fclose);
    std::string piece(static_cast<std::size_t>(std::min<std::uint64_t>(readStep, declared.size + 1)), '\0');
    for (std::uint64_t total = 0; file;) {
        work_.throwIfStopped();
        const zip_int64_t got = zip_fread(file.get(), piece.data(), piece.size());
        if (got == 0)
            return;
        total += static_cast<std::uint64_t>(got);
        if (got < 0 || total > declared.size)
            break;
        take({piece.data(), static_cast<std::size_t>(got)},
             static_cast<double>(total) / static_cast<double>(declared.size));
    }
    throw damaged("Its part " + shownPartName(name) + " cannot be unpacked to the size and checksum that it declares.");
}

void Archive::charge(std::uint64_t bytes) {
    if (bytes > allowance_)
        throw limitError("Its unpacked content", maxUnpackedMib_, "MiB", "max-unpacked-mib");
    allowance_ -= bytes;
}

} // namespace chunkscope::containers
