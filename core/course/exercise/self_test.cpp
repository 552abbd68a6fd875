#include "core/course/exercise/grade.h"
#include "core/sim/library.h"

#include <fmt/format.h>

namespace idemlab::exercise {
namespace {

void addComplaints(const Grade& grade, const std::string& subject, std::vector<std::string>& problems) {
    for (const PartGrade& part : grade.parts) {
        for (const Remark& remark : part.remarks) {
            if (!remark.good) {
                problems.push_back(
                    fmt::format("{} loses points for {}. {}", subject, nameOf(part.part), remark.text));
            }
        }
    }
}

} // namespace

std::vector<std::string> selfTest(const Assignment& assignment) {
    if (!assignment.key) {
        return {"There is no key/key.toml, so there is no solution to test."};
    }
    const AnswerKey& key = *assignment.key;
    std::vector<std::string> problems;
    addComplaints(gradeAnswer(assignment, key.solution), "The solution", problems);
    for (std::size_t i = 1; i < key.references.size(); ++i) {
        addComplaints(gradeDesign(assignment, *key.references[i]), fmt::format("Reference {}", i), problems);
    }
    const auto mustFail = [&](const Expected<std::shared_ptr<const Design>>& design,
                              const std::string& subject) {
        if (design && gradeDesign(assignment, **design).passes()) {
            problems.push_back(subject + " earns the implementation points.");
        }
    };
    mustFail(loadDesignOf(assignment.start, {}), "The starting design");
    for (const FaultyDesign& faulty : key.faulty) {
        mustFail(faulty.design, "The faulty design that " + faulty.fault);
    }
    for (const BuiltIn& builtIn : assignment.assessment ? builtInDesigns() : std::vector<BuiltIn>()) {
        mustFail(loadDesign(builtIn.name),
                 fmt::format("This is an assessment, but the built-in {}", builtIn.name));
    }
    return problems;
}

} // namespace idemlab::exercise
