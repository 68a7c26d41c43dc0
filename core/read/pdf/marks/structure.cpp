#include "core/read/pdf/marks/structure.h"

#include <string_view>

namespace chunkscope::pdf {

namespace {

/// These bound the walks through a tree or a role map that runs in a circle.
constexpr int mostAncestors = 12;
constexpr int mostRenamings = 4;

int headingLevel(std::string_view type) {
    return type.size() == 2 && type[0] == 'H' && type[1] >= '1' && type[1] <= '9' ? type[1] - '0' : 0;
}

} // namespace

PageStructure::PageStructure(fz_context* context, pdf_page* page)
    : context_(context), root_(pdf_dict_getp(context, pdf_trailer(context, page->doc), "Root/StructTreeRoot")) {
    pdf_obj* key = pdf_dict_gets(context, page->obj, "StructParents");
    if (root_ == nullptr || pdf_is_int(context, key) == 0)
        return;
    roleMap_ = pdf_dict_gets(context, root_, "RoleMap");
    elements_ = pdf_lookup_number(context, pdf_dict_gets(context, root_, "ParentTree"), pdf_to_int(context, key));
}

pdf_obj* PageStructure::elementOf(int contentId) const {
    return pdf_array_get(context_, elements_, contentId);
}

const char* PageStructure::standardTypeOf(pdf_obj* element) const {
    pdf_obj* type = pdf_dict_get(context_, element, PDF_NAME(S));
    for (int step = 0; step < mostRenamings && roleMap_ != nullptr; ++step) {
        pdf_obj* standard = pdf_dict_get(context_, roleMap_, type);
        if (standard == nullptr)
            break;
        type = standard;
    }
    return pdf_to_name(context_, type);
}

Tag PageStructure::tagOf(pdf_obj* element) const {
    Tag tag;
    for (int step = 0; element != nullptr && step < mostAncestors; ++step) {
        const std::string_view type = standardTypeOf(element);
        const auto number = static_cast<std::uint32_t>(pdf_to_num(context_, element));
        if (type == "H" || headingLevel(type) > 0)
            return {number, Tag::Role::Heading, static_cast<std::uint8_t>(headingLevel(type))};
        if (type == "TD" || type == "TH")
            return {number, type == "TH" ? Tag::Role::HeaderCell : Tag::Role::Cell};
        if (type == "LI")
            return tag.element != 0 ? tag : Tag{number, Tag::Role::Text};
        if (tag.element == 0 && (type == "P" || type == "Caption"))
            tag = {number, Tag::Role::Text};
        element = pdf_dict_get(context_, element, PDF_NAME(P));
    }
    return tag;
}

} // namespace chunkscope::pdf
