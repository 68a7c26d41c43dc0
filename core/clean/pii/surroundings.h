#pragma once

#include "core/base/work.h"
#include "core/clean/table_cells.h"
#include "core/text/pattern.h"

#include <functional>
#include <string_view>
#include <vector>

namespace chunkscope::cleaning {

// The words that announce a number, as lists for `isListed`.
inline constexpr std::string_view phoneWords =
    " phone phones telephone tel ph mobile mob cell cellphone landline fax hotline helpline call calls called calling"
    " dial dialled dialed ring sms texts texted message messages voicemail whatsapp contact reach reached"
    " telefon telefonnummer handy mobil rufnummer téléphone tél portable teléfono móvil telefono cellulare telefone"
    " celular telefoon телефон тел 电话 電話 手机 传真 携帯 전화 ";
/// These count only right beside the number.
inline constexpr std::string_view phoneLabels = " phone tel mobile cell fax office home work direct ";
inline constexpr std::string_view cardWords = " card cards cc visa amex maestro karte carte ";
inline constexpr std::string_view ssnWords = " ssn ssns ss social itin taxpayer ";

/// A word announces a number that starts within so many bytes.
inline constexpr std::size_t announcingReach = 48;

/// A column's headers, and those of its first cells that may be headers too, because they have no digits.
std::vector<Span> labelsOf(std::string_view text, const Column& column);

/// A text, with what tells a personal number in it from any other: the words before it, and its column's header.
class Surroundings {
public:
    /// The columns must outlive this.
    Surroundings(std::string_view text, const std::vector<Column>& columns, const Work& work);

    const std::string_view text;
    const Work& work;

    /// Whether one of a list of lower-case words (see `isListed`) stands shortly before an offset in its paragraph,
    /// or heads the column that the offset is in.
    bool announce(std::size_t offset, std::string_view words) const;

    /// Visits the matches of a pattern for numbers. Long stretches of text without a digit are not searched.
    void forEachNumber(const Pattern& pattern, const std::function<void(Matches&)>& visit) const;

private:
    struct Cell {
        Span span;
        const Column* column;
    };
    /// In the order of the text.
    std::vector<Cell> cells_;
    std::vector<Span> stretchesWithDigits_;
};

} // namespace chunkscope::cleaning
