#include "core/read/pdf/marks/page_player.h"

#include "core/read/pdf/marks/collector.h"
#include "core/read/pdf/marks/structure.h"

#include <string_view>

// MuPDF may leave all of this by longjmp: no function here has an object with a destructor on its stack.
namespace chunkscope::pdf {

namespace {

constexpr std::size_t mostLinks = 512;

/// Follows the marked content of a page: what stands between the operators BDC (or BMC) and EMC. MuPDF 1.21 does not
/// pass their properties to a device, so this listens to its interpreter, which works in later versions too.
struct MarkedContent {
    struct Open {
        Tag outerTag;
        bool matters = false;
        bool statesText = false;
    };

    Collector& collector;
    PageStructure structure;
    /// The interpreter's own operators.
    pdf_processor original{};
    std::array<Open, 64> open{};
    std::size_t depth = 0;
    /// The MCIDs inside a form are the form's own, and say nothing about the page's structure.
    int formDepth = 0;
    bool isStating = false;
    StatedText stated{};

    static MarkedContent& of(fz_context* context) { return *static_cast<MarkedContent*>(fz_user_context(context)); }

    /// The interpreter gathers glyphs until the end of a text object. This sends them to the device now.
    void flush(fz_context* context, pdf_processor* processor) const { original.op_ET(context, processor); }

    void begin(fz_context* context, pdf_processor* processor, const char* name, pdf_obj* properties) {
        if (depth++ >= open.size())
            return;
        Open& entry = open[depth - 1];
        entry = {collector.tag};
        pdf_obj* contentId = formDepth == 0 ? pdf_dict_gets(context, properties, "MCID") : nullptr;
        pdf_obj* element = contentId != nullptr ? structure.elementOf(pdf_to_int(context, contentId)) : nullptr;
        pdf_obj* text = pdf_dict_gets(context, properties, "ActualText");
        if (text == nullptr && pdf_array_len(context, pdf_dict_get(context, element, PDF_NAME(K))) <= 1)
            text = pdf_dict_gets(context, element, "ActualText");
        const bool isArtifact = structure.exists() && name != nullptr && std::string_view(name) == "Artifact";
        entry.statesText = !isStating && pdf_is_string(context, text) != 0;
        entry.matters = entry.statesText || isArtifact || element != nullptr;
        if (!entry.matters)
            return;
        flush(context, processor);
        if (isArtifact || element != nullptr)
            collector.tag = isArtifact ? Tag{.role = Tag::Role::Artifact} : structure.tagOf(element);
        if (entry.statesText) {
            isStating = true;
            stated = {collector.marks.glyphs.size(), 0, collector.keep(pdf_to_text_string(context, text))};
        }
    }

    void end(fz_context* context, pdf_processor* processor) {
        if (depth == 0)
            return;
        --depth;
        if (depth >= open.size() || !open[depth].matters)
            return;
        flush(context, processor);
        collector.tag = open[depth].outerTag;
        if (open[depth].statesText && std::exchange(isStating, false)) {
            stated.endGlyph = collector.marks.glyphs.size();
            collector.add(collector.statedTexts, stated);
        }
    }

