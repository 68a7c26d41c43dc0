#include "core/read/pdf/pdf_formats.h"
#include "tests/core/read/pdf/readings.h"

#include <fmt/format.h>

using namespace chunkscope;
using namespace chunkscope::test;

namespace {

QStringList headingsOf(const std::vector<PdfPage>& pages) {
    return blocksOf(read(pdfOf(pages)), BlockKind::Heading);
}

QStringList furnitureOf(const std::vector<PdfPage>& pages) {
    return blocksOf(read(pdfOf(pages)), BlockKind::Furniture);
}

/// Writes a page from the top down.
struct Typist {
    PdfPage page;
    float y = 110;

    Typist& line(std::string_view text, Face face = Face::Bold, float size = 10) {
        page.text(72, y += 10 + size, text, size, face);
        return *this;
    }

    Typist& body() {
        page.lines(72, y + 18, prose);
        y += 48;
        return *this;
    }

    /// What is typed until the next call is marked content with this MCID.
    Typist& marked(int id) {
        page.raw(fmt::format("EMC /P <</MCID {}>> BDC", id));
        return *this;
    }
};

PdfPage bodyPage() {
    return PdfPage().lines(72, 200, prose);
}

} // namespace

/// Headings and furniture.
class PdfStructureTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { addPdfFormats(); }

    void tagsGiveHeadingsAndTheirLevels() {
        Typist typist;
        typist.marked(0).line("Loans", Face::Regular).marked(1).body().marked(2).line("Late fees", Face::Regular);
        typist.marked(3).body().marked(4).line("Wear goggles").marked(5).body();
        const Document document = read(taggedPdfOf(typist.page, {"Chapter", "P", "H3", "P", "P", "P"}));
        QCOMPARE(blocksOf(document, BlockKind::Heading), QStringList({"# Loans", "### Late fees"}));
    }

    void tagsThatNameNoHeadingLeaveItToTheLooks() {
        Typist typist;
        typist.marked(0).line("Loans").marked(1).body();
        QCOMPARE(blocksOf(read(taggedPdfOf(typist.page, {"P", "P"})), BlockKind::Heading), {"# Loans"});
    }

    void aReportsPartsAndItemsHoldHeadingsOfTheSameType() {
        Typist typist;
        typist.line("PART I")
            .line("Item 1. Business.")
            .line("OVERVIEW")
            .body()
            .line("Our tools")
            .body()
            .line("STAFF")
            .body();
        typist.line("Item 2. Places Where Tools Are Kept", Face::Regular)
            .body()
            .line("PART II")
            .line("Item 7. Outlook")
            .body();
        QCOMPARE(headingsOf({typist.page}),
                 QStringList({"# PART I", "## Item 1. Business.", "### OVERVIEW", "#### Our tools", "### STAFF",
                              "## Item 2. Places Where Tools Are Kept", "# PART II", "## Item 7. Outlook"}));
    }

    void aQuietStyleMakesHeadingsIfItComesBack() {
        Typist typist;
        typist.line("Loans").body().line("Hand tools", Face::Italic).body();
        QCOMPARE(headingsOf({typist.page}), {"# Loans"});
        typist.line("Power tools", Face::Italic).body();
        QCOMPARE(headingsOf({typist.page}), QStringList({"# Loans", "## Hand tools", "## Power tools"}));
    }

    void aJournalsNameAndTheAuthorsAreNoHeadings() {
        Typist typist;
        typist.line("Tool Letters", Face::Bold, 19).line("On the Lending of Saws", Face::Bold, 16);
        typist.line("First Author", Face::Bold, 12).line("Harbour Branch", Face::Regular);
        typist.line("Abstract", Face::Bold, 12).body().line("1 Loans", Face::Bold, 12).body().line("Theorem 1").body();
        QCOMPARE(headingsOf({typist.page}), QStringList({"# On the Lending of Saws", "## Abstract", "## 1 Loans"}));
    }

    void aChaptersLabelJoinsItsTitle() {
        Typist typist;
        typist.line("Chapter 2", Face::Bold, 16).line("Saws", Face::Bold, 22).body();
        QCOMPARE(headingsOf({typist.page}), {"# Chapter 2 Saws"});
    }

    void aLineThatOpensEveryPageIsAHeadingOnlyOnce() {
        const PdfPage page = PdfPage().text(72, 170, "Lending Rules", 14).lines(72, 200, prose);
        QCOMPARE(headingsOf({page, page, page}), {"# Lending Rules"});
    }

    void figuresThatCountNoPagesStay() {
        std::vector<PdfPage> pages;
        for (const char* total : {"184.20", "92.75", "310.00", "47.10"}) {
            const std::size_t number = pages.size() + 1;
            pages.push_back(bodyPage().text(72, 40, fmt::format("Invoice no. {}", 7040 + number)));
            pages.back()
                .text(72, 735, fmt::format("Due: {}", total))
                .text(72, 765, fmt::format("Sheet {} of 4", number));
        }
        QCOMPARE(furnitureOf(pages), QStringList({"Sheet 1 of 4", "Sheet 2 of 4", "Sheet 3 of 4", "Sheet 4 of 4"}));
    }

    void aFigureThatLastsSeveralPagesStaysOnce() {
        std::vector<PdfPage> pages;
        for (const char* account : {"55012", "55012", "55012", "81730", "81730"})
            pages.push_back(bodyPage().text(72, 40, fmt::format("Account {}", account)));
        QCOMPARE(furnitureOf(pages), QStringList({"Account 55012", "Account 55012", "Account 81730"}));
    }

    void aHeaderThatNamesThePagesSubjectGoesAndAFormsFieldStays() {
        std::vector<PdfPage> manual;
        std::vector<PdfPage> forms;
        for (const char* name : {"Anvil", "Bandsaw", "Clamp"}) {
            manual.push_back(bodyPage().text(72, 40, "Handbook").text(480, 40, name).text(72, 170, name, 14));
            forms.push_back(bodyPage().text(72, 40, "Tool wanted").text(200, 40, name));
        }
        QCOMPARE(furnitureOf(manual), QStringList({"Handbook Anvil", "Handbook Bandsaw", "Handbook Clamp"}));
        QCOMPARE(furnitureOf(forms), QStringList());
    }

    void aSinglePageLosesItsImprintAndItsNumber() {
        for (const char* line : {"Tool Letters 12 (2020) 45-61", "Downloaded from tools.example on 3 May 2021",
                                 "Page 1 of 1", "doi:10.0000/tl.2020.45", "Tool Letters | 45", "45"}) {
            QCOMPARE(furnitureOf({bodyPage().text(72, 765, line, 8)}), {line});
            QCOMPARE(furnitureOf({bodyPage().text(72, 35, line, 8)}), {line});
        }
    }

    void aBrowsersHeaderTakesNoTextThatTouchesIt() {
        const PdfPage page = bodyPage().text(24, 22, "5/3/21, 9:30 AM", 8).text(72, 32, "Saws are lent for a week.");
        QCOMPARE(furnitureOf({page}), {"5/3/21, 9:30 AM"});
    }

    void aSinglePageKeepsItsNotesTotalsAndLastRows() {
        for (const char* line : {"* Downloaded from the desk's own list.", "Total due 184.20", "Call us on 555 0100"})
            QCOMPARE(furnitureOf({bodyPage().text(72, 765, line, 8)}), QStringList());
        PdfPage rows = bodyPage();
        rows.text(72, 735, "Saws", 8).text(300, 735, "12", 8).text(72, 757, "Axes", 8).text(300, 757, "14", 8);
        QCOMPARE(furnitureOf({rows}), QStringList());
    }
};

QTEST_GUILESS_MAIN(PdfStructureTest)
#include "test.moc"
