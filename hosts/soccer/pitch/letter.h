// A datagram on its way from the practice pitch to a player.
#pragma once

#include <cstddef>
#include <string>

namespace greenroom::soccer {

struct Letter {
    size_t client = 0;
    std::string datagram;  ///< With its final NUL.
};

}  // namespace greenroom::soccer
