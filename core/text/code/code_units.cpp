#include "core/text/code/code_units.h"

#include "core/base/utf8.h"
#include "core/base/wording.h"
#include "core/text/code/code_lines.h"
#include "core/text/scanning.h"

#include <algorithm>

namespace chunkscope {

namespace {

/// Code that is nested deeper is not looked into, which keeps the work linear.
constexpr std::size_t deepestNesting = 32;
/// In code points. The name comes early, and a long list of parameters would crowd out the enclosing class.
constexpr std::size_t longestSignature = 100;

/// A block that opens with one of these words is a statement, and no definition.
constexpr std::string_view controlWords =
    " if else for foreach while do switch try catch finally case default return match loop select defer go using lock"
    " synchronized await throw yield ";
/// A line that opens with one of these words goes on with the statement before it.
constexpr std::string_view continuingWords = " else catch finally where throws extends implements requires noexcept ";

std::string_view firstWordOf(std::string_view code) {
    return code.substr(0, skipWhile(code, 0, [](char32_t c) { return isAlphanumeric(c) || c == '_'; }));
}

/// Groups lines into statements, and looks into the body of each.
class UnitFinder {
public:
    UnitFinder(std::string_view text, std::vector<CodeLine> lines, CodeLanguage language)
        : text_(text), lines_(std::move(lines)), language_(language) {
        found_.joints.assign(lines_.size(), CodeJoint::Inside);
        for (const CodeLine& line : lines_)
            found_.lines.push_back(line.span);
    }

    CodeStructure find() {
        addStatements({0, lines_.size()}, 0);
        return std::move(found_);
    }

private:
    /// Where the parts of one statement start: its comments, its decorators, itself, and its body.
    struct Statement {
        std::size_t comments = 0;
        std::size_t decorators = 0;
        std::size_t head = 0;
        std::size_t body = 0;
        std::size_t end = 0;
    };

    bool isPython() const { return language_ == CodeLanguage::Python; }
    std::string_view codeOf(std::size_t line) const { return lines_[line].code.of(text_); }
    bool isComment(std::size_t line) const { return lines_[line].code.empty(); }

    bool isDecorator(std::size_t line) const {
        const std::string_view code = codeOf(line);
        if (language_ == CodeLanguage::Rust)
            return code.starts_with("#[");
        if (language_ == CodeLanguage::CSharp)
            return code.starts_with('[') && !code.ends_with(';') && !code.ends_with('{');
        if (language_ == CodeLanguage::Cpp)
            return code.starts_with("template") && code.ends_with('>');
        return code.starts_with('@') && !code.starts_with("@interface") &&
               (isPython() || code.ends_with(')') || code.find(' ') > code.find('(') || code.find(' ') == code.npos) &&
               !code.ends_with(';') && !(code.ends_with('{') && code.find(") ") != code.npos);
    }

    /// The end of the lines that a line's open brackets, strings and backslashes carry it into.
    std::size_t endOfBrackets(std::size_t line, std::size_t limit) const {
        const std::uint32_t depth = lines_[line].depthBefore;
        do
            ++line;
        while (line < limit && (lines_[line].continues || lines_[line].depthBefore > depth));
        return line;
    }

    /// In a language with braces: whether the statement that has reached `last` goes on in the next line.
    bool goesOn(std::size_t last) const {
        const std::string_view code = codeOf(last);
        const std::string_view next = codeOf(last + 1);
        if (lines_[last].directive || code.ends_with(';') || next.starts_with('}') || next.starts_with(')'))
            return false;
        if (next.starts_with('{') ? !code.ends_with(',') && !code.ends_with('}')
                                  : isListed(firstWordOf(next), continuingWords))
            return true;
        if (lines_[last + 1].afterBlankLine)
            return false;
        if (!next.empty() && isOneOf(next.front(), U".:?&|,") && !next.starts_with("..."))
            return true;
        // C++ initialisers and Rust bounds stand between a signature and its body, with commas.
        if (code.ends_with(','))
            return language_ == CodeLanguage::Cpp || lines_[last].indent > lines_[statementHead_].indent ||
                   lines_[last + 1].indent > lines_[last].indent;
        // A colon ends a label, but in Rust it leads to a trait's bounds.
        if (code.ends_with('}') || (code.ends_with(':') && language_ != CodeLanguage::Rust))
            return false;
        const bool needsSemicolon = language_ != CodeLanguage::Go && language_ != CodeLanguage::JavaScript;
        return needsSemicolon || (!code.empty() && isOneOf(code.back(), U"=+-*/&|?.<")) || code.ends_with("=>");
    }

