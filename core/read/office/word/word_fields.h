#pragma once

#include "core/read/office/package.h"

namespace chunkscope::office {

/// The fields that are open in a paragraph. Word stores a field as marks around an instruction and its last result,
/// and people see only the result.
class WordFields {
public:
    /// Takes a `w:fldChar`. Gives what the field shows if it stores no result: a tick box, a chosen entry, a symbol.
    std::string mark(Xml character, Package& package);
    void addInstruction(std::string_view text);
    bool isInInstruction() const { return instructions_ > 0; }

private:
    struct Field {
        Xml form;
        std::string instruction;
        bool hasResult = false;
    };

    std::vector<Field> open_;
    std::size_t instructions_ = 0;
};

} // namespace chunkscope::office
