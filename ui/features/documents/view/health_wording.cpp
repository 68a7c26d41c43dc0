#include "ui/features/documents/view/health_wording.h"

#include "core/read/formats.h"
#include "ui/session/base/qt_text.h"

namespace chunkscope::ui {

QString failureSummary(Corpus::Status status) {
    switch (status) {
    case Corpus::Status::Failed:
        return Tr::tr("It could not be read");
    case Corpus::Status::Locked:
        return Tr::tr("It needs a password");
    case Corpus::Status::Empty:
        return Tr::tr("No text was found");
    case Corpus::Status::Unsupported:
        return Tr::tr("This format cannot be read");
    case Corpus::Status::Ready:
    case Corpus::Status::Waiting:
        break;
    }
    return {};
}

QString formatLabel(std::string_view format) {
    const auto found = std::ranges::find(allFormats(), format, &Format::name);
    return qs(found == allFormats().end() ? format : found->label);
}

} // namespace chunkscope::ui
