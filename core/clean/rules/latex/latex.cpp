#include "core/clean/lines.h"
#include "core/clean/pass.h"
#include "core/clean/rules/latex/latex_commands.h"
#include "core/clean/rules/latex/latex_notation.h"
#include "core/clean/rules/latex/latex_units.h"
#include "core/text/scanning.h"

#include <algorithm>

namespace chunkscope::cleaning {

namespace {

constexpr auto none = std::string_view::npos;
constexpr std::string_view markup = "LaTeX markup";
constexpr std::string_view displayedMath = " equation align alignat flalign gather multline eqnarray displaymath math ";
constexpr std::string_view withoutWords = " comment tikzpicture picture filecontents CCSXML ";
constexpr std::string_view tables = " tabular tabularx tabulary longtable ";

/// Walks through a text once, and notes the edits that leave its words and its mathematics.
class Unmarker {
public:
    Unmarker(std::string_view text, bool isFile, const Work& work)
        : text_(text), work_(work), source_(text, isFile), inlineCode_(text),
          hasChapters_(text.find("\\chapter") != none) {}

    void walk(Span stretch) {
        at_ = std::max(at_, stretch.start);
        while ((at_ = std::min(text_.substr(0, stretch.end).find_first_of("\\%{}$~&`'-", at_),
                               std::max(at_, stretch.end))) < stretch.end) {
            work_.throwIfStopped();
            const std::size_t start = at_;
            step();
            at_ = std::max(at_, start + 1);
        }
    }

    /// Whether a command that we know stands outside mathematics. Without one, the text is not LaTeX, or no longer.
    bool sawCommand() const { return sawCommand_; }
    const EditList& edits() const { return edits_; }

private:
    bool startsWith(std::string_view prefix) const { return text_.substr(at_).starts_with(prefix); }

    /// Replaces the text from the present place up to `end`.
    void put(std::size_t end, std::string_view replacement, std::string_view reason = markup) {
        edits_.append({{at_, end}, replacement, Rule::Latex, reason});
        at_ = edited_ = end;
    }

    /// A line that holds nothing else goes whole, so that no blank line cuts its paragraph.
    void drop(std::size_t end, std::string_view reason = markup) {
        const std::size_t start = std::max(skipBackWhile(text_, at_, isBlank), edited_);
        const std::size_t lineEnd = skipWhile(text_, end, isBlank);
        if (start == 0 || text_[start - 1] == '\n') {
            at_ = start;
            end = lineEnd + lineEndSize(text_, lineEnd);
        }
        put(end, "", reason);
    }

    std::string_view lineBreakBefore(std::size_t next) const {
        return lineEndSize(text_, skipWhile(text_, next, isBlank)) > 0 ? "" : "\n";
    }

    bool takesSpace(std::size_t at) const {
        const LatexCommand* known = pointAt(text_, at) == '\\' ? findLatexCommand(source_.nameAt(at)) : nullptr;
        return known != nullptr && known->takesSpace;
    }

    void step() {
        const char c = text_[at_];
        if (c == '\\') {
            command();
        } else if (c == '$') {
            if (const auto math = source_.mathAt(at_); math && source_.isFile() && !latexBoxIn(math->of(text_)).empty())
                put(math->end, latexBoxIn(math->of(text_)));
            else if (math)
                keepMath(math->end);
        } else if (const auto closer = closers_.find(at_); closer != closers_.end()) {
            put(at_ + 1, closer->second);
        } else if (struckOpeners_.contains(at_)) {
            openGroup(at_, "~~", "~~");
        } else if (startsWith("~~") && !source_.isFile()) {
            at_ += 2;
        } else if (c == '~') {
            if (source_.isFile() || (!isSpace(pointBefore(text_, at_)) && !isOneOf(pointBefore(text_, at_), U"/(")))
                put(at_ + 1, takesSpace(at_ + 1) ? "" : " ");
        } else if (c == '`' && (at_ == 0 || text_[at_ - 1] == '\n') && startsWith("```")) {
            at_ = source_.find("\n```", at_).value_or(Span{at_, at_ + 3}).end;
        } else if (c == '`' && !startsWith("``") && inlineCode_.holds(at_)) {
            const std::size_t close = text_.find('`', at_ + 1);
            if (close != none && Span{at_, close}.of(text_).find('\'') == none)
                at_ = close + 1;
        } else if (c == '{' && (source_.isFile() || startsWith("{\\"))) {
            openGroup(at_, "", "", pointBefore(text_, at_) != '}');
        } else if (source_.isFile()) {
            sign();
        }
    }

