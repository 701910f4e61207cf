#include "perceive/floorplan.h"

#include "perceive/outlook.h"

namespace gr {
namespace {

Value number_of(space::RoomNumber room) {
    return room == space::kNoRoom ? Value() : Value::number(room);
}

Value room_at(const space::Rooms& rooms, const Terms& terms, Value where) {
    const std::optional<space::Vec> point = point_in(terms, where);
    return point ? number_of(rooms.at(*point)) : Value();
}

Value describe(const space::Rooms& rooms, Innate word, Value number, Terms& terms,
               Array<Value>& items) {
    const space::Room* room = std::ranges::find(
        rooms.rooms, number, [](const space::Room& each) { return number_of(each.number); });
    if (room == rooms.rooms.end()) return {};
    if (word == Innate::CentreOfRoom) return value_of(terms, room->centre);

    for (const space::Door& door : rooms.doors) {
        if (door.room != room->number && door.other != room->number) continue;
        const Value item = word == Innate::DoorsOf
                               ? value_of(terms, door.position)
                               : number_of(door.room == room->number ? door.other : door.room);
        if (item.is_known() && std::ranges::find(items, item) == items.end()) items.push(item);
    }
    if (word == Innate::RoomsBeside) std::ranges::sort(items, {}, &Value::as_number);
    return terms.make(TermKind::List, items);
}

}  // namespace

Value ask_of_rooms(const Floorplan* floorplan, Innate word, std::span<const Value> arguments,
                   Terms& terms, Array<Value>& scratch) {
    scratch.clear();
    if (word == Innate::KnownRooms) {
        if (floorplan) {
            for (const space::Room& room : floorplan->rooms.rooms)
                scratch.push(Value::number(room.number));
        }
        return terms.make(TermKind::List, scratch);
    }
    if (!floorplan) return {};
    return word == Innate::RoomAt ? room_at(floorplan->rooms, terms, arguments[0])
                                  : describe(floorplan->rooms, word, arguments[0], terms, scratch);
}

}  // namespace gr
