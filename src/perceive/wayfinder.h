// The innate actions that find routes, over what a character remembers.
#pragma once

#include "perceive/outlook.h"
#include "space/router.h"

namespace gr {

/// A call of one of those actions. Its arguments are known, and in the order of std/senses.role.
struct Errand {
    Innate word = Innate::RouteTo;
    std::span<const Value> arguments;
};

/// It holds only scratch space, and a journey until that is settled or set aside.
class Wayfinder {
public:
    struct Outcome {
        uint64_t work = 0;
        /// A list of points, once one is found.
        Value route;
        /// Why none will be. If there is neither, the search has been left with the perceiver.
        std::string_view failure;
    };

    Wayfinder(Heap& heap, const World& world);

    /// `is_resumed` if the journey left with the perceiver is this errand's.
    Outcome search(const Outlook& outlook, Perceiver& perceiver, const Errand& errand, Terms& terms,
                   bool is_resumed, uint64_t budget);

private:
    /// Returns why it cannot, or nothing.
    std::string_view set_out(const Outlook& outlook, const Errand& errand, const Terms& terms);
    void add_marks(const Outlook& outlook, std::span<const Value> things);
    void draw_chart(const Outlook& outlook, double roaming);
    bool try_without_walkers(const Outlook& outlook);
    Value list_route(const Outlook& outlook, Terms& terms);

    space::Router router_;
    Lazy<space::Journey> journey_;
    Array<Value> values_;
};

}  // namespace gr
