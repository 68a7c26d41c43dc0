#include "ui/panels/endpoint_section.h"

#include "core/models/endpoint/server.h"
#include "core/models/vector_cache.h"
#include "core/recipe/options.h"
#include "ui/panels/banner.h"
#include "ui/panels/controls.h"
#include "ui/panels/section.h"
#include "ui/state/endpoint.h"
#include "ui/state/qt_text.h"
#include "ui/state/state.h"
#include "ui/views/theme.h"
#include "ui/window/workbench.h"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

/// Where Ollama, llama.cpp and vLLM listen unless they are told otherwise.
const QStringList usualAddresses{"http://localhost:11434/v1", "http://localhost:8080/v1", "http://localhost:8000/v1"};

/// Refuses an address that is none, or that holds a password, before the recipe can keep it.
bool setAddress(Workbench& bench, const QString& text) {
    const std::string address = text.trimmed().toStdString();
    return bench.state().change("endpoint", [&](Recipe& recipe) {
        if (!address.empty())
            static_cast<void>(Server(address));
        recipe.retrieval.endpoint = address;
    });
}

void addField(State& state, Section& section, const QString& label, std::string_view name, const QString& example,
              const std::function<void(const QString&)>& set) {
    const Option& option = findOption(name);
    auto* field = new QLineEdit;
    field->setObjectName(qs(name));
    field->setPlaceholderText(example);
    field->setFixedSize(dp(170), dp(24));
    describeControl(*field, qs(option.label), qs(option.help));
    section.addRow(label, field);
    followRecipe(state, *field, [&, field] {
        field->setText(qs(option.get(state.recipe())));
        field->setCursorPosition(0);
    });
    QObject::connect(field, &QLineEdit::editingFinished, field, [field, set] {
        if (field->isModified())
            set(field->text());
    });
}

void askToSend(Workbench& bench) {
    State& state = bench.state();
    const auto allow = [&state](const QString&) { endpointOf(state).allow(state.recipe()); };
    bench.notify({.text = "Send this document's cleaned text, with any questions and other documents that you search "
                          "by embeddings, to " +
                          destinationText(Server(state.recipe().retrieval.endpoint), "embeddings"),
                  .topic = sendingTopic,
                  .actions = {{"Send", allow}}});
}

void addConnection(Workbench& bench, Section& section) {
    State& state = bench.state();
    Endpoint& endpoint = endpointOf(state);
    QLabel* note = section.add(makeNote());
    note->setObjectName("endpoint-note");
    QPushButton* connect = section.add(makeButton("Connect…", "Shows where text would go, and asks before any is sent.",
                                                  [&endpoint] { endpoint.ask(); }));
    QPushButton* disconnect =
        section.add(makeButton("Disconnect", "Stops sending text.", [&endpoint] { endpoint.withdraw(); }));
    const auto show = [&state, &endpoint, note, connect, disconnect] {
        const bool connected = endpoint.embedder() != nullptr;
        const bool byTopic = state.recipe().chunk.strategy == Strategy::Topic;
        note->setText(connected ? "Text is sent there to be embedded." + QString(byTopic ? " Topic cuts by that." : "")
                      : byTopic ? "Nothing is sent, so Topic cuts by shared words."
                                : "Nothing is sent. Embeddings add similarities and dense retrieval.");
        connect->setVisible(!connected);
        disconnect->setVisible(connected);
    };
    followRecipe(state, *note, show);
    QObject::connect(&endpoint, &Endpoint::changed, note, show);
}

} // namespace

QString destinationText(const Server& server, std::string_view route) {
    const QString key = qs(server.keyVariable());
    return qs(server.urlOf(route)) + "? " +
           (server.isLocal()       ? "That is on this computer."
            : server.isEncrypted() ? "The text will leave this computer."
                                   : "The text will leave this computer, unencrypted.") +
           (key.isEmpty() ? "" : " The key in " + key + " goes with it.");
}

void withEndpointAddress(Workbench& bench, const std::function<void()>& next) {
    if (!bench.state().recipe().retrieval.endpoint.empty()) {
        bench.attempt(next);
        return;
    }
    const auto take = [&bench, next](const QString& address) {
        if (setAddress(bench, address))
            withEndpointAddress(bench, next);
    };
    bench.notify({.text = "Where is the OpenAI-compatible server? Ollama has the port 11434, llama.cpp 8080 and vLLM "
                          "8000. Nothing is sent yet.",
                  .topic = sendingTopic,
                  .input = Notice::Input{.name = "Address", .choices = usualAddresses},
                  .actions = {{"Next", take}}});
}

void installEndpointSection(Workbench& bench) {
    State& state = bench.state();
    Endpoint& endpoint = endpointOf(state);
    Section& section = bench.addSection(Workbench::Side::Left, "Endpoint", 900);
    addField(state, section, "Address", "endpoint", usualAddresses.first(),
             [&bench](const QString& text) { setAddress(bench, text); });
    addField(state, section, "Model", "endpoint-model", "its name at the server",
             [&state](const QString& text) { state.setOption("endpoint-model", text.trimmed().toStdString()); });
    addConnection(bench, section);

    QObject::connect(&endpoint, &Endpoint::asked, &section,
                     [&bench] { withEndpointAddress(bench, [&bench] { askToSend(bench); }); });
    QObject::connect(&endpoint, &Endpoint::failed, &section, [&](const Error& error) {
        Notice notice = noticeOf(error);
        notice.text += " Nothing more is sent, and shared words stand in for embeddings.";
        notice.actions = {{"Try Again", [&endpoint](const QString&) { endpoint.ask(); }}};
        bench.notify(notice);
    });
    const auto dismiss = [&bench] { bench.dismiss(sendingTopic); };
    QObject::connect(&state, &State::recipeChanged, &section, dismiss);
    QObject::connect(&state, &State::sourceChanged, &section, dismiss);

    auto* clearing = new Job(&section);
    bench.addAction(Workbench::Menu::Recipe, 900, "&Forget Cached Embeddings",
                    "Disconnects, and removes every model's vectors from this computer.", {}, [&, clearing] {
                        endpoint.withdraw();
                        clearing->start([&bench](const Work&) {
                            clearVectorCache();
                            return [&bench] { bench.say("The cached embeddings are gone."); };
                        });
                    });
}

} // namespace chunkscope::ui
