#pragma once

#include "core/read/containers/xml.h"
#include "core/read/html/view/passages.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace chunkscope::html {

/// An entry of a book's table of contents.
struct Chapter {
    std::string title;
    std::string address; ///< as the contents write it, such as "text/part2.xhtml#ch5"
    int level = 1;
};

/// The entries of EPUB 3's navigation page, and of EPUB 2's NCX file.
std::vector<Chapter> chaptersInNavigation(std::string_view markup, std::size_t maxNesting, const Work& work);
std::vector<Chapter> chaptersInNcx(containers::Xml root);

/// Gives a heading to each chapter of one part that does not start with one. The lines that spell its title become
/// that heading; where there are none, the title is put in.
void addChapterHeadings(const Tree& tree, std::span<const Chapter> chapters, std::vector<Passage>& passages);

/// "a%20b" as "a b".
std::string percentDecoded(std::string_view address);

} // namespace chunkscope::html
