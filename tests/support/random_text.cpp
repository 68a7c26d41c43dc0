#include "tests/support/random_text.h"

#include <array>

namespace chunkscope::test {

std::string randomText(std::mt19937& random, int parts) {
    static constexpr std::array pieces{" ",
                                       " ",
                                       " ",
                                       " ",
                                       "  ",
                                       "\n",
                                       "\n\n",
                                       "\n\n",
                                       "\r\n",
                                       "\t",
                                       "\u00a0",
                                       "\u3000",
                                       ". ",
                                       ". ",
                                       "? ",
                                       ", ",
                                       "; ",
                                       "the ",
                                       "The ",
                                       "lamp ",
                                       "Harbour ",
                                       "isn't",
                                       "'S",
                                       "x",
                                       "mixedCase",
                                       "20260117",
                                       "0.25",
                                       "Dr. ",
                                       "…",
                                       "/",
                                       "--",
                                       "caf\u00e9",
                                       "o\u0308",
                                       "\u0301",
                                       "雨が降る。",
                                       "水很冷",
                                       "ภาษาไทยง่าย",
                                       "مرحبا ",
                                       "שלום",
                                       "क्षत्रिय",
                                       "한글",
                                       "Привет",
                                       "🧭",
                                       "👨‍👩‍👧‍👦",
                                       "🇳🇴🇵🇹",
                                       "👍🏽",
                                       "\u200d",
                                       "<|endoftext|>",
                                       "\n\n# Title\n\n",
                                       "\n\n## A smaller part\n\n",
                                       "\n- item",
                                       "\n1. step",
                                       "\n\n```\nlet a = 1;\n\n  b();\n```\n\n",
                                       "\n\n| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |\n\n",
                                       "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"};
    std::string text;
    for (int part = 0; part < parts; ++part)
        text += pieces[random() % pieces.size()];
    return text;
}

} // namespace chunkscope::test
