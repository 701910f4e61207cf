// The innate sensors: what a script can ask of its spatial memory.
#pragma once

#include "perceive/outlook.h"
#include "space/steering.h"

namespace gr {

class Recollection {
public:
    explicit Recollection(Heap& heap) : walkers_(heap), items_(heap) {}

    /// Every argument is known.
    Value answer(const Outlook& outlook, Innate word, std::span<const Value> arguments,
                 Terms& terms);

private:
    Value way_round(const Outlook& outlook, std::span<const Value> arguments, Terms& terms);

    Array<space::Walker> walkers_;
    Array<Value> items_;
};

/// Which way something lies, as an angle on the map. Empty if there is no telling.
std::optional<double> direction_of(const Outlook& outlook, const Memory& memory);

}  // namespace gr
