#pragma once

#include "cast/saves/migration.h"
#include "cast/saves/reader.h"
#include "perceive/perceiver.h"

namespace gr::save {

/// Empty if the content does not start as a save's does.
std::optional<Heading> read_heading(std::string_view content);

/// Reads one save's content. Until a load returns GR_OK, nothing outside has been touched.
class Loader {
public:
    Loader(std::string_view content, Heap& heap, Cast& cast, TextBuilder& problem);

    const Heading& heading() const { return heading_; }
    Report& report() { return report_; }

    /// Into a cast that is empty, and is thrown away if this fails.
    gr_status load_cast();
    /// Into an entity that has no mind.
    gr_status load_mind(Value who, Acquaintances& acquaintances, Value& saved_self);
    /// Reads what write_minds wrote, in place of any that are there, and lists them in `loaded`.
    /// Those before one that is damaged stay loaded.
    gr_status load_minds(Array<Id>& loaded);

private:
    /// A character that is not yet in the cast.
    struct Arrival {
        Mind mind;
        Seat seat;
        Array<Input> inputs;
        History history;
        bool has_history = false;
        Lazy<Perceiver> perceiver;

        explicit Arrival(Heap& heap) : mind(heap), inputs(heap), history(heap) {}
        Character character() {
            return {mind, seat, inputs, has_history ? &history : nullptr, &perceiver};
        }
    };

    gr_status damaged(std::string_view what = {});
    gr_status read(Arrival& arrival);
    bool read_world(Migration& migration);
    /// `migration` is null if the scripts are the same.
    gr_status admit(Value who, Arrival& arrival, Migration* migration);
    void despawn_the_lost(Array<Value>& roster);

    Heap& heap_;
    Cast& cast_;
    TextBuilder& problem_;
    Visitor<Reading> reader_;
    Heading heading_;
    Report report_;
};

}  // namespace gr::save
