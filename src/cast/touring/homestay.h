#pragma once

#include <span>

#include "base/array.h"
#include "greenroom/tour.h"

namespace gr {

/// A courier whose troupes are in this process, for replaying a tour in real time. Each runs its
/// orders at once, and its reply arrives when the recording says that it did.
class Homestay {
public:
    /// Troupes use the allocator and the jobs of `options`.
    Homestay(Heap& heap, const gr_cast_options& options);

    /// Points to this.
    gr_courier courier();
    void list(std::span<const uint64_t> troupes);
    void let_arrive(gr_troupe_id troupe);

private:
    struct Guest {
        gr_troupe_id id = 0;
        gr_troupe* troupe = nullptr;
        gr_status status = GR_OK;
        gr_message reply{};
        bool has_arrived = false;
    };

    Guest& guest(gr_troupe_id id);

    gr_troupe_options options_;
    Array<gr_troupe_id> listed_;
    Array<Guest> guests_;
};

}  // namespace gr
