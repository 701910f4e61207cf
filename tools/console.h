// Standard output and standard error, where a write may fail at any moment.
#pragma once

#include <functional>
#include <string_view>
#include <utility>

namespace greenroom::tools {

class Console {
public:
    Console();
    /// One that drops whatever it is given, for a run that nobody is watching.
    static Console muted();

    /// To standard output. After one write fails the rest are dropped.
    void print(std::string_view text);
    /// To standard error, after whatever has been printed so far.
    void complain(std::string_view text);
    void flush();
    /// `make_way` is called before anything is written. It may be empty.
    void share_with(std::function<void()> make_way) { make_way_ = std::move(make_way); }
    /// Whether there is any point in printing more.
    bool is_open() const { return error_ == 0; }
    /// Returns false, and says why, if output was lost. A reader that has merely stopped
    /// listening, as `head` does, is no fault.
    bool finish();

private:
    int error_ = 0;
    bool is_muted_ = false;
    std::function<void()> make_way_;
};

}  // namespace greenroom::tools