    void listenTo(pdf_processor* processor) {
        original = *processor;
        processor->op_BMC = [](fz_context* c, pdf_processor* p, const char* name) { of(c).begin(c, p, name, nullptr); };
        processor->op_BDC = [](fz_context* c, pdf_processor* p, const char* name, pdf_obj*, pdf_obj* properties) {
            of(c).begin(c, p, name, properties);
        };
        processor->op_EMC = [](fz_context* c, pdf_processor* p) { of(c).end(c, p); };
        processor->op_Do_form = [](fz_context* c, pdf_processor* p, auto... form) {
            ++of(c).formDepth;
            of(c).original.op_Do_form(c, p, form...);
            --of(c).formDepth;
        };
    }
};

/// Later versions of MuPDF added parameters to these two functions. The templates take whichever form is declared.
template <class Document>
pdf_processor* newInterpreter(fz_context* c, Document* document, fz_device* device, fz_matrix m, fz_cookie* cookie) {
    constexpr std::nullptr_t none = nullptr;
    const auto make = [&](auto... arguments) -> decltype(pdf_new_run_processor(c, arguments...)) {
        return pdf_new_run_processor(c, arguments...);
    };
    if constexpr (requires { make(document, device, m, -1, "View", none, none, cookie, none, none); })
        return make(document, device, m, -1, "View", none, none, cookie, none, none);
    else if constexpr (requires { make(document, device, m, -1, "View", none, none, cookie); })
        return make(document, device, m, -1, "View", none, none, cookie);
    else
        return make(device, m, "View", none, none, cookie);
}

template <class... Arguments>
void interpret(Arguments... arguments) {
    if constexpr (requires { pdf_process_contents(arguments..., nullptr); })
        pdf_process_contents(arguments..., nullptr);
    else
        pdf_process_contents(arguments...);
}

void playContent(fz_context* context, pdf_page* page, fz_device* device, fz_matrix toDevice, fz_cookie* cookie) {
    MarkedContent marked{collectorOf(device), PageStructure(context, page)};
    pdf_processor* processor = newInterpreter(context, page->doc, device, toDevice, cookie);
    marked.listenTo(processor);
    fz_set_user_context(context, &marked);
    fz_try(context) {
        interpret(context, processor, page->doc, pdf_page_resources(context, page), pdf_page_contents(context, page),
                  cookie);
        pdf_close_processor(context, processor);
    }
    fz_always(context) {
        pdf_drop_processor(context, processor);
        fz_set_user_context(context, nullptr);
        collectorOf(device).tag = {};
    }
    fz_catch(context) {
        fz_rethrow(context);
    }
}

bool isShown(fz_context* context, pdf_obj* annotation) {
    constexpr int hidden = PDF_ANNOT_IS_INVISIBLE | PDF_ANNOT_IS_HIDDEN | PDF_ANNOT_IS_NO_VIEW;
    return (pdf_dict_get_int(context, annotation, PDF_NAME(F)) & hidden) == 0;
}

Box placeOf(fz_context* context, pdf_obj* annotation, fz_matrix toDevice) {
    return boxOf(fz_transform_rect(pdf_dict_get_rect(context, annotation, PDF_NAME(Rect)), toDevice));
}

/// Free text is drawn on the page. What links and fields have as their contents is a description for screen readers.
void addLinksAndComments(fz_context* context, pdf_page* page, Collector& collector, fz_matrix toDevice) {
    pdf_obj* all = pdf_dict_get(context, page->obj, PDF_NAME(Annots));
    for (int i = 0; i < pdf_array_len(context, all); ++i) {
        pdf_obj* annotation = pdf_array_get(context, all, i);
        const std::string_view type = pdf_to_name(context, pdf_dict_get(context, annotation, PDF_NAME(Subtype)));
        const Box box = placeOf(context, annotation, toDevice);
        if (type == "Link" && collector.marks.links.size() < mostLinks)
            collector.add(collector.marks.links, box);
        if (type == "Link" || type == "Widget" || type == "Popup" || type == "FreeText" ||
            !isShown(context, annotation))
            continue;
        const Span text = collector.keep(pdf_dict_get_text_string(context, annotation, PDF_NAME(Contents)));
        const Span author = collector.keep(pdf_dict_get_text_string(context, annotation, PDF_NAME(T)));
        collector.add(collector.comments, FoundComment{box, author, text});
    }
}

/// A button's appearance state says which picture is shown. Without one, the field's value counts.
bool isTicked(fz_context* context, pdf_obj* button) {
    pdf_obj* state = pdf_dict_get(context, button, PDF_NAME(AS));
    if (state == nullptr)
        state = pdf_dict_get_inheritable(context, button, PDF_NAME(V));
    const std::string_view name =
        pdf_is_name(context, state) != 0 ? pdf_to_name(context, state) : pdf_to_text_string(context, state);
    return !name.empty() && name != "Off";
}

} // namespace

void playForMarks(fz_context* context, fz_page* page, fz_device* device, fz_matrix transform, fz_cookie* cookie) {
    pdf_page* own = pdf_page_from_fz_page(context, page);
    if (own == nullptr)
        return fz_run_page(context, page, device, transform, cookie);
    fz_rect bounds{};
    fz_matrix toDevice{};
    pdf_page_transform(context, own, &bounds, &toDevice);
    toDevice = fz_concat(toDevice, transform);
    playContent(context, own, device, toDevice, cookie);

    Collector& collector = collectorOf(device);
    addLinksAndComments(context, own, collector, toDevice);
    for (pdf_annot* mark = pdf_first_annot(context, own); mark != nullptr && cookie->abort == 0;
         mark = pdf_next_annot(context, mark))
        if (pdf_annot_type(context, mark) != PDF_ANNOT_TEXT)
            pdf_run_annot(context, mark, device, transform, cookie);
    for (pdf_annot* field = pdf_first_widget(context, own); field != nullptr && cookie->abort == 0;
         field = pdf_next_widget(context, field)) {
        pdf_obj* object = pdf_annot_obj(context, field);
        const int type = pdf_field_type(context, object);
        if (type != PDF_WIDGET_TYPE_CHECKBOX && type != PDF_WIDGET_TYPE_RADIOBUTTON)
            pdf_run_annot(context, field, device, transform, cookie);
        else if (const Box box = placeOf(context, object, toDevice); isShown(context, object) && box.area() > 1)
            collector.add(collector.marks.checkBoxes, CheckBox{box, isTicked(context, object), true});
    }
}

} // namespace chunkscope::pdf
