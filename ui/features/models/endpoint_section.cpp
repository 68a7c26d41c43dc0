#include "ui/features/models/models.h"

#include "core/chunk/strategy.h"
#include "core/models/endpoint/server.h"
#include "core/models/vector_cache.h"
#include "core/recipe/options.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/endpoint.h"
#include "ui/session/session.h"
#include "ui/shell/endpoint_prompts.h"
#include "ui/shell/shell.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/recipe_controls.h"
#include "ui/widgets/section.h"
#include "ui/widgets/theme.h"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace chunkscope::ui {

namespace {

void addField(Session& session, Section& section, const QString& label, std::string_view name, const QString& example,
              const std::function<void(const QString&)>& set) {
    const Option& option = findOption(name);
    auto* field = new QLineEdit;
    field->setObjectName(qs(name));
    field->setPlaceholderText(example);
    field->setFixedSize(dp(150), dp(24));
    describeControl(*field, qs(option.label), messageText(option.help));
    section.addRow(label, field);
    followRecipe(session, *field, [&, field] {
        field->setText(qs(option.get(session.recipe())));
        field->setCursorPosition(0);
    });
    QObject::connect(field, &QLineEdit::editingFinished, field, [field, set] {
        if (field->isModified())
            set(field->text());
    });
}

void askToSend(Shell& shell) {
    Session& session = shell.session();
    const auto allow = [&session](const QString&) { session.endpoint().allow(session.recipe()); };
    shell.notify(
        {.text = sendingQuestion(Tr::tr("Send the cleaned text of the open documents, with any questions, to %1?"),
                                 Server(session.recipe().retrieval.endpoint), "embeddings"),
         .topic = sendingTopic,
         .actions = {{Tr::tr("Send"), allow}}});
}

void addConnection(Shell& shell, Section& section) {
    Session& session = shell.session();
    Endpoint& endpoint = session.endpoint();
    QLabel* note = section.add(makeNote());
    note->setObjectName("endpoint-note");
    QPushButton* connect =
        section.add(makeButton(Tr::tr("Connect…"), Tr::tr("Shows where text would go, and asks before any is sent."),
                               [&endpoint] { endpoint.ask(); }));
    QPushButton* disconnect = section.add(
        makeButton(Tr::tr("Disconnect"), Tr::tr("Stops sending text."), [&endpoint] { endpoint.withdraw(); }));
    const auto show = [&session, &endpoint, note, connect, disconnect] {
        const bool connected = endpoint.embedder() != nullptr;
        const bool byTopic = descriptorOf(session.recipe().chunk.strategy).comparesMeaning;
        note->setText(
            !session.recipe().embedder.model.empty()
                ? Tr::tr("The embedding model runs on this computer, so no endpoint is needed.")
            : connected && byTopic
                ? Tr::tr("Text is sent there to be embedded, and the Topic strategy cuts by those embeddings.")
            : connected ? Tr::tr("Text is sent there to be embedded.")
            : byTopic   ? Tr::tr("Nothing is sent, so the Topic strategy cuts by shared words.")
                        : Tr::tr("Nothing is sent. Embeddings add similarities and dense retrieval."));
        connect->setVisible(!connected && session.recipe().embedder.model.empty());
        disconnect->setVisible(connected);
    };
    followRecipe(session, *note, show);
    QObject::connect(&endpoint, &Endpoint::changed, note, show);
}

} // namespace

void installEndpointSection(Shell& shell) {
    Session& session = shell.session();
    Endpoint& endpoint = session.endpoint();
    Section& section =
        shell.panels().addSection(Side::Left, 210, "Endpoint", Tr::tr("Endpoint"), {tuneView, chunksView});
    addField(session, section, Tr::tr("Address"), "endpoint", usualEndpointAddress,
             [&shell](const QString& text) { setEndpointAddress(shell, text); });
    addField(session, section, Tr::tr("Embeds with"), "endpoint-model", Tr::tr("the model's name there"),
             [&session](const QString& text) { session.setOption("endpoint-model", text.trimmed().toStdString()); });
    addConnection(shell, section);
    // The first address is asked for when the user chooses an endpoint as the embedding model.
    followRecipe(session, section, [&session, &section] {
        const RetrievalOptions& options = session.recipe().retrieval;
        section.setVisible(!options.endpoint.empty() || !options.endpointModel.empty());
    });

    QObject::connect(&endpoint, &Endpoint::asked, &section,
                     [&shell] { withEndpointAddress(shell, [&shell] { askToSend(shell); }); });
    QObject::connect(&endpoint, &Endpoint::failed, &section, [&](const Error& error) {
        Notice notice = noticeOf(error);
        notice.text = Tr::tr("%1 Nothing more is sent.").arg(notice.text);
        notice.actions = {{Tr::tr("Try Again"), [&endpoint](const QString&) { endpoint.ask(); }}};
        shell.notify(notice);
    });
    const auto dismiss = [&shell] { shell.dismiss(sendingTopic); };
    QObject::connect(&session, &Session::recipeChanged, &section, dismiss);
    QObject::connect(&session, &Session::sourceChanged, &section, dismiss);

    auto* clearing = new Job(&section);
    shell.menus().add(Menu::Recipe, 900, Tr::tr("&Forget Cached Embeddings"),
                      Tr::tr("Disconnects, and removes every model's vectors from this computer."), {}, [&, clearing] {
                          endpoint.withdraw();
                          clearing->start([&shell](const Work&) {
                              clearVectorCache();
                              return [&shell] { shell.say(Tr::tr("The cached embeddings are gone.")); };
                          });
                      });
}

} // namespace chunkscope::ui
