#include "core/export/layout/shapes.h"

namespace idemlab::layout {

double estimateWidth(std::string_view utf8, Font font) {
    double ems = 0;
    for (const char character : utf8) {
        const auto byte = static_cast<unsigned char>(character);
        if (byte >= 0xe0) {
            ems += byte >= 0xf0 ? 1.3 : 1.0; // emoji; then symbols and East Asian scripts
        } else if (byte >= 0xc0 || (byte >= 'A' && byte <= 'Z')) {
            ems += 0.7;
        } else if (byte < 0x80) {
            ems += std::string_view(" .,:;'!iljtf()").find(character) == std::string_view::npos ? 0.62 : 0.34;
        }
    }
    return ems * pixelSize(font) * (font == Font::Strong ? 1.05 : 1);
}

} // namespace idemlab::layout
