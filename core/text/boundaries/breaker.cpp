#include "core/text/boundaries/breaker.h"

#include "core/base/error.h"

#include <unicode/ubrk.h>
#include <unicode/utext.h>

#include <string>

namespace chunkscope {

namespace {

void check(UErrorCode status) {
    if (U_FAILURE(status))
        throw Error(ErrorCode::Unsupported, std::string("ICU cannot break the text: ") + u_errorName(status) + ".",
                    "Check that ICU's data is installed.");
}

} // namespace

struct Breaker::Icu {
    icu::LocalUBreakIteratorPointer iterator;
    icu::LocalUTextPointer text;
};

Breaker::Breaker(Kind kind, std::string_view language) : icu_(std::make_unique<Icu>()) {
    UErrorCode status = U_ZERO_ERROR;
    const std::string locale(language.substr(0, language.find('-')));
    icu_->iterator.adoptInstead(
        ubrk_open(kind == Kind::Sentences ? UBRK_SENTENCE : UBRK_WORD, locale.c_str(), nullptr, 0, &status));
    icu_->text.adoptInstead(utext_openUTF8(nullptr, "", 0, &status));
    check(status);
}

Breaker::~Breaker() = default;

const std::vector<std::size_t>& Breaker::breaksIn(std::string_view text) {
    UErrorCode status = U_ZERO_ERROR;
    UBreakIterator* iterator = icu_->iterator.getAlias();
    utext_openUTF8(icu_->text.getAlias(), text.data(), static_cast<std::int64_t>(text.size()), &status);
    ubrk_setUText(iterator, icu_->text.getAlias(), &status);
    check(status);
    breaks_.clear();
    for (auto at = ubrk_next(iterator); at != UBRK_DONE && static_cast<std::size_t>(at) < text.size();
         at = ubrk_next(iterator))
        breaks_.push_back(static_cast<std::size_t>(at));
    return breaks_;
}

} // namespace chunkscope
