#pragma once

#include "ui/document/background_job.h"
#include "ui/exercise/desk.h"
#include "ui/exercise/pieces.h"

class QCheckBox;
class QLabel;

namespace idemlab::ui {

/// The fields of the model record. Taking one away shows the run that then fails, or the question that an
/// audit can no longer answer.
class ModelRecord : public Pile {
    Q_OBJECT
public:
    explicit ModelRecord(Desk& desk);

private:
    void restore();
    void remove(exercise::Role role);
    void showFailure(const exercise::Remark& remark);

    Desk& desk_;
    QLabel* loss_;
    std::map<exercise::Role, QCheckBox*> fields_;
    bool showsRun_ = false;
    BackgroundJob job_;
};

} // namespace idemlab::ui
