#include "app/cli/tuning/tuning_inputs.h"

namespace chunkscope::cli {

std::vector<Command> tuningCommands() {
    const Flag questions{"questions", "JSONL", "The questions, with their evidence. A project has its own."};
    const Flag json{"json", "", "Print JSON."};
    std::vector<Command> commands{
        {"eval",
         "Scores the chunks of a file, folder or project on your questions.",
         "PATH",
         1,
         {questions,
          {"budget", "TOKENS", "Retrieve this many tokens, in place of the top k chunks."},
          {"chunks", "JSONL", "Score another tool's chunks, in place of the recipe's."},
          {"against", "FILE", "Compare with a recipe (.json) or another tool's chunks, within 1000 tokens."},
          {"query", "TEXT", "Show what one query retrieves, and whether its prompt fits."},
          json},
         runEval},
        {"tune",
         "Tries strategies, sizes, overlaps and parents, and recommends a recipe.",
         "PATH",
         1,
         {questions,
          {"budget", "TOKENS", "Compare recipes within this many retrieved tokens; 1000 if not given."},
          {"strategies", "NAME,...", "The strategies to try; all if not given."},
          {"sizes", "N,...", "The sizes to try; six usual ones if not given."},
          {"overlaps", "N|N%,...", "The overlaps to try; 0%,10%,20% if not given."},
          {"parents", "N,...|none",
           "Try parents so many times as large as each size; 2,4 unless --strategies is given."},
          {"exact", "", "Run the models on every recipe, not only on the contenders."},
          {"report", "HTML", "Save a self-contained page with the advice, charts and misses."},
          {"output", "RECIPE", "Save the recipe that is advised.", Flag::Count::Optional, 'o'},
          json},
         runTune},
        {"questions",
         "Writes a question file: suggests evidence for bare questions, or drafts questions with a chat model.",
         "PATH",
         1,
         {{"from", "FILE", "Bare questions: one on each line, or CSV or JSON Lines."},
          {"draft", "N", "Draft this many questions. Passages are sent to the chat endpoint."},
          {"chat-endpoint", "URL", "An OpenAI-compatible chat server; that of --endpoint if not given."},
          {"chat-model", "NAME", "The chat model's name at that server."},
          {"questions", "JSONL", "Questions that you have already, which drafts should not repeat."},
          {"output", "JSONL", "Write to this file, not to standard output.", Flag::Count::Optional, 'o'}},
         runQuestions}};
    for (Command& command : commands)
        command.flags = withWorkerFlags(command.flags);
    return commands;
}

} // namespace chunkscope::cli
