#pragma once

#include "core/text/document.h"

#include <map>
#include <string>
#include <string_view>

namespace chunkscope::test {

/// A ZIP archive of these files, by their names.
std::string zipped(const std::map<std::string, std::string>& files);

/// `<name>content</name>`, declaring the usual prefixes of all Office formats.
std::string officeXml(std::string_view name, std::string_view content);

/// An Office file, put together part by part.
class OfficeFile {
public:
    /// `family` is a word of the main part's content type, such as "wordprocessingml".
    OfficeFile(std::string mainName, std::string_view family, std::string mainXml);

    /// Adds a part that `from` (empty: the main part) refers to. Its relationship's id is its name.
    OfficeFile& add(const std::string& name, std::string_view type, std::string content, const std::string& from = {});
    /// Any entry, with no relationship. Empty content removes it.
    OfficeFile& put(const std::string& name, std::string content);
    OfficeFile& setTitle(std::string_view title);

    std::string bytes() const;

private:
    void relate(const std::string& from, std::string_view type, const std::string& name);

    std::string mainName_;
    std::map<std::string, std::string> files_;
    std::map<std::string, std::string> relationships_;
};

/// A Word document with this in its `w:body`.
OfficeFile wordFile(std::string_view body);

/// Of a document with one table, not counting the line of dashes.
std::size_t countHeaderRows(const Document& document);

} // namespace chunkscope::test
