#include "core/retrieval/labelling/drafting.h"
#include "core/retrieval/labelling/labels.h"
#include "core/retrieval/labelling/sampling.h"
#include "core/retrieval/labelling/suggestions.h"
#include "core/retrieval/questions/question_lists.h"
#include "core/retrieval/scores/comparison.h"
#include "tests/core/retrieval/collections.h"
#include "tests/support/random_text.h"

#include <set>

using namespace chunkscope;
using namespace chunkscope::test;

namespace {

using State = EvidencePlace::State;

EvidencePlace place(const Collection& collection, const Question& question) {
    return locateEvidence({question}, sourcesOf(collection))[0][0];
}

QStringList wordingsOf(const std::vector<Question>& questions) {
    QStringList wordings;
    for (const Question& question : questions)
        wordings << q(question.question);
    return wordings;
}

/// Gives its replies in turn, and then the last one again.
class ScriptedChat : public Chat {
public:
    explicit ScriptedChat(std::vector<std::string> replies) : replies_(std::move(replies)) {}

    std::string answer(const ChatRequest& request, const Work&) const override {
        sent.push_back(request.messages.back().text);
        return replies_[std::min(sent.size(), replies_.size()) - 1];
    }

    mutable std::vector<std::string> sent;

private:
    std::vector<std::string> replies_;
};

std::string draftOf(const std::string& question, const std::string& quote) {
    return R"({"question": ")" + question + R"(", "quote": ")" + quote + "\"}";
}

/// Sections that all say the same, so that one scripted quote fits whichever is sampled.
std::string loanSections(int count) {
    std::string text;
    for (int i = 0; i < count; ++i)
        text += "# Part " + std::to_string(i) +
                "\n\nEach loan runs for ten days. A deposit of 40 euros is held for any tool with a blade. It comes "
                "back soon.\n\n";
    return text;
}

} // namespace

class QuestionsTest : public QObject {
    Q_OBJECT

private slots:
    void questionFilesSurviveSavingAndWindows() {
        const Scratch folder;
        const std::vector<Question> questions = loadQuestions(dataFile("tuning/questions.jsonl"));
        QCOMPARE(questions[0].spans, (std::vector<CharRange>{{24, 45}}));
        QCOMPARE(questions[1].evidence.size(), 2);
        saveQuestions(questions, folder.path() / "q.jsonl");
        QCOMPARE(loadQuestions(folder.path() / "q.jsonl"), questions);
        const std::string saved =
            "\xEF\xBB\xBF" + questionToJson(questions[0]) + "\r\n\r\n" + questionToJson(questions[1]);
        QCOMPARE(loadQuestions(folder.write("windows.jsonl", saved)), questions);
    }

    void badQuestionFilesGetTheLineAndTheCause() {
        const std::pair<std::string, QString> cases[]{{R"({"evidence": ["a"])", "ends before"},
                                                      {R"({"question": "a"})", "no \"evidence\""},
                                                      {R"({"evidence": [" "]})", "blank"},
                                                      {R"({"Evidence": ["a"]})", "misspelt"},
                                                      {R"({"evidence": ["a"], "spans": [[3, 1]]})", "does not end"},
                                                      {"{\"a\"\xF0", "not UTF-8"},
                                                      {R"([{"evidence": ["a"]}])", "array"}};
        for (const auto& [line, cause] : cases) {
            const QString message = errorOf([&] { parseQuestions("{\"evidence\": \"a\"}\n" + line); }).value().what();
            QVERIFY2(message.contains("Line 2") && message.contains(cause), qPrintable(message));
        }
    }

    void everyNewFieldSurvivesSaving() {
        const std::vector<Question> questions{{.question = "a?",
                                               .evidence = {"x"},
                                               .otherAnswers = {{{"y"}, {{1, 2}}, "b.md"}},
                                               .origin = Origin::Written},
                                              {.question = "b?",
                                               .evidence = {"x"},
                                               .confirmed = false,
                                               .candidates = {{"a.md", {3, 4}, "x", 0.5}},
                                               .origin = Origin::Drafted},
                                              {.question = "c?", .confirmed = false, .origin = Origin::Imported},
                                              {.question = "d?", .unanswerable = true}};
        for (const Question& question : questions)
            QCOMPARE(questionFromJson(questionToJson(question)), question);
    }

