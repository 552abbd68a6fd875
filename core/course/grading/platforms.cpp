#include "core/course/grading/platforms.h"

#include "core/course/grading/submissions.h"

#include <QRegularExpression>

#include <array>

namespace idemlab::grading {

std::optional<std::string> senderIn(const std::string& path) {
    static const std::array patterns{
        QRegularExpression(R"((?:^|/)([^/]+?)_\d+_assignsubmission_)"),  // Moodle
        QRegularExpression(R"(_([^_/]+)_attempt_\d{4}(?:-\d\d){5})"),    // Blackboard
        QRegularExpression(R"((?:^|/)\d+-\d+ - ([^/]+?) - )"),           // Brightspace
        QRegularExpression(R"((?:^|/)([^_/]+)_(?:LATE_)?\d+_\d+_[^/])"), // Canvas
    };
    for (const QRegularExpression& pattern : patterns) {
        if (const auto match = pattern.match(QString::fromStdString(path)); match.hasMatch()) {
            return match.captured(1).toStdString();
        }
    }
    return std::nullopt;
}

bool isPaperwork(const std::string& path) {
    static const QRegularExpression paperwork(
        R"((^|/)(index\.html|(submission_)?metadata\.yml)$|_attempt_\d{4}(-\d\d){5}\.txt$)");
    static const QRegularExpression report(R"(^[^/]+\.(csv|html|json|xlsx)$)",
                                           QRegularExpression::CaseInsensitiveOption);
    const QString name = QString::fromStdString(path);
    return path.ends_with(marksExtension) || paperwork.match(name).hasMatch() ||
           (report.match(name).hasMatch() && !senderIn(path));
}

} // namespace idemlab::grading
