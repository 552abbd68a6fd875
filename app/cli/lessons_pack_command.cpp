#include "app/cli/commands.h"
#include "app/cli/framework/console.h"
#include "core/course/pack/pack.h"

#include <fmt/format.h>

namespace idemlab {
namespace {

Expected<ExitStatus> packLessons(const Arguments& arguments) {
    return course::loadCourse(pathFromText(arguments.text("DIR")))
        .and_then([&](const course::Course& packed) {
            const std::string file = arguments.text("--output", pathText(packed.root.filename()) +
                                                                    std::string(course::packExtension));
            return course::writePack(packed, pathFromText(file)).map([&](std::size_t files) {
                print(fmt::format("Wrote {}: {} and {} in {}, with no solutions.\n", file,
                                  counted(std::ssize(packed.lessons), "lesson"),
                                  counted(std::ssize(packed.assignments), "assignment"),
                                  counted(static_cast<std::int64_t>(files), "file")));
                return ExitStatus::Holds;
            });
        });
}

} // namespace

Command lessonsPackCommand() {
    return {"lessons pack",
            "Write the students' copy of lessons and assignments, without solutions",
            {{"DIR", "", "A lesson, an assignment, or a folder of them", Arity::Required},
             {"--output", "FILE", "The pack to write. The default is DIR's name with .idemlab-pack"}},
            packLessons};
}

} // namespace idemlab