    void anOldFilesOwnFieldsOfTheSameNamesAreKept() {
        const std::string line =
            R"({"evidence":["a"],"origin":"faq","confirmed":"by Kim","candidates":["x"],"other_answers":["y"]})";
        const Question question = questionFromJson(line);
        QVERIFY(question.confirmed && question.candidates.empty() && question.otherAnswers.empty());
        QCOMPARE(q(questionToJson(question)), q(line));
    }

    void maskingAndRenamingReachEveryQuote() {
        Question question{.question = "q",
                          .evidence = {"e"},
                          .docId = "a",
                          .otherAnswers = {{{"o"}, {}, "b"}},
                          .candidates = {{"b", {}, "c"}}};
        std::string seen;
        question.forEachText([&](std::string& text) { seen += text; });
        QCOMPARE(seen, "qeoc");
        question.renameDocument("b", "c");
        QVERIFY(question.mayQuote("a") && question.mayQuote("c") && !question.mayQuote("b"));
    }

    void bareQuestionsAreReadAsPeopleKeepThem() {
        const QStringList expected{"How long, at most?", "Who pays?"};
        for (const char* list : {"How long, at most?\r\n\r\n  Who  pays?", "1. How long, at most?\n2)\tWho pays?",
                                 "Question\n- How long, at most?\n• Who pays?",
                                 "Our FAQ\nQ: How long, at most?\nA: Ten days.\nOr more.\nQ: Who pays?\nA: You.",
                                 "id,Search Query,hits\n1,\"How long, at most?\",3\n2,Who pays?,0",
                                 "2026-01-02 10:00\tHow long, at most?\n2026-01-03 11:00\tWho pays?",
                                 "{\"query\": \"How long, at most?\"}\n{\"id\": 2, \"Question\": \"Who pays?\"}"})
            QCOMPARE(wordingsOf(parseQuestionList(list)), expected);
        for (const char* table :
             {"Questions;;\n;;\nid;question;answer\n1;How long, at most?;Ten days\n2;Who pays?;You do\n;;",
              "question\nHow long, at most?\nWho pays?", "\"How long, at most?\",Ten whole days\nWho pays?,You do"})
            QCOMPARE(wordingsOf(parseQuestionList(table, ListFormat::Table)), expected);
        const Question bare = parseQuestionList("\n\nWho pays?").front();
        QVERIFY(needsEvidence(bare) && !bare.confirmed && bare.origin == Origin::Imported && bare.line == 3);
        QCOMPARE(parseQuestionList(R"({"question": "a", "evidence": ["b"]})").front(), ask("a", {"b"}));
    }

    void anUnclearListIsRefusedWithItsCause() {
        QVERIFY(q(errorOf([] { parseQuestionList("saw rent,drill rent\nlate fee,lost key", ListFormat::Table); })
                      .value()
                      .what())
                    .contains("which column"));
        QVERIFY(q(errorOf([] { parseQuestionList("{\"question\": \"a\"}\n{\"id\": 1}"); }).value().what())
                    .contains("Line 2"));
        QVERIFY(q(errorOf([] { parseQuestionList(" \n"); }).value().what()).contains("no question"));
    }

    void evidenceIsFoundAsPeopleQuoteIt() {
        const Collection one{member("Größe first.\r\n\r\nThe **ﬁnal** fee is\r\n“3.5 euros”. Ask therapists.")};
        for (const char* quote : {"The final fee is \"3.5 euros\".", "the **ﬁnal** fee is\r\n“3.5 euros”."}) {
            const QString found = textOf(one[0], place(one, ask("", {quote})).span);
            QVERIFY2(found.startsWith("The ") && found.endsWith("euros”."), qPrintable(found));
        }
        QCOMPARE(place(one, ask("", {"fee is 35 euros"})).state, State::Missing);
        QCOMPARE(place(one, ask("", {"the rapist"})).state, State::Missing);
    }

