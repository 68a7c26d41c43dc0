#pragma once

#include "core/read/office/numbers/number_format.h"
#include "core/read/office/office.h"

#include <algorithm>
#include <map>

namespace chunkscope::office {

struct CellFont {
    bool isStruck = false;
    bool isWhite = false;
    /// Its name, if it shows signs in the place of letters.
    std::string symbolFont;

    CellFont() = default;
    /// From a `font` or a run's `rPr`.
    explicit CellFont(Xml properties);

    bool changesText() const { return isStruck || !symbolFont.empty(); }
    /// With the signs of a symbol font, and as furniture if it is struck out.
    std::string show(std::string_view text) const;
};

/// What in a cell's style bears on its text.
struct CellStyle {
    const NumberFormat* format = nullptr;
    CellFont font;
    /// White type with no colour behind it.
    bool isWhiteOnWhite = false;
    /// It shows TRUE and FALSE as a box.
    bool isCheckBox = false;
};

class CellStyles {
public:
    CellStyles(Xml styleSheet, bool date1904);

    /// The plain style for an index that the workbook lacks.
    const CellStyle& at(std::size_t index) const { return styles_[std::min(index, styles_.size() - 1)]; }

private:
    std::map<std::size_t, NumberFormat> formatOfId_;
    std::vector<CellStyle> styles_;
};

} // namespace chunkscope::office
