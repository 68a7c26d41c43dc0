#include "core/models/local/local_model.h"
#include "core/models/models.h"
#include "core/models/vectors.h"
#include "tests/support/checks.h"
#include "tests/support/places.h"
#include "tests/support/tiny_model.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

using namespace chunkscope;
using namespace chunkscope::encoder;
using namespace chunkscope::test;

namespace {

using Row = std::vector<float>;

/// The encoder as its papers state it, one token at a time.
class PlainEncoder {
public:
    explicit PlainEncoder(const LocalModel& model) : config_(model.config()), weights_(model.weights()) {}

    Row run(const Input& input) const {
        std::vector<Row> states;
        for (std::size_t i = 0; i < input.ids.size(); ++i) {
            Row state =
                sum(rowOf(*weights_.words, input.ids[i]), rowOf(*weights_.positions, config_.firstPosition + i));
            if (weights_.tokenTypes != nullptr)
                state = sum(state, rowOf(*weights_.tokenTypes, i < input.ids.size() - input.secondTokens ? 0 : 1));
            states.push_back(normalized(state, weights_.inputNorm));
        }
        for (const LayerWeights& layer : weights_.layers) {
            const std::vector<Row> attended = attend(states, layer);
            for (std::size_t i = 0; i < states.size(); ++i) {
                const Row middle =
                    normalized(sum(states[i], linear(attended[i], layer.attentionOutput)), layer.attentionNorm);
                Row wide = linear(middle, layer.widen);
                for (float& x : wide)
                    x *= (1 + std::erf(x / std::sqrt(2.0F))) / 2;
                states[i] = normalized(sum(middle, linear(wide, layer.narrow)), layer.outputNorm);
            }
        }
        Row all;
        for (const Row& state : states)
            all.insert(all.end(), state.begin(), state.end());
        return all;
    }

private:
    static Row rowOf(const Tensor& table, std::size_t index) {
        Row row(table.shape[1]);
        table.read(index * row.size(), row);
        return row;
    }

    static Row sum(Row a, const Row& b) {
        addTo(a, b, 1);
        return a;
    }

    static Row linear(const Row& input, Affine layer) {
        Row output = layer.bias->floats();
        for (std::size_t i = 0; i < output.size(); ++i)
            output[i] = std::inner_product(input.begin(), input.end(), rowOf(*layer.weight, i).begin(), output[i]);
        return output;
    }

    static Row normalized(Row row, Affine norm) {
        const auto size = static_cast<float>(row.size());
        addTo(row, Row(row.size(), 1), -std::accumulate(row.begin(), row.end(), 0.0F) / size);
        scaleToUnitLength(row);
        const Row scale = norm.weight->floats();
        for (std::size_t i = 0; i < row.size(); ++i)
            row[i] *= std::sqrt(size) * scale[i];
        return sum(row, norm.bias->floats());
    }

    float distanceBias(std::size_t query, std::size_t key, std::size_t head) const {
        if (weights_.distanceBias == nullptr)
            return 0;
        const double distance = std::abs(static_cast<double>(query) - static_cast<double>(key));
        const double bucket = distance < 8 ? distance : std::min(8 + 2 * std::log2(distance / 8), 15.0);
        return rowOf(*weights_.distanceBias, static_cast<std::size_t>(bucket) + (key > query ? 16 : 0))[head];
    }

    std::vector<Row> attend(const std::vector<Row>& states, const LayerWeights& layer) const {
        std::vector<Row> keys;
        std::vector<Row> values;
        for (const Row& state : states) {
            keys.push_back(linear(state, layer.key));
            values.push_back(linear(state, layer.value));
        }
        const std::size_t size = config_.width / config_.heads;
        std::vector<Row> attended(states.size(), Row(config_.width));
        for (std::size_t token = 0; token < states.size(); ++token) {
            const Row query = linear(states[token], layer.query);
            for (std::size_t first = 0; first < config_.width; first += size) {
                Row shares;
                for (const Row& key : keys) {
                    const float product =
                        std::inner_product(&query[first], query.data() + first + size, &key[first], 0.0F);
                    shares.push_back(std::exp(product / std::sqrt(static_cast<float>(size)) +
                                              distanceBias(token, shares.size(), first / size)));
                }
                const float total = std::accumulate(shares.begin(), shares.end(), 0.0F);
                for (std::size_t other = 0; other < states.size(); ++other)
                    for (std::size_t i = first; i < first + size; ++i)
                        attended[token][i] += shares[other] / total * values[other][i];
            }
        }
        return attended;
    }

    const Config& config_;
    const Weights& weights_;
};

std::vector<Input> randomInputs(std::size_t count, std::size_t longest) {
    std::mt19937 random(longest);
    std::vector<Input> inputs(count);
    for (Input& input : inputs) {
        input.ids.resize(&input == inputs.data() ? longest : 1 + random() % longest);
        std::generate(input.ids.begin(), input.ids.end(), [&] { return random() % 100; });
        input.secondTokens = input.ids.size() / 3;
    }
    return inputs;
}

std::vector<Row> statesOf(const Encoder& encoder, std::span<const Input> inputs, std::size_t threads) {
    std::vector<Row> results(inputs.size());
    encoder.run(inputs, threads,
                [&](std::size_t i, std::span<const float> states) { results[i].assign(states.begin(), states.end()); },
                {});
    return results;
}

} // namespace

