#include "core/values/error.h"

namespace idemlab {

std::string Error::describe() const {
    std::string place = file;
    if (line > 0) {
        place += (file.empty() ? "line " : ":") + std::to_string(line);
        if (column > 0) {
            place += ":" + std::to_string(column);
        }
    }
    return place.empty() ? message : place + ": " + message;
}

} // namespace idemlab
