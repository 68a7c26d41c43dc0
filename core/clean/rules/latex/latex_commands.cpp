#include "core/clean/rules/latex/latex_commands.h"

#include "core/text/scanning.h"

#include <algorithm>
#include <unordered_map>

namespace chunkscope::cleaning {

namespace {

struct Family {
    std::string_view names;
    LatexCommand command;
};

constexpr Family families[]{
    {"textbf textit textsl textsc texttt textrm textsf textup textmd textnormal text emph underline uline mbox"
     " hbox fbox textsuperscript textsubscript DIFadd DIFaddFL url nolinkurl path email boldmath unboldmath em bf it "
     "rm sf tt sc sl"
     " bfseries itshape ttfamily rmfamily sffamily scshape normalfont tiny scriptsize footnotesize small normalsize"
     " large Large LARGE huge Huge centering raggedright raggedleft noindent indent maketitle tableofcontents"
     " listoffigures listoftables appendix newpage clearpage cleardoublepage smallskip medskip bigskip hline vfill"
     " newblock protect relax xspace begingroup endgroup makeatletter makeatother sloppy frontmatter mainmatter"
     " backmatter ignorespaces unskip centerline MakeUppercase",
     {}},
    {"added caption author date institute affiliation address makecell shortstack thead subfloat subfigure footnotetext"
     " footnotemark toprule midrule bottomrule addlinespace pagebreak nopagebreak printbibliography",
     {"o"}},
    {"cite citep citet citealp citealt citeauthor citeyear citeyearpar parencite textcite autocite footcite nocite"
     " Citep Citet newcite shortcite ref eqref pageref autoref cref Cref vref nameref footref fnref tnoteref thanksref",
     {"om", "", "", true}},
    {"label index vspace includegraphics input include bibliography bibliographystyle addbibresource pagestyle"
     " thispagestyle pagenumbering color rowcolor cellcolor cline noalign phantom hphantom vphantom graphicspath"
     " hypersetup captionsetup lstset orcidID inst authorrunning titlerunning marginpar todo textcolor colorbox href"
     " scalebox rotatebox raisebox parbox captionof usetikzlibrary stepcounter linespread sisetup",
     {"om"}},
    {"documentclass usepackage RequirePackage", {"omo"}},
    {"setlength addtolength setcounter addtocounter rule resizebox multicolumn fontsize PassOptionsToPackage", {"omm"}},
    {"multirow", {"omomo"}},
    {"definecolor specialrule addcontentsline", {"mmm"}},
    {"newtheorem", {"momo"}},
    {"cmidrule", {"opm"}},
    {"hyperref", {"o"}},
    {"vskip hskip kern", {"d"}},
    {"hspace", {"m", " "}},
    {"quad qquad hfill enspace thinspace space", {"", " "}},
    {"newline linebreak and And AND", {"", "\n"}},
    {"par", {"", "\n\n"}},
    {"footnote thanks endnote tablefootnote sidenote", {"o", " (", ")", true}},
    {"enquote", {"", "“", "”"}},
    {"ensuremath", {"", "$", "$"}},
    {"keywords", {"", "Keywords: "}},
    {"bibitem", {"om", "- "}},
};

/// Names and what they stand for, in turns.
constexpr std::string_view symbols =
    "LaTeX LaTeX TeX TeX ldots … dots … textellipsis … textendash – textemdash — S § P ¶ dag † ddag ‡ copyright © "
    "textcopyright © textregistered ® texttrademark ™ textdegree ° pounds £ euro € texteuro € textbullet • "
    "textless < textgreater > textbar | textasciitilde ∼ textunderscore _ textquotesingle ' textmu µ texttimes × "
    "textcelsius °C textohm Ω textperthousand ‰ perthousand ‰ textpm ± textminus − textonehalf ½ textonequarter ¼ "
    "textthreequarters ¾ texttwosuperior ² textthreesuperior ³ textdollar $ textyen ¥ textsterling £ textcent ¢ EUR € "
    "slash / ss ß ae æ AE Æ oe œ OE Œ o ø O Ø aa å AA Å l ł L Ł i i j j";

std::string_view takeWord(std::string_view& list) {
    const std::string_view word = list.substr(0, list.find(' '));
    list.remove_prefix(std::min(word.size() + 1, list.size()));
    return word;
}

} // namespace

const LatexCommand* findLatexCommand(std::string_view name) {
    static const auto commands = [] {
        std::unordered_map<std::string_view, LatexCommand> all;
        for (const Family& family : families)
            for (std::string_view names = family.names; !names.empty();)
                all[takeWord(names)] = family.command;
        for (std::string_view list = symbols; !list.empty();) {
            const std::string_view symbol = takeWord(list);
            all[symbol] = {.before = takeWord(list)};
        }
        return all;
    }();
    const auto found = commands.find(name);
    return found == commands.end() ? nullptr : &found->second;
}

std::string_view valueIn(std::string_view pairs, std::string_view name) {
    while (!pairs.empty()) {
        const std::string_view key = takeWord(pairs);
        if (const std::string_view value = takeWord(pairs); key == name)
            return value;
    }
    return {};
}

std::string_view latexEnvironmentArguments(std::string_view name) {
    if (isListed(name, " tabular array longtable minipage subfigure subtable multicols thebibliography adjustbox "))
        return "om";
    if (isListed(name, " tabular* tabularx tabulary wrapfigure wraptable "))
        return "omom";
    // A theorem's optional argument is its name, which stays.
    return isListed(name, " figure figure* table table* itemize enumerate description algorithm algorithmic ") ? "o"
                                                                                                               : "";
}

} // namespace chunkscope::cleaning
