#include "ui/shell/model_download.h"

#include "core/base/wording.h"
#include "core/models/models.h"
#include "ui/session/base/qt_text.h"
#include "ui/shell/shell.h"
#include "ui/widgets/banner.h"

#include <QLocale>

namespace chunkscope::ui {

ModelDownload::ModelDownload(Shell& shell) : QObject(&shell), shell_(shell) {
    shell.showProgressOf(job_, Tr::tr("Downloading"),
                         [&shell] { shell.say(Tr::tr("Stopped. The next download goes on from here.")); });
    shell.showFailuresOf(job_);
}

void ModelDownload::require(std::vector<std::string> models, AskHub askHub, const std::function<void()>& then) {
    cancel();
    std::erase_if(models, [](const std::string& model) { return model.empty() || !Models::needsDownload(model); });
    if (models.empty())
        return then();
    job_.start([this, models, askHub, then](const Work& work) {
        std::uintmax_t total = 0;
        bool known = true;
        for (const std::string& model : models) {
            std::uintmax_t bytes = Models::presetSize(model);
            if (bytes == 0 && askHub == AskHub::Yes)
                bytes = Models::downloadSize(model, work);
            total += bytes;
            known = known && bytes > 0;
        }
        return [this, models, then, bytes = known ? total : 0] { ask(models, bytes, then); };
    });
}

void ModelDownload::cancel() {
    job_.cancel();
    shell_.dismiss(topicOf(job_));
}

void ModelDownload::ask(const std::vector<std::string>& models, std::uintmax_t bytes,
                        const std::function<void()>& then) {
    const auto download = [this, models, then](const QString&) {
        job_.start([models, then](const Work& work) {
            for (const std::string& model : models)
                Models::download(model, work);
            return then;
        });
    };
    const QString names = qs(joined(models, ", "));
    const QString size = QLocale::c().formattedDataSize(static_cast<qint64>(bytes), 0, QLocale::DataSizeSIFormat);
    shell_.notify({.text = bytes > 0 ? Tr::tr("Download %1 from Hugging Face? That is about %2. It runs on this "
                                              "computer, and none of your text is sent.")
                                           .arg(names, size)
                                     : Tr::tr("Download %1 from Hugging Face? The size is not known yet. It runs on "
                                              "this computer, and none of your text is sent.")
                                           .arg(names),
                   .topic = topicOf(job_),
                   .actions = {{Tr::tr("Download"), download}},
                   .about = Notice::About::Project});
}

} // namespace chunkscope::ui
