#include "core/base/utf8.h"
#include "core/read/formats.h"
#include "tests/support/checks.h"
#include "tests/support/office_files.h"
#include "tests/support/places.h"

#include <random>

using namespace chunkscope;
using namespace chunkscope::test;
using std::string;

namespace {

string paragraph(const string& text) {
    return "<w:p><w:r><w:t>" + text + "</w:t></w:r></w:p>";
}

string nested(std::size_t depth) {
    string opening;
    string closing;
    for (std::size_t level = 0; level < depth; level += 3) {
        opening += "<w:tbl><w:tr><w:tc/><w:tc>";
        closing += "</w:tc></w:tr></w:tbl>";
    }
    return wordFile(opening + paragraph("deep") + closing).bytes();
}

/// The mark of an OLE compound file, and one directory entry.
string compoundFile(const string& stream) {
    string bytes = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";
    bytes.resize(1024);
    for (std::size_t i = 0; i < stream.size(); ++i)
        bytes[640 + 2 * i] = stream[i];
    bytes[640 + 64] = static_cast<char>(2 * stream.size() + 2);
    return bytes;
}

/// A document whose main part claims to be 100 bytes long.
string understated() {
    string bytes = wordFile(paragraph(string(3'000'000, 'x'))).bytes();
    const std::size_t entry = bytes.rfind("word/document.xml") - 46;
    return bytes.replace(entry + 24, 4, string("d\0\0\0", 4));
}

void refusal(const char* what, const char* name, const string& bytes, ErrorCode code, const char* words) {
    QTest::newRow(what) << QString(name) << QByteArray::fromStdString(bytes) << static_cast<int>(code)
                        << QString(words);
}

} // namespace

class OfficePackageTest : public QObject {
    Q_OBJECT

private slots:
    void saysWhyAFileCannotBeRead_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<int>("code");
        QTest::addColumn<QString>("words");
        using enum ErrorCode;
        const string good = wordFile(paragraph("a")).bytes();
        const auto withMain = [](const string& xml) { return wordFile("").put("word/document.xml", xml).bytes(); };
        refusal("doc", "a.doc", compoundFile("WordDocument"), Unsupported, "save it as .docx");
        refusal("xls renamed", "a.xlsx", compoundFile("Workbook"), Unsupported, "legacy Excel");
        refusal("ppt", "a", compoundFile("PowerPoint Document"), Unsupported, "legacy PowerPoint");
        refusal("encrypted", "a.docx", compoundFile("EncryptedPackage"), Unsupported, "encrypted");
        refusal("ods", "a.ods", "PK\3\4" + string(26, '\0') + "mimetypeapplication/vnd.oasis.opendocument.spreadsheet",
                Unsupported, "OpenDocument spreadsheet");
        refusal("xlsb", "a.xlsb", OfficeFile("xl/workbook.bin", "ms-excel.sheet.binary", "x").bytes(), Unsupported,
                ".xlsb");
        refusal("another archive", "a.pptx", zipped({{"a.txt", "a"}}), Unsupported, "ZIP archive of other files");
        refusal("empty", "a.docx", "", Damaged, "no bytes");
        refusal("no archive", "a.xlsx", "plain words", Damaged, "--as");
        refusal("truncated and renamed", "a.bin", good.substr(0, good.size() - 30), Damaged, "truncated");
        refusal("no main part", "a.docx", withMain(""), Damaged, "is missing");
        refusal("broken XML", "a.docx", withMain("<document><body>"), Damaged, "not well-formed");
        refusal("entities", "a.docx",
                withMain("<!DOCTYPE d [<!ENTITY e SYSTEM 'beside.txt'>]><document>&e;</document>"), Damaged,
                "entities");
        refusal("NUL", "a.docx", wordFile(paragraph("a&#x00;b")).bytes(), Damaged, "NUL");
        refusal("understated size", "a.docx", understated(), Damaged, "size and checksum");
        refusal("too large", "a.docx", wordFile(paragraph(string(2'000'000, 'x'))).bytes(), Limit,
                "limit of 1 MiB. Raise it with --max-unpacked-mib");
        refusal("too deep", "a.docx", nested(30'000), Limit, "limit of 512 levels. Raise it with --max-nesting");
    }

    void saysWhyAFileCannotBeRead() {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        QFETCH(int, code);
        QFETCH(QString, words);
        const auto error =
            errorOf([&] { readDocument({name.toStdString(), bytes.toStdString(), {}}, {.maxUnpackedMib = 1}); });
        QVERIFY(error);
        QVERIFY2(q(error->what()).contains(words), error->what());
        QCOMPARE(static_cast<int>(error->code()), code);
    }

    void aRaisedNestingLimitStaysWithinTheStack() {
        const ReadOptions raised{.maxNesting = 1'000'000};
        QVERIFY(q(readDocument({"a.docx", nested(2000), {}}, raised).text).contains("deep"));
        QCOMPARE(errorOf([&] { readDocument({"a.docx", nested(30'000), {}}, raised); }).value().code(),
                 ErrorCode::Limit);
    }

    void contentWinsOverTheEndingButNotOverTheOption() {
        const Source source{"a.XLSX", wordFile(paragraph("a")).bytes(), {}};
        QCOMPARE(q(readDocument(source, {}).format), "docx");
        QVERIFY(q(errorOf([&] { readDocument(source, {.format = "xlsx"}); }).value().cause())
                    .contains("is a Word document"));
    }

    void aChangedByteGivesTheSameTextOrAnError() {
        const string good = wordFile(paragraph("the whole text")).bytes();
        std::mt19937 random(3);
        for (int round = 0; round < 500; ++round) {
            string bytes = good;
            bytes[random() % bytes.size()] = static_cast<char>(random());
            string text;
            QVERIFY(errorOf([&] { text = readDocument({"a.docx", bytes, {}}, {}).text; }) || text == "the whole text");
        }
    }

    void canBeCancelled() {
        std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, readDocument({"a.docx", wordFile("").bytes(), {}}, {}, {stop.get_token()}));
    }

    void realFilesGiveValidTextAndOrderedBlocks() {
        REQUIRE_CORPUS();
        for (const auto& entry : std::filesystem::recursive_directory_iterator(corpusFile("office"))) {
            const std::filesystem::path& file = entry.path();
            if (entry.is_directory() || file.extension() == ".md" || file.parent_path().filename() == "unreadable")
                continue;
            const Document document = readDocument(loadSource(file), {});
            QVERIFY2(!document.blocks.empty() && validUtf8(document.text) == document.text, file.c_str());
            std::size_t start = 0;
            for (const Block& block : document.blocks) {
                QVERIFY2(block.span.start >= start && trimmed(document.text, block.span) == block.span, file.c_str());
                start = block.kind == BlockKind::Table ? block.span.start : block.span.end;
            }
        }
    }
};

QTEST_GUILESS_MAIN(OfficePackageTest)
#include "test.moc"