    void spansTellCopiesApartAndStaleOnesAreNotBelieved() {
        const Collection one{member("é Pay now. Wait. Pay now. End.")};
        QCOMPARE(place(one, ask("", {"Pay now."})).state, State::Ambiguous);
        for (const CharRange range : {CharRange{17, 25}, {14, 22}, {900, 908}}) {
            const EvidencePlace passage = place(one, {"", {"Pay now."}, {range}});
            QCOMPARE(passage.state, State::Found);
            QCOMPARE(passage.span, (Span{18, 26}));
        }
        QCOMPARE(place(one, {"", {"Nothing like it"}, {{2, 10}}}).state, State::Missing);
    }

    void pinsFollowTheTextThroughCleaning() {
        const std::string text = "Intro   here.\r\n\r\nWrite  to <b>the desk</b> about   ﬁnes. The end.";
        const Settings flat{{"clean", "none"}, {"replace", R"([{"find": "</?b>", "replace": ""}])"}};
        const std::vector<Member> ways{member(text, {{"clean", "none"}}), member(text), member(text, flat)};
        for (const Member& from : ways) {
            const std::string& cleaned = from.result.text();
            const Question pin = pinnedPassage(from.source(), {cleaned.find("Write"), cleaned.find("The end")});
            for (const Member& to : ways) {
                const QString found = textOf(to, place({to}, pin).span);
                QVERIFY2(found.startsWith("Write") && found.endsWith("nes."), qPrintable(found));
            }
        }
        const Question masked{"", {"Write to [EMAIL] now."}, {{4, 31}}};
        const Collection unmasked{member("Hi. Write to a@example.org now. Bye.")};
        QCOMPARE(textOf(unmasked[0], place(unmasked, masked).span), "Write to a@example.org now.");
    }

    void evidenceThatCleaningRemovesCountsAsMissed() {
        const Collection one{
            member("Keep this. Drop that.", {{"replace", R"([{"find": "Drop that.", "replace": ""}])"}})};
        const Evaluation scored = Scorer().evaluate(one, {ask("keep", {"Keep this.", "Drop that."})}, {});
        QCOMPARE((*scored.evidence)[0][1].state, State::Removed);
        QCOMPARE(scored.scores.recall, 0.5);
        QCOMPARE(scored.scores.intact, 0.5);
    }

    void documentsCompeteAndDocIdsSayWhere() {
        const Collection two{member("Saws are lent. Open late.", {}, "x/a.md"),
                             member("Drills hum. Open late.", {}, "b.md")};
        QCOMPARE(place(two, ask("", {"Drills hum."})).document, 1);
        QCOMPARE(place(two, ask("", {"Open late."})).state, State::Ambiguous);
        QCOMPARE(place(two, {"", {"Open late."}, {}, "b.md"}).document, 1);
        QCOMPARE(place(two, {"", {"Open late."}, {}, "a.md"}).state, State::Found);
        QCOMPARE(place(two, {"", {"Open late."}, {}, "c.md"}).state, State::Elsewhere);
        QCOMPARE(Scorer().evaluate(two, {{"saws", {"Open late."}, {}, "b.md"}}, {}).scores.recall, 0.0);
    }

    void ourOwnChunksAlignWhereTheyWere() {
        std::mt19937 random(5);
        for (int round = 0; round < 40; ++round) {
            const Collection one{
                member(shelves(round % 3 * 9) + randomText(random, 60), {{"size", "90"}, {"overlap", "20%"}})};
            std::vector<ForeignChunk> chunks;
            for (const Chunk& chunk : one[0].result.chunks())
                chunks.push_back(
                    {std::string(chunk.span.of(one[0].result.text())), one[0].result.set->contextOf(chunk)});
            const Alignment alignment = alignChunks(chunks, sourcesOf(one));
            QVERIFY(alignment.strays.empty() && alignment.documents[0].lost.empty());
            QCOMPARE(statisticsOf(withForeignChunks(one, chunks, alignment)).chunkTokens,
                     statisticsOf(one).chunkTokens);
        }
    }

