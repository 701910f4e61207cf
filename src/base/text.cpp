#include "base/text.h"

#include <array>
#include <charconv>
#include <cmath>

namespace gr {

TextBuilder& TextBuilder::operator<<(double number) {
    std::array<char, 32> digits{};
    char* const first = digits.data();
    char* const limit = first + digits.size();
    const double size = std::fabs(number);
    if (size != 0 && (size < 0.001 || size >= 1e16)) {
        const char* last = std::to_chars(first, limit, number, std::chars_format::general, 4).ptr;
        return *this << std::string_view(first, last - first);
    }
    const char* last = std::to_chars(first, limit, number, std::chars_format::fixed, 3).ptr;
    while (last[-1] == '0') --last;
    if (last[-1] == '.') --last;
    return *this << std::string_view(first, last - first);
}

TextBuilder& TextBuilder::write_time(Time time) {
    const bool brief = time != 0 && time > -kSecond && time < kSecond;
    const auto unit = static_cast<double>(brief ? kMillisecond : kSecond);
    return *this << static_cast<double>(time) / unit << (brief ? "ms" : "s");
}

}  // namespace gr