class EncoderTest : public QObject {
    Q_OBJECT

    Scratch folder_;

    static void addPrecisions() {
        QTest::addColumn<int>("precision");
        for (const Precision precision : {Precision::Float32, Precision::BFloat16, Precision::Int8})
            QTest::newRow(std::string(nameOf(precision)).c_str()) << static_cast<int>(precision);
    }

private slots:
    void cleanup() { qunsetenv("CHUNKSCOPE_PRECISION"); }

    void eachFamilyComputesWhatThePlainEncoderDoes() {
        for (const char* family : {"bert", "roberta", "distilbert", "mpnet"}) {
            const LocalModel model(writeTinyModel(folder_.path() / family, {.family = family, .mixing = 1}), {});
            const std::vector<Input> inputs = randomInputs(2, model.config().family == Family::MpNet ? 100 : 30);
            const std::vector<Row> states = statesOf(Encoder(model.config(), model.weights(), {}), inputs, 1);
            for (std::size_t i = 0; i < inputs.size(); ++i) {
                const Row plain = PlainEncoder(model).run(inputs[i]);
                QVERIFY2(std::equal(plain.begin(), plain.end(), states[i].begin(), states[i].end(),
                                    [](float a, float b) { return std::abs(a - b) < 1e-3F; }),
                         family);
            }
        }
    }

    void aResultIsTheSameInAnyBatchOnAnyThreads_data() { addPrecisions(); }

    void aResultIsTheSameInAnyBatchOnAnyThreads() {
        QFETCH(int, precision);
        if (Precision{precision} == Precision::BFloat16 && !Kernels::hasBFloat16())
            QSKIP("This processor has no BF16.");
        const LocalModel model(writeTinyModel(folder_.path() / "any", {.mixing = 1}), {});
        const Encoder exact(model.config(), model.weights(), {});
        const Encoder encoder(exact, Precision{precision}, randomInputs(4, 30), {});
        const std::vector<Input> inputs = randomInputs(30, 120);
        const std::vector<Row> together = statesOf(encoder, inputs, 1);
        QVERIFY(statesOf(encoder, inputs, 7) == together);
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            QVERIFY(statesOf(encoder, {&inputs[i], 1}, 1)[0] == together[i]);
            QVERIFY(cosine(statesOf(exact, {&inputs[i], 1}, 1)[0], together[i]) > 0.999F);
        }
    }

    void aWrongPrecisionIsRefused() {
        qputenv("CHUNKSCOPE_PRECISION", "fast");
        const std::string folder = writeTinyModel(folder_.path() / "wrong");
        QVERIFY(q(errorOf([&] { LocalModel(folder, {}); }).value().cause()).contains("CHUNKSCOPE_PRECISION"));
    }

    void aRealEmbedderIsAccurateInEachPrecision_data() { addPrecisions(); }

    void aRealEmbedderIsAccurateInEachPrecision() {
        REQUIRE_MODEL("all-MiniLM-L6-v2");
        QFETCH(int, precision);
        if (Precision{precision} == Precision::BFloat16 && !Kernels::hasBFloat16())
            QSKIP("This processor has no BF16.");
        const Recipe recipe = withSettings({}, {{"embedding-model", "all-MiniLM-L6-v2"}, {"cache", "off"}});
        const std::vector<std::string> texts{"The cat sits on the mat.", "A kitten is resting on a rug.",
                                             "Interest rates rose again in March."};
        qputenv("CHUNKSCOPE_PRECISION", "float32");
        const auto exact = Models().embedder(recipe)->embed(texts, {});
        qputenv("CHUNKSCOPE_PRECISION", QTest::currentDataTag());
        const auto vectors = Models().embedder(recipe)->embed(texts, {});
        for (std::size_t i = 0; i < texts.size(); ++i)
            QVERIFY(cosine(vectors[i], exact[i]) >= 0.999F);
        // As sentence-transformers gives them.
        QVERIFY(std::abs(cosine(exact[0], exact[1]) - 0.6411F) < 0.0002F);
        QVERIFY(std::abs(cosine(exact[0], exact[2]) + 0.0031F) < 0.0002F);
    }

    void aRealRerankerFindsTheAnswer() {
        REQUIRE_MODEL("ms-marco-MiniLM-L6-v2");
        const auto scores = Models()
                                .reranker(withSettings({}, {{"reranker", "ms-marco-MiniLM-L6-v2"}}))
                                ->score("When did the harbour close?",
                                        {"The harbour closed in 1987.", "The harbour is a close walk from here."}, {});
        // As sentence-transformers gives them.
        QVERIFY(std::abs(scores[0] - 8.95F) < 0.15F && std::abs(scores[1] + 1.61F) < 0.15F);
    }

    void aRealNameModelTellsPeopleFromPlaces() {
        REQUIRE_MODEL("bert-base-NER");
        const std::string text = "In Zürich, Maria Okafor met Jean-Luc Dubois of Siemens.";
        QStringList names;
        for (const FoundName& name :
             Models().nameFinder(withSettings({}, {{"name-model", "bert-base-NER"}, {"cache", "off"}}))->find(text, {}))
            names << q(name.span.of(text));
        QCOMPARE(names, QStringList({"Maria Okafor", "Jean-Luc Dubois"}));
    }
};

QTEST_GUILESS_MAIN(EncoderTest)
#include "test.moc"
