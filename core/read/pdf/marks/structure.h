#pragma once

#include "core/read/pdf/page/tag.h"

#include <mupdf/pdf.h>

namespace chunkscope::pdf {

/// The structure tree of a tagged PDF, as far as one page refers to it. Use it inside the guard.
class PageStructure {
public:
    PageStructure(fz_context* context, pdf_page* page);

    /// Whether the file has a structure tree.
    bool exists() const { return root_ != nullptr; }

    /// The element that holds the page's marked content with this MCID; null if there is none.
    pdf_obj* elementOf(int contentId) const;

    /// What the element and those around it say of its text.
    Tag tagOf(pdf_obj* element) const;

private:
    const char* standardTypeOf(pdf_obj* element) const;

    fz_context* context_;
    pdf_obj* root_;
    pdf_obj* roleMap_ = nullptr;
    pdf_obj* elements_ = nullptr;
};

} // namespace chunkscope::pdf
