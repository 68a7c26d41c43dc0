#pragma once

#include "core/clean/pass.h"
#include "core/clean/pii/names/words.h"

#include <optional>
#include <span>
#include <vector>

namespace chunkscope::cleaning {

class WordList;

struct SpottedName {
    /// A range of a paragraph's words.
    Span words;
    /// A title, a label or a mail address says that it is a name. Other names are guessed from their looks.
    bool isAnnounced = false;
};

/// Tells persons' names by their shape, the words around them and the language's word list.
class NameSpotter {
public:
    explicit NameSpotter(Pass& pass) : pass_(pass) {}

    /// The names in a paragraph, in order.
    std::vector<SpottedName> spot(std::span<const Word> paragraph);

    /// Whether the word list has the word in lower case.
    bool isCommon(const Word& word);

    /// Whether nothing speaks against the words being a person's name, whatever their case: each is a first name, an
    /// initial, a word that the list lacks, or one that it also has as a proper name, such as Baker.
    bool couldBeName(std::span<const Word> words);

    /// Whether the word list tells common words from proper names, so that a no from `couldBeName` means something.
    bool knowsProperNames();

private:
    const WordList* list();
    /// Whether the word can be nothing but a proper name, and is not known as a place's.
    bool isDistinctive(const Word& word);
    bool isNamelike(const Word& word);
    bool isProperName(const Word& word);

    const Word& at(std::size_t index) const;
    bool opensSentence(std::size_t index) const;
    bool opensLine(std::size_t index) const;
    bool followsTitle(std::size_t index) const;
    bool followsNameLabel(std::size_t index) const;
    bool fillsField(Span run);
    bool ownsMailbox(Span run) const;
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

/// Whether the two words can be parts of one name, by what stands between them.
bool areJoined(const Word& first, const Word& second);

} // namespace chunkscope::cleaning
