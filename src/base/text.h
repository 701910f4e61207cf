#pragma once

#include <concepts>
#include <string_view>

#include "base/array.h"
#include "base/ids.h"

namespace gr {

/// Builds text on a cast's heap, the same in every locale.
class TextBuilder {
public:
    explicit TextBuilder(Heap& heap) : chars_(heap) {}

    TextBuilder& clear() {
        chars_.clear();
        return *this;
    }

    TextBuilder& operator<<(std::string_view text) {
        chars_.append(text);
        return *this;
    }
    /// Rounded for reading: 0.1 + 0.2 is written "0.3".
    TextBuilder& operator<<(double number);
    TextBuilder& operator<<(std::integral auto count) {
        return *this << static_cast<double>(count);
    }
    TextBuilder& write_time(Time time);

    /// Ends one of several texts that are kept together, so that each is a C string.
    void terminate() { chars_.push('\0'); }

    std::string_view view() const { return {chars_.data(), chars_.size()}; }
    /// Lasts until more is written.
    const char* c_str() {
        chars_.push('\0');
        chars_.pop();
        return chars_.data();
    }

private:
    Array<char> chars_;
};

}  // namespace gr