    void findEndWithBraces(Statement& statement, std::size_t limit) {
        statementHead_ = statement.head;
        statement.end = endOfBrackets(statement.head, limit);
        while (statement.end < limit && goesOn(statement.end - 1))
            statement.end = endOfBrackets(statement.end, limit);
        const auto opensBody = [&](std::size_t line) {
            return codeOf(line).ends_with('{') && lines_[line].depthAfter > lines_[statement.head].depthBefore;
        };
        // A signature may have braces of its own, for a parameter that is taken apart.
        statement.body = statement.end;
        for (std::size_t line = statement.head; line < statement.end; ++line)
            if (opensBody(line) && lines_[line].depthAfter == lines_[statement.head].depthBefore + 1) {
                statement.body = line + 1;
                return;
            } else if (opensBody(line)) {
                statement.body = std::min(statement.body, line + 1);
            }
    }

    void findEndByIndentation(Statement& statement, std::size_t limit) const {
        statement.body = statement.end = endOfBrackets(statement.head, limit);
        const std::uint32_t indent = lines_[statement.head].indent;
        for (std::size_t line = statement.body; line < limit; line = endOfBrackets(line, limit)) {
            if (lines_[line].indent > indent)
                statement.end = endOfBrackets(line, limit);
            else if (!isComment(line))
                break;
        }
    }

    Statement statementAt(std::size_t first, std::size_t limit) {
        Statement statement{first, first};
        const auto attached = [&](std::size_t line) {
            return line == first || !lines_[line].afterBlankLine || lines_[line].continues;
        };
        while (statement.decorators < limit && isComment(statement.decorators) && attached(statement.decorators))
            ++statement.decorators;
        if (statement.decorators == limit || !attached(statement.decorators) || closesBracket(statement.decorators))
            return {first, first, first, statement.decorators, statement.decorators};
        statement.head = statement.decorators;
        while ((isDecorator(statement.head) || isComment(statement.head)) &&
               endOfBrackets(statement.head, limit) < limit)
            statement.head = endOfBrackets(statement.head, limit);
        isPython() ? findEndByIndentation(statement, limit) : findEndWithBraces(statement, limit);
        return statement;
    }

    bool closesBracket(std::size_t line) const {
        return !isComment(line) && !lines_[line].continues && isOneOf(codeOf(line).front(), U")]}");
    }

    /// Empty for a statement that defines nothing.
    std::string signatureOf(const Statement& statement) const {
        const std::string_view word = firstWordOf(codeOf(statement.head));
        const bool defines = isPython()
                                 ? word == "def" || word == "class" || codeOf(statement.head).starts_with("async def")
                                 : statement.body < statement.end && !isListed(word, controlWords);
        std::string signature;
        for (std::size_t line = statement.head;
             defines && line < statement.body && signature.size() < 4 * longestSignature; ++line)
            signature.append(signature.ends_with('(') || closesBracket(line) ? "" : " ").append(codeOf(line));
        if (signature.ends_with('{') || signature.ends_with(':'))
            signature.pop_back();
        return excerpt(collapsed(signature), longestSignature);
    }

    void addStatements(SentenceRange range, std::size_t nesting) {
        bool afterDefinition = false;
        for (std::size_t line = range.start; line < range.end;) {
            if (closesBracket(line)) {
                found_.joints[line++] = CodeJoint::Bound;
                continue;
            }
            const Statement statement = statementAt(line, range.end);
            std::string signature = signatureOf(statement);
            const bool defines = !signature.empty();
            found_.joints[line] = nesting > 0 && line == range.start           ? CodeJoint::Bound
                                  : nesting == 0 || defines || afterDefinition ? CodeJoint::Definition
                                                                               : CodeJoint::Statement;
            for (std::size_t part = line + 1; part <= statement.head; ++part)
                found_.joints[part] = CodeJoint::Bound;
            // Where a definition is too long with its comments, it may still fit without them.
            if (statement.comments < statement.decorators)
                found_.units.push_back({{statement.comments, statement.end}});
            if (statement.end - statement.decorators > 1)
                found_.units.push_back(
                    {{statement.decorators, statement.end}, std::move(signature), statement.head + 1});
            if (nesting < deepestNesting)
                addStatements({statement.body, statement.end}, nesting + 1);
            afterDefinition = defines;
            line = statement.end;
        }
    }

    std::string_view text_;
    std::vector<CodeLine> lines_;
    CodeLanguage language_;
    std::size_t statementHead_ = 0;
    CodeStructure found_;
};

} // namespace

CodeStructure findCodeStructure(std::string_view text, Span code, std::string_view language, const Work& work) {
    const std::string name = asciiLower(language);
    if (isListed(name, " json jsonl ndjson "))
        return findJsonStructure(text, code, work);
    const std::optional<CodeLanguage> known = codeLanguageNamed(name);
    return known ? UnitFinder(text, scanCodeLines(text, code, *known, work), *known).find() : CodeStructure();
}

} // namespace chunkscope
