#pragma once

#include "core/read/pdf/page/sheet.h"
#include "core/text/letters.h"

#include <array>
#include <string>
#include <string_view>

// What a character, a word or a line looks like, without knowing its language. Words and lines are not empty.
namespace chunkscope::pdf {

/// The letters of the ligatures, in the order of their code points.
constexpr char32_t firstLigature = 0xFB00;
constexpr std::array<std::string_view, 5> ligatures{"ff", "fi", "fl", "ffi", "ffl"};

bool isCombining(char32_t c);
bool isRightToLeft(char32_t c);

char32_t firstOf(std::string_view word);
char32_t lastOf(std::string_view word);
std::size_t countLetters(std::string_view text);
/// Signs such as = and ∈.
std::size_t countOperators(std::string_view text);

/// Letters and digits only, in lower case and without ligatures, for comparing titles.
std::string folded(std::string_view text);

/// A figure as tables have them: "1,200", "(3.5%)", "$40".
bool isNumeric(std::string_view text);
/// "iv", "XII": as far as pages and parts are numbered so.
bool isRomanNumber(std::string_view word);
bool isBullet(std::string_view word);
/// A check box, a tick or a cross. It starts an item as a bullet does, but says something and so stays in the text.
bool isCheckMark(std::string_view word);
/// "3.", "3)", "(a)", "iv."
bool isEnumerator(std::string_view word);
/// What a row of leader dots is shortened to.
constexpr std::string_view leader = "....";

bool startsLower(std::string_view text);
bool endsInHyphen(std::string_view word);
/// Closing quotes, brackets and a footnote's number may follow the stop. A colon counts.
bool endsSentence(const Line& line);
/// "Table 3:", "Figure 2-1", "Abb. 4"
bool startsCaption(const Line& line);
/// How high the part of a document ranks whose label and number open the line: 1 for "Part II", 2 for "Chapter 3", 3
/// for "Item 7A.", and so on. 0 for other lines.
int divisionRank(const Line& line);
/// Long enough, and with words enough, to be a line of running text.
bool isProse(const Line& line);

} // namespace chunkscope::pdf