    void theSameChunksCompareAsEqualWhoeverMadeThem() {
        const Collection own{member(shelves(20), {{"strategy", "recursive"}, {"size", "50"}, {"overlap", "5"}})};
        std::vector<ForeignChunk> chunks;
        for (const Chunk& chunk : own[0].result.chunks())
            chunks.push_back({std::string(chunk.span.of(own[0].result.text()))});
        const Alignment alignment = alignChunks(chunks, sourcesOf(own));
        const Scorer scorer;
        Standing a;
        Standing b;
        addLosses(a, own, alignment);
        measure(a, withForeignChunks(own, chunks, alignment), shelfQuestions(20), {}, scorer);
        measure(b, own, shelfQuestions(20), {}, scorer);
        QVERIFY(b.statistics.count(Finding::OverlapMissing) > 0);
        for (const Difference& figure : differences(a, b))
            QVERIFY2(figure.change.empty(), figure.label.c_str());
    }

    void anotherToolsChunksShowWhatWasLostAndAdded() {
        const Scratch folder;
        const Collection one{
            member("# Loans\n\nEach loan runs for ten days and can be renewed twice. Nobody reads this. "
                   "Batteries are lent charged and should come back charged.\n\nSame. Same.")};
        const auto chunks = loadForeignChunks(folder.write(
            "theirs.jsonl", R"({"page_content": "LOANS Each loan runs\nfor ten days and can be renewed twice."}
{"text": "Page 7: Batteries are lent charged and should come back charged."}
{"text": "A cookie banner that the document never had, at some length."}
{"text": "Same."}
{"text": "Same."})"));
        const Alignment alignment = alignChunks(chunks, sourcesOf(one));
        QCOMPARE(alignment.strays, std::vector<std::size_t>{2});
        QCOMPARE(alignment.altered, 1);
        QCOMPARE(alignment.documents[0].lost.size(), 1);
        QCOMPARE(textOf(one[0], alignment.documents[0].lost[0]), "Nobody reads this.");
        const auto bad =
            errorOf([&] { loadForeignChunks(folder.write("bad.jsonl", "{\"text\": \"a\"}\n{\"body\": 1}")); });
        QVERIFY(QString(bad.value().what()).contains("bad.jsonl: Line 2"));
    }

    void suggestionsAreShortQuotesWhateverTheChunks() {
        const std::string text = "# Größen\n\n" + shelves(60);
        const Models models;
        std::vector<std::size_t> told;
        const std::vector<Question> asked = parseQuestionList("Which keys open shelves s17?\nzebra\n");
        const std::vector<Question> done = suggestEvidence(asked, tunable(text), {}, models, {}, {},
                                                           [&](std::size_t i, const Question&) { told.push_back(i); });
        QCOMPARE(told, (std::vector<std::size_t>{0, 1}));
        QCOMPARE(done[0].candidates.size(), 3);
        QVERIFY(q(done[0].evidence.at(0)).contains("Shelf s17") && !done[0].confirmed && needsEvidence(done[1]));
        for (const Candidate& candidate : done[0].candidates) {
            QVERIFY(candidate.text.size() < 450 && !candidate.text.starts_with('#'));
            QCOMPARE(q(text).mid(candidate.span.start, candidate.span.end - candidate.span.start), q(candidate.text));
        }
        QCOMPARE(suggestEvidence(asked, tunable(text), withSettings({}, windows(7, 2)), models, {}), done);
        const Scores scores = Scorer().evaluate({member(text)}, done, {}).scores;
        QCOMPARE(q(describeUnconfirmed(scores)),
                 "1 of the 1 question has model-labelled evidence that nobody has confirmed.");
    }

    void aPersonRejectsWidensAndConfirms() {
        const Collection one{member("Één is first. Two is next. Three follows. Four ends it.")};
        const auto candidate = [&](std::string_view quote) {
            const std::size_t at = one[0].result.text().find(quote);
            return candidateAt(one[0], {at, at + quote.size()});
        };
        Question question{"Which?"};
        offerCandidates(question, {candidate("Four ends it."), candidate("Two is next.")});
        QVERIFY(!widenCandidate(question, 0, Widen::After, one));
        rejectCandidate(question, 0);
        QVERIFY(widenCandidate(question, 0, Widen::After, one) && widenCandidate(question, 0, Widen::Before, one));
        QVERIFY(!question.confirmed);
        confirmCandidate(question, 0);
        QCOMPARE(question, (Question{"Which?", {"Één is first. Two is next. Three follows."}, {{0, 41}}, "a.md"}));

        const Span last = likelyAnswerIn(one[0], {0, one[0].result.text().size()}, "What ends it?");
        QVERIFY(addAnswer(question, one[0], last) && !addAnswer(question, one[0], last));
        QCOMPARE(q(question.otherAnswers.at(0).evidence), QStringList{"Four ends it."});
        markUnanswerable(question);
        QVERIFY(!needsEvidence(question) && Scorer().evaluate(one, {question}, {}).scores.asked == 0);
    }

    void samplesSpreadOverDocumentsSectionsAndTables() {
        std::string table = "\n| Tool | Fee |\n|---|---|\n";
        for (int i = 0; i < 9; ++i)
            table += "| Circular saw " + std::to_string(i) + " | 2.00 a day |\n";
        const Collection three{member(shelves(400)), member(loanSections(30) + table, {}, "b.md"),
                               member(shelves(5), {}, "c.md")};
        const std::vector<SampledPassage> sampled = samplePassages(three, 20);
        std::set<std::size_t> documents;
        std::set<std::size_t> quarters;
        for (const SampledPassage& passage : sampled) {
            documents.insert(passage.document);
            if (passage.document == 0)
                quarters.insert(4 * passage.span.start / three[0].result.text().size());
            QCOMPARE(std::count_if(sampled.begin(), sampled.end(),
                                   [&](const SampledPassage& other) {
                                       return other.document == passage.document && other.span.intersects(passage.span);
                                   }),
                     1);
        }
        QVERIFY(sampled.size() == 20 && documents.size() == 3 && quarters.size() == 4);
        QVERIFY(std::any_of(sampled.begin(), sampled.end(), [&](const SampledPassage& passage) {
            return textOf(three[passage.document], passage.tableHeader).startsWith("| Tool");
        }));
    }

    void onlyDraftsThatAUserCouldAskAreKept() {
        const Collection one{member(loanSections(12))};
        const ScriptedChat chat({"Sorry, no.", draftOf("What do I pay up front?", "A deposit of 50 euros"),
                                 draftOf("What does the text say of loans?", "ten days"),
                                 draftOf("What is held for any tool with a blade?", "A deposit"),
                                 "Here: " + draftOf("What do I pay up front for a saw?", "a deposit of 40 Euros"),
                                 draftOf("What do I pay up front for a saw?", "40 euros"),
                                 draftOf("Where is the table of loan periods?", "Each loan runs for ten days.")});
        const Drafts drafts = draftQuestions(one, 3, chat);
        QCOMPARE(chat.sent.size(), 9);
        QCOMPARE(wordingsOf(drafts.questions),
                 (QStringList{"What do I pay up front for a saw?", "Where is the table of loan periods?"}));
        const Question& first = drafts.questions[0];
        QCOMPARE(q(first.evidence), QStringList{"A deposit of 40 euros is held for any tool with a blade."});
        QVERIFY(!first.confirmed && first.origin == Origin::Drafted && place(one, first).state == State::Found);
        const Drafts::Dropped& dropped = drafts.dropped;
        QCOMPARE((std::vector{dropped.malformed, dropped.notQuoted, dropped.refersToText, dropped.copiesWording,
                              dropped.repeated}),
                 (std::vector<std::size_t>{1, 1, 1, 1, 3}));

        const ScriptedChat again({"{}"});
        draftQuestions(one, 4, again, drafts.questions);
        QVERIFY(again.sent.size() == 10 && !q(again.sent).contains(q(chat.sent[4])));
    }
};

QTEST_GUILESS_MAIN(QuestionsTest)
#include "test.moc"
