#pragma once

#include "core/retrieval/tuning/remedies.h"
#include "ui/session/base/job.h"

class QBoxLayout;

namespace chunkscope::ui {

class MissTable;
class QuestionIntake;
class Section;
class Shell;
class Tuning;

/// The side panel for the selected question. For one that is not confirmed it shows the suggested passages. For the
/// others it shows the evidence with its ranks, what would find it, and what was retrieved instead.
class QuestionPanel : public QObject {
public:
    QuestionPanel(Shell& shell, MissTable& table, QuestionIntake& intake);

    /// Shows the table's current question anew.
    void present();

    /// Enter, 1, 2 and 3 confirm a passage; R rejects the first, B and A widen it, and N says that there is no answer.
    bool handleKey(int key);

private:
    /// What remedies were tried for. They hold until any of it changes.
    struct Tried {
        Question question;
        Recipe recipe;
        std::size_t budget = 0;
        std::size_t documents = 0;

        friend bool operator==(const Tried&, const Tried&) = default;
    };

    const Question* question() const;
    void edit(const QString& label, const std::function<void(Question&)>& change);
    void confirm(std::size_t candidate);
    void addHeading(const QString& text);
    void addCandidates(const Question& question);
    void addEvidence(std::size_t index);
    void addRemedies(const Question& question);
    void addHitsInstead(std::size_t index);

    Shell& shell_;
    Tuning& tuning_;
    MissTable& table_;
    QuestionIntake& intake_;
    Section& section_;
    QWidget* body_ = nullptr;
    QBoxLayout* column_ = nullptr;
    std::optional<Tried> tried_;
    /// None while they are being tried.
    std::optional<std::vector<Remedy>> remedies_;
    QString remedyTrouble_;
    Job trying_;
};

} // namespace chunkscope::ui