    void sign() {
        if (startsWith("%") && source_.startsComment(at_))
            drop(std::min(text_.find_first_of("\r\n", at_), text_.size()), "A LaTeX comment");
        else if (startsWith("&") && tableDepth_ > 0)
            put(at_ + 1, isSpace(pointBefore(text_, at_)) ? "| " : " | ");
        else if (startsWith("``") || startsWith("''"))
            put(at_ + 2, startsWith("``") ? "“" : "”");
        else if (startsWith("--"))
            put(at_ + (startsWith("---") ? 3 : 2), startsWith("---") ? "—" : "–");
    }

    /// Replaces up to the inside of the group that follows `end`, and notes what its closing brace becomes.
    bool openGroup(std::size_t end, std::string_view before, std::string_view after, bool isKnown = true) {
        const auto group = source_.groupAfter(end);
        if (!group)
            return false;
        closers_[group->end - 1] = after;
        // The arguments of a command that we do not know must not become one number: 30\mark{2}, \ratio{1}{2}.
        const char32_t last = pointBefore(text_, at_ - (pointBefore(text_, at_) == '}' ? 1 : 0));
        if (before.empty() && !isKnown && isAsciiDigit(last) && isAsciiDigit(pointAt(text_, group->start + 1)))
            before = " ";
        put(after.empty() ? group->start + 1 : skipWhile(text_, group->start + 1, isSpace), before);
        return true;
    }

    /// Mathematics stays as it is, but for labels and comments. The text's own macros are written out, since their
    /// definitions go.
    void keepMath(std::size_t end) {
        const std::string_view math = text_.substr(0, end);
        while ((at_ = std::min(math.find_first_of("\\%", at_), std::max(at_, end))) < end) {
            const std::string_view name = source_.nameAt(at_);
            const std::size_t nameEnd = at_ + 1 + name.size();
            if (text_[at_] == '%' && source_.startsComment(at_))
                drop(std::min(math.find('\n', at_), end), "A LaTeX comment");
            else if (text_[at_] == '%')
                ++at_;
            else if (name == "label" || name == "nonumber" || name == "notag")
                drop(source_.skipArguments(nameEnd, name == "label" ? "m" : ""));
            else if (const auto body = source_.macro(name); body && body->find('$') == none)
                put(nameEnd, isAsciiLetter(pointBefore(text_, at_)) ? " " + std::string(*body) : std::string(*body),
                    "A macro, written out");
            else
                at_ = nameEnd;
        }
    }

    void command() {
        const std::string_view name = source_.nameAt(at_);
        std::size_t end = at_ + 1 + name.size();
        if (name.empty())
            return;
        if (const auto letter = latexAccentedLetter(source_, name, end)) {
            put(letter->end, letter->written, "An accent");
            return;
        }
        if (!isAsciiLetter(name[0])) {
            escape(name, end);
            return;
        }
        end += pointAt(text_, end) == '*' ? 1 : 0;
        if (structure(name, end) || notation(name, end)) {
            sawCommand_ = true;
        } else if (const LatexCommand* known = findLatexCommand(name)) {
            // Outside a file a lone "\o" or "\small" may be part of a path.
            sawCommand_ = sawCommand_ || source_.isFile() || isOneOf(pointAt(text_, end), U"{[");
            knownCommand(*known, source_.skipArguments(end, known->dropped));
        } else if (const auto body = source_.expand(name, end)) {
            put(end, wordsOf(*body), "A macro, written out");
        } else if (source_.isFile() && !source_.groupAfter(end) && !latexUnitSymbol(name).empty()) {
            put(end, latexUnitSymbol(name), "A unit");
        } else if (name == "textbackslash" || !(openGroup(end, "", "", false) || source_.isFile())) {
            at_ = end;
        } else if (at_ < end) {
            drop(end);
        }
    }

