#pragma once

// Every strategy, one to a line: its enumerator, its name in recipes, its label and its help. A strategy called Name
// defines `describeNameStrategy()` in a file of its own under core/chunk/strategies.
#define CHUNKSCOPE_STRATEGIES(X)                                                                                       \
    X(Window, "window", "Fixed windows", "Fixed-length chunks. It may cut in the middle of a sentence.")               \
    X(Sentence, "sentence", "Sentences", "Packs whole sentences until the next does not fit.")                         \
    X(Paragraph, "paragraph", "Paragraphs", "Packs whole paragraphs until the next does not fit.")                     \
    X(Structure, "structure", "Structure",                                                                             \
      "Cuts at headings, then paragraphs, then sentences. Keeps tables and code whole.")                               \
    X(Topic, "topic", "Topic", "As Structure, and prefers the places where the subject changes.")                      \
    X(Recursive, "recursive", "Recursive", "Cuts exactly as LangChain's RecursiveCharacterTextSplitter does.")

namespace chunkscope {

enum class Strategy {
#define CHUNKSCOPE_ENUMERATOR(id, name, label, help) id,
    CHUNKSCOPE_STRATEGIES(CHUNKSCOPE_ENUMERATOR)
#undef CHUNKSCOPE_ENUMERATOR
};

} // namespace chunkscope
