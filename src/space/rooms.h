// The rooms and doors that a sketch shows.
#pragma once

#include "space/sketch.h"

namespace gr::space {

/// An opening between walls that is no wider than this is a door, and so is a passage. Anything
/// wider is part of a room. It is rounded up to an even number of the sketch's cells.
inline constexpr double kWidestDoor = 2;

/// Rooms count from 1 in the order found. Two that turn out to be one keep the lower number.
using RoomNumber = uint16_t;
/// Floor that has been glimpsed, but not enough of it to be called a room.
inline constexpr RoomNumber kNoRoom = 0;

struct Room {
    RoomNumber number = kNoRoom;
    /// As near to the middle of its floor as is well clear of walls.
    Vec centre;

    void visit(auto& visitor) { visitor(number, centre); }
};

struct Door {
    Vec position;
    /// The rooms on its two sides. The second may be kNoRoom.
    RoomNumber room = kNoRoom;
    RoomNumber other = kNoRoom;

    void visit(auto& visitor) { visitor(position, room, other); }
};

/// The room-to-room map, as plain data.
struct Rooms {
    /// Later ones get no number.
    static constexpr uint32_t kMost = 4096;

    /// In order of number.
    Array<Room> rooms;
    Array<Door> doors;
    /// A spot in each room ever found, by which it keeps its number as more of it is seen.
    Array<Vec> landmarks;
    /// The room of each cell, row by row.
    Lattice lattice;
    Array<RoomNumber> cells;

    explicit Rooms(Heap& heap) : rooms(heap), doors(heap), landmarks(heap), cells(heap) {}

    RoomNumber at(Vec point) const;
    bool is_sound() const;
    void visit(auto& visitor) { visitor(rooms, doors, landmarks, lattice, cells); }
};

/// What one thread needs in order to find rooms. It keeps nothing that affects a result.
///
/// Floor that is more than half a door from every wall is the heart of a room. Each heart spreads
/// over the rest, most open floor first, so two of them meet where the way between is narrowest.
class RoomFinder {
public:
    explicit RoomFinder(Heap& heap)
        : kinds_(heap),
          from_walls_(heap),
          from_unseen_(heap),
          region_of_(heap),
          regions_(heap),
          queue_(heap),
          waiting_(heap),
          is_gathered_(heap) {}

    /// Brings `rooms` up to date. It costs a few passes over the whole sketch.
    void find(const Sketch& sketch, Rooms& rooms);

private:
    struct Region {
        RoomNumber number = kNoRoom;
        /// Its cell that is furthest from anything but floor.
        Id most_open = kNone;
        Vec sum;
        uint32_t cells = 0;
        Id centre = kNone;
    };

    void measure(Array<uint8_t>& clearances, Sketch::Cell from) const;
    void find_hearts();
    void spread();
    void number_regions(Rooms& rooms);
    void list_rooms(Rooms& rooms);
    void find_doors(Rooms& rooms);
    void gather_door(Id start, Id other, Rooms& rooms);

    bool is_heart(Id cell) const { return region_of_[cell] != kNone && from_walls_[cell] > half_; }
    Vec centre_of(Id cell) const;

    /// Cells are numbered row by row, with a border of wall so that each has its neighbours.
    Lattice lattice_;
    int stride_ = 0;
    /// Half of the widest door, as a clearance.
    int half_ = 0;
    Array<Sketch::Cell> kinds_;
    Array<uint8_t> from_walls_;
    Array<uint8_t> from_unseen_;
    Array<Id> region_of_;
    Array<Region> regions_;
    Array<Id> queue_;
    Array<Id> waiting_;
    Array<bool> is_gathered_;
};

}  // namespace gr::space