    /// What would say something else without its markup. The text's own macros come first.
    bool notation(std::string_view name, std::size_t end) {
        if (const auto struck = source_.struckGroup(name, end); struck && name != "replaced")
            return openGroup(struck->start, "~~", "~~");
        if (name == "replaced" && source_.struckGroup(name, end)) {
            const Span old = *source_.struckGroup(name, end);
            struckOpeners_.insert(old.start);
            return openGroup(source_.skipArguments(end, "o"), "", "");
        }
        // Outside a file a command without a group may be part of a path.
        if (source_.macro(name) || (!source_.isFile() && !isOneOf(pointAt(text_, end), U"{[")))
            return false;
        const auto found = latexNotation(source_, name, end, [this](std::string_view piece) { return wordsOf(piece); });
        if (!found)
            return false;
        // 1\nicefrac{1}{2} is not eleven halves.
        const bool joins = isAsciiDigit(pointBefore(text_, at_)) && isAsciiDigit(pointAt(found->written, 0));
        put(found->end, (joins ? " " : "") + found->written, "A quantity, a raised mark or a box, written out");
        return true;
    }

    void knownCommand(const LatexCommand& command, std::size_t end) {
        if (command.takesSpace && !isAlphanumeric(pointAt(text_, end))) {
            const std::size_t start = skipBackWhile(text_, at_, isBlank);
            if (pointBefore(text_, start) != '\n')
                at_ = std::max(start, edited_);
        }
        if (command.before == "$" && source_.groupAfter(end)) {
            const std::size_t close = source_.groupAfter(end)->end - 1;
            openGroup(end, command.before, command.after);
            keepMath(close);
        } else if (!command.takesSpace || !command.after.empty()) {
            if (openGroup(end, command.before, command.after))
                return;
            // TeX eats the space after a letter's name: "Stra\ss e".
            const bool isLetterName = command.dropped.empty() && countCodePoints(command.before) == 1 &&
                                      isLetterOrMark(pointAt(command.before, 0));
            if (command.before.empty())
                drop(end);
            else
                put(isLetterName || command.before == "- " ? skipWhile(text_, end, isSpace) : end,
                    command.before == "\n" ? lineBreakBefore(end) : command.before);
        } else {
            put(end, "", "A LaTeX citation or reference");
        }
    }

    void escape(std::string_view name, std::size_t end) {
        if (name == "(" || name == "[") {
            const auto closer = source_.find(name == "(" ? "\\)" : "\\]", end);
            at_ = end;
            keepMath(closer ? closer->end : end);
        } else if (name == "\\" && (source_.isFile() || isSpace(pointAt(text_, end)))) {
            end = source_.skipArguments(end + (pointAt(text_, end) == '*' ? 1 : 0), "o");
            put(end, lineBreakBefore(end));
        } else if (isListed(name, " % & # _ { } ") || (name == "$" && !source_.hasMath())) {
            // Where there is mathematics, a true dollar sign keeps its backslash.
            put(end, name);
        } else if (source_.isFile() && isOneOf(pointAt(name, 0), U" ,;:!/-@\n")) {
            put(name == "\n" ? end - 1 : end, isOneOf(pointAt(name, 0), U" ,;:") ? " " : "");
        } else {
            at_ = end;
        }
    }

    bool structure(std::string_view name, std::size_t end) {
        if (const auto definitionEnd = source_.definitionEnd(at_)) {
            drop(*definitionEnd, "A LaTeX definition");
        } else if (name == "begin" || name == "end") {
            const auto group = source_.groupAfter(end);
            if (group)
                environment(name == "begin", text_.substr(group->start + 1, group->size() - 2), group->end);
            return group.has_value();
        } else if (name == "item") {
            const std::size_t labelEnd = source_.skipArguments(end, "o");
            const std::string label = labelEnd > end ? wordsOf(Span{end + 1, labelEnd - 1}.of(text_)) + " " : "";
            put(skipWhile(text_, labelEnd, isBlank), "- " + label);
        } else if (const auto verbEnd = name == "verb" ? source_.verbEnd(end) : std::nullopt) {
            put(*verbEnd, "`" + std::string(source_.inside({end, *verbEnd})) + "`");
        } else if (const auto branchEnd = name == "iffalse" ? source_.plainBranchEnd(end) : std::nullopt) {
            drop(*branchEnd, "Text that is switched off");
        } else {
            return heading(name, source_.skipArguments(end, "o"));
        }
        return true;
    }

