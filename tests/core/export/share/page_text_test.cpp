#include "core/export/share/page_text.h"
#include "tests/support/checks.h"

using namespace chunkscope;
using namespace chunkscope::test;

class PageTextTest : public QObject {
    Q_OBJECT

private slots:
    void eachEditMarksItsOwnWordOfTheCleanedText() {
        const PageText text(Pipeline(Source{"a.txt", "The ﬁrst saw is ﬁne, and so are all the other tools."}).run({}));
        std::vector<SharedStep> noSteps;
        QStringList marked;
        for (const nlohmann::json& edit : text.editsJson(PageMasking(noSteps, {}), {}))
            marked << q(
                Span{edit["start"].get<std::size_t>(), edit["end"].get<std::size_t>()}.of(text.result().text()));
        QCOMPARE(marked, (QStringList{"first", "fine"}));
    }
};

QTEST_GUILESS_MAIN(PageTextTest)
#include "test.moc"
