#include "ui/exercise/model_record.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>

#include <algorithm>

namespace idemlab::ui {

ModelRecord::ModelRecord(Desk& desk) : Pile(6), desk_(desk), loss_(wrappedLabel()) {
    loss_->setObjectName("loss");
    auto* boxes = new QWidget;
    auto* grid = new QGridLayout(boxes);
    grid->setContentsMargins({});
    for (const exercise::Role role : desk.assignment().roles) {
        auto* box = new QCheckBox(qt(exercise::titleOf(role)));
        box->setObjectName("field:" + qt(nameOf(role)));
        connect(box, &QCheckBox::clicked, this, [this, role](bool kept) { kept ? restore() : remove(role); });
        const int position = grid->count();
        grid->addWidget(box, position / 2, position % 2);
        fields_[role] = box;
    }
    add(boxes);
    // Below the boxes, its changing height never moves them from under the pointer.
    add(loss_);
    loss_->setMinimumHeight(84);
    loss_->setAlignment(Qt::AlignTop);
    restore();
    connect(&desk.document(), &Document::changed, this, [this] {
        if (showsRun_ && !desk_.document().isReadOnly()) {
            restore();
        }
    });
}

void ModelRecord::restore() {
    job_.stop();
    for (const auto& [role, box] : fields_) {
        box->setChecked(true);
    }
    setLook(loss_, "muted");
    loss_->setText(tr("These are the fields of a model record. Untick one to see what is lost without it."));
    if (std::exchange(showsRun_, false)) {
        desk_.document().leaveTrace();
    }
}

void ModelRecord::remove(exercise::Role role) {
    restore();
    fields_.at(role)->setChecked(false);
    const auto& key = desk_.assignment().key;
    if (!key) {
        return;
    }
    const auto faulty = std::ranges::find(key->faulty, role, &exercise::FaultyDesign::lacks);
    if (faulty == key->faulty.end()) {
        const auto question = key->auditQuestions.find(role);
        setLook(loss_, "notice");
        loss_->setText(question == key->auditQuestions.end()
                           ? tr("This assignment has nothing to show for that field.")
                           : tr("No run fails, but an audit does. %1").arg(qt(question->second)));
        return;
    }
    job_.start([this, assignment = desk_.assignment(), design = faulty->design](const std::stop_token& stop) {
        return [this, grade = exercise::gradeDesign(assignment, *design, stop)] {
            showFailure(grade.parts.front().remarks.front());
        };
    });
}

void ModelRecord::showFailure(const exercise::Remark& remark) {
    setLook(loss_, "error");
    loss_->setText("✗ " + qt(remark.text));
    if (remark.run) {
        desk_.watch(*remark.run);
        showsRun_ = true;
    }
}

} // namespace idemlab::ui