    bool heading(std::string_view name, std::size_t end) {
        const std::size_t section = hasChapters_ ? 2 : 1;
        std::size_t level = 0;
        if (isListed(name, " title part chapter "))
            level = 1;
        else if (isListed(name, " section subsection subsubsection "))
            level = section + (name.size() - std::string_view("section").size()) / 3;
        else if (name != "paragraph" && name != "subparagraph")
            return false;
        const auto group = source_.groupAfter(end);
        if (!group)
            return false;
        const std::string_view after = level > 0                             ? lineBreakBefore(group->end)
                                       : isSpace(pointAt(text_, group->end)) ? ""
                                                                             : " ";
        return openGroup(end, level > 0 ? std::string(level, '#') + ' ' : "", after);
    }

    void environment(bool begins, std::string_view fullName, std::size_t end) {
        const std::string_view name = fullName.substr(0, fullName.find('*'));
        const bool isMath = isListed(name, displayedMath);
        const bool isVerbatim = isLatexVerbatim(name);
        const auto closer = begins && (isMath || isVerbatim || isListed(name, withoutWords))
                                ? source_.find("\\end{" + std::string(fullName) + "}", end)
                                : std::nullopt;
        if (closer && isMath) {
            put(end, "$$");
            keepMath(closer->start);
            put(std::max(at_, closer->end), "$$");
        } else if (closer && isVerbatim) {
            const std::string_view opening = at_ == 0 || text_[at_ - 1] == '\n' ? "```" : "\n```";
            put(std::min(source_.skipArguments(end, name == "minted" ? "om" : "o"), closer->start), opening);
            at_ = closer->start;
            put(closer->end, text_[at_ - 1] == '\n' ? "```" : "\n```");
        } else if (closer) {
            drop(closer->end, "A drawing or a comment");
        } else if (begins && name == "abstract") {
            put(end, "Abstract\n\n");
        } else if (begins && name == "thebibliography") {
            put(source_.skipArguments(end, "m"), "References\n\n");
        } else {
            if (isListed(name, tables))
                tableDepth_ = std::max(0, tableDepth_ + (begins ? 1 : -1));
            drop(begins ? source_.skipArguments(end, latexEnvironmentArguments(fullName)) : end);
        }
    }

    /// A short piece without its markup. It knows no macros, so this goes no deeper than the piece is long.
    std::string wordsOf(std::string_view piece) const {
        Unmarker inner(piece, true, work_);
        inner.walk({0, piece.size()});
        std::string words;
        std::size_t copied = 0;
        for (const AppliedEdit edit : inner.edits()) {
            words.append(Span{copied, edit.source.start}.of(piece)).append(edit.replacement);
            copied = edit.source.end;
        }
        return words.append(piece.substr(copied));
    }

    std::string_view text_;
    const Work& work_;
    LatexSource source_;
    /// The braces that open the old text of a \replaced{new}{old}.
    std::set<std::size_t> struckOpeners_;
    InlineCode inlineCode_;
    bool hasChapters_;
    EditList edits_;
    /// What the closing brace at an offset becomes.
    std::map<std::size_t, std::string_view> closers_;
    std::size_t at_ = 0;
    std::size_t edited_ = 0;
    int tableDepth_ = 0;
    bool sawCommand_ = false;
};

} // namespace

void latex(Pass& pass) {
    const std::string_view text = pass.text;
    if (text.find('\\') == none)
        return;
    const bool isFile = pass.document.format == "latex" || text.starts_with("\\documentclass") ||
                        (pass.document.format == "text" && text.find("\n\\begin{document}") != none);
    Unmarker unmarker(text, isFile, pass.work);
    for (const Span stretch : pass.prose())
        unmarker.walk(stretch);
    if (unmarker.sawCommand())
        for (const AppliedEdit edit : unmarker.edits())
            pass.propose(edit.source, edit.replacement, edit.reason);
}

} // namespace chunkscope::cleaning
