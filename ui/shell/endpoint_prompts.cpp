#include "ui/shell/endpoint_prompts.h"

#include "core/models/endpoint/server.h"
#include "ui/session/base/qt_text.h"
#include "ui/session/session.h"
#include "ui/shell/shell.h"
#include "ui/widgets/banner.h"

namespace chunkscope::ui {

bool setEndpointAddress(Shell& shell, const QString& text) {
    const std::string address = text.trimmed().toStdString();
    return shell.session().change(Tr::tr("endpoint"), [&](Recipe& recipe) {
        if (!address.empty())
            static_cast<void>(Server(address));
        recipe.retrieval.endpoint = address;
    });
}

void withEndpointAddress(Shell& shell, const std::function<void()>& next) {
    if (!shell.session().recipe().retrieval.endpoint.empty()) {
        shell.attempt(sendingTopic, next);
        return;
    }
    const auto take = [&shell, next](const QString& address) {
        if (setEndpointAddress(shell, address))
            withEndpointAddress(shell, next);
    };
    shell.notify(
        {.text = Tr::tr("Where is the OpenAI-compatible server? Ollama has the port 11434, llama.cpp 8080 and vLLM "
                        "8000. Nothing is sent yet."),
         .topic = sendingTopic,
         .input =
             Notice::Input{.name = Tr::tr("Address"),
                           .choices = {usualEndpointAddress, "http://localhost:8080/v1", "http://localhost:8000/v1"}},
         .actions = {{Tr::tr("Next"), take}}});
}

QString sendingQuestion(const QString& question, const Server& server, std::string_view route) {
    QStringList sentences{question.arg(qs(server.urlOf(route))),
                          server.isLocal()       ? Tr::tr("That is on this computer.")
                          : server.isEncrypted() ? Tr::tr("The text will leave this computer.")
                                                 : Tr::tr("The text will leave this computer, unencrypted.")};
    if (!server.keyVariable().empty())
        sentences << Tr::tr("The key in %1 goes with it.").arg(qs(server.keyVariable()));
    return sentences.join(' ');
}

} // namespace chunkscope::ui
