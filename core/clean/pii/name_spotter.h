#pragma once

#include "core/clean/pass.h"
#include "core/clean/pii/words.h"

#include <optional>
#include <span>
#include <vector>

namespace chunkscope::cleaning {

class WordList;

/// Tells persons' names by their shape, the words around them and the language's word list.
class NameSpotter {
public:
    explicit NameSpotter(Pass& pass) : pass_(pass) {}

    /// The names in a paragraph, as ranges of its words, in order.
    std::vector<Span> spot(std::span<const Word> paragraph);

    /// Whether the word list has the word in lower case.
    bool isCommon(const Word& word);

private:
    const WordList* list();
    /// Whether the word can be nothing but a proper name, and is not known as a place's.
    bool isDistinctive(const Word& word);
    bool isNamelike(const Word& word);

    const Word& at(std::size_t index) const;
    bool opensSentence(std::size_t index) const;
    bool opensLine(std::size_t index) const;
    bool followsTitle(std::size_t index) const;
    bool followsNameLabel(std::size_t index) const;
    std::size_t runEnd(std::size_t start) const;

    std::optional<Span> nameIn(Span run);
    std::optional<Span> nameByShape(Span run);
    bool actsAsPerson(Span run) const;
    bool isSpeaker(Span run) const;
    std::size_t uncapitalisedNameSize(std::size_t start);

    Pass& pass_;
    std::optional<const WordList*> list_;
    std::span<const Word> words_;
};

/// How surely the words of a form's label or a column's header call for a person's name.
enum class NameLabel : std::uint8_t { None, Likely, Certain };
NameLabel nameLabelOf(std::span<const Word> label);

/// Whether the two words can be parts of one name, by what stands between them.
bool areJoined(const Word& first, const Word& second);

} // namespace chunkscope::cleaning
