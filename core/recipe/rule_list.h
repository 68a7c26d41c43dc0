#pragma once

// Every cleaning rule, in the one order in which they run: its enumerator, the function that proposes its edits,
// whether it may edit code blocks, its name in recipes, its label and its help. A rule defines `void function(Pass&)`
// in a file of its own under core/clean/rules. `Corrections` and `Replace` run where the user has made any, and are in
// no RuleSet.
#define CHUNKSCOPE_RULES(X)                                                                                            \
    X(Corrections, corrections, true, "corrections", "Your corrections", "Applies the corrections made by hand.")      \
    X(Newlines, newlines, true, "newlines", "Line ends", "Turns CRLF and CR into LF.")                                 \
    X(Furniture, furniture, false, "furniture", "Headers, footers, menus",                                             \
      "Removes running headers and footers, page numbers, a web page's navigation, and struck-out or hidden text.")    \
    X(Tags, tags, false, "tags", "HTML tags", "Removes real HTML tags from plain text, and decodes entities.")         \
    X(Mojibake, mojibake, false, "mojibake", "Broken encoding",                                                        \
      "Repairs text that was decoded with the wrong code page.")                                                       \
    X(Controls, controls, false, "controls", "Invisible characters",                                                   \
      "Removes control and invisible characters, but not those that scripts and emoji need.")                          \
    X(Ligatures, ligatures, false, "ligatures", "Ligatures", "Expands typographic ligatures into their letters.")      \
    X(Nfc, nfc, true, "nfc", "Composed accents", "Brings the text into Unicode's normal form C.")                      \
    X(Hyphens, hyphens, false, "hyphens", "Line-end hyphens", "Rejoins words that were broken at the end of a line.")  \
    X(Latex, latex, false, "latex", "LaTeX", "Removes LaTeX markup, and keeps words and mathematics.")                 \
    X(Citations, citations, false, "citations", "Citations", "Removes numeric and author-year citation markers.")      \
    X(Urls, urls, false, "urls", "URLs", "Replaces web addresses with [URL].")                                         \
    X(TableRows, tableRows, false, "table-rows", "Table rows as lines",                                                \
      "Writes each row as a line of \"Header: value\" pairs.")                                                         \
    X(Replace, replace, false, "replace", "Your own rules", "Applies the recipe's find-and-replace rules.")            \
    X(Pii, pii, true, "pii", "Personal data",                                                                          \
      "Masks names, addresses and numbers that identify people. Not a guarantee.")                                     \
    X(Whitespace, whitespace, false, "whitespace", "White space",                                                      \
      "Collapses runs of white space, and keeps paragraphs, indentation, tables and code.")                            \
    X(Flatten, flatten, true, "flatten", "Flatten",                                                                    \
      "Makes all white space one space. No blank line is left, so paragraph chunking sees a single paragraph.")
