#include "space/rooms.h"

#include <array>

namespace gr::space {
namespace {

using Cell = Sketch::Cell;

// Clearances count in fifths of a cell, in which a diagonal step is very nearly whole.
constexpr int kStraight = 5;
constexpr int kDiagonal = 7;
constexpr int kWideOpen = 200;

template <typename T>
void fill(Array<T>& items, size_t count, T value) {
    items.clear();
    std::fill_n(items.extend(count), count, value);
}

// How near a wall could turn out to be. Floor and wall can share a cell, so the last cell of floor
// before the unseen may hold a wall that fell between two columns of the image.
int sure_clearance(int from_walls, int from_unseen) {
    return std::min(from_walls, from_unseen - kStraight);
}

std::array<Id, 4> beside(Id cell, int stride) {
    return {cell - stride, cell - 1, cell + 1, cell + stride};
}

}  // namespace

RoomNumber Rooms::at(Vec point) const {
    const uint32_t column = lattice.column_of(point.x);
    const uint32_t row = lattice.row_of(point.y);
    return column < lattice.columns && row < lattice.rows ? cells[row * lattice.columns + column]
                                                          : kNoRoom;
}

bool Rooms::is_sound() const {
    const auto is_near = [](Vec point) { return distance({}, point) <= 100 * kFarthest; };
    return lattice.cell >= Sketch::kSmallestCell / 2 && is_near(lattice.origin) &&
           cells.size() == uint64_t{lattice.columns} * lattice.rows && landmarks.size() <= kMost &&
           std::ranges::all_of(landmarks, is_near);
}

void RoomFinder::find(const Sketch& sketch, Rooms& rooms) {
    lattice_ = sketch.lattice();
    const int columns = static_cast<int>(lattice_.columns);
    const int rows = static_cast<int>(lattice_.rows);
    stride_ = columns + 2;
    half_ = kStraight * static_cast<int>(std::ceil(kWidestDoor / 2 / lattice_.cell));
    fill(kinds_, size_t{lattice_.rows + 2} * stride_, Cell::Wall);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            kinds_[(row + 1) * stride_ + column + 1] = sketch.at(column, row);
        }
    }

    measure(from_walls_, Cell::Wall);
    measure(from_unseen_, Cell::Unseen);
    find_hearts();
    spread();
    number_regions(rooms);
    list_rooms(rooms);
    find_doors(rooms);

    rooms.lattice = lattice_;
    rooms.cells.clear();
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const Id region = region_of_[(row + 1) * stride_ + column + 1];
            rooms.cells.push(region == kNone ? kNoRoom : regions_[region].number);
        }
    }
}

Vec RoomFinder::centre_of(Id cell) const {
    const int index = static_cast<int>(cell);
    return lattice_.centre_of(index % stride_ - 1, index / stride_ - 1);
}

// A chamfer distance transform: one pass forwards and one back.
void RoomFinder::measure(Array<uint8_t>& clearances, Cell from) const {
    clearances.clear();
    for (const Cell kind : kinds_) clearances.push(kind == from ? 0 : kWideOpen);
    const auto relax = [&](int cell, int across, int up) {
        uint8_t* const at = &clearances[cell];
        if (*at == 0 || kinds_[cell] == Cell::Wall) return;
        const int straight = std::min(at[across], at[up]) + kStraight;
        const int diagonal = std::min(at[up - 1], at[up + 1]) + kDiagonal;
        *at = static_cast<uint8_t>(std::min<int>({*at, straight, diagonal}));
    };
    const int count = static_cast<int>(kinds_.size());
    for (int cell = 0; cell < count; ++cell) relax(cell, -1, -stride_);
    for (int cell = count; cell-- > 0;) relax(cell, 1, stride_);
}

void RoomFinder::find_hearts() {
    fill(region_of_, kinds_.size(), kNone);
    regions_.clear();
    waiting_.clear();
    const auto openness = [&](Id cell) {
        return sure_clearance(from_walls_[cell], from_unseen_[cell]);
    };
    const auto is_unclaimed_heart = [&](Id cell) {
        return kinds_[cell] == Cell::Floor && from_walls_[cell] > half_ &&
               region_of_[cell] == kNone;
    };
    for (Id start = 0; start < kinds_.size(); ++start) {
        if (kinds_[start] == Cell::Floor && from_walls_[start] <= half_) waiting_.push(start);
        if (!is_unclaimed_heart(start)) continue;
        region_of_[start] = regions_.size();
        Region& region = regions_.push({.most_open = start, .sum = {}});
        queue_.clear();
        queue_.push(start);
        while (!queue_.empty()) {
            const Id cell = queue_.pop();
            if (openness(cell) > openness(region.most_open)) region.most_open = cell;
            for (const Id next : beside(cell, stride_)) {
                if (!is_unclaimed_heart(next)) continue;
                region_of_[next] = region_of_[start];
                queue_.push(next);
            }
        }
    }
}

// At each clearance the regions advance abreast, so that they meet halfway along a passage.
void RoomFinder::spread() {
    const auto claimed_neighbour = [&](Id cell) {
        for (const Id next : beside(cell, stride_)) {
            if (region_of_[next] != kNone) return region_of_[next];
        }
        return kNone;
    };
    for (int clearance = half_; clearance >= kStraight; --clearance) {
        const auto is_free = [&](Id cell) {
            return kinds_[cell] == Cell::Floor && from_walls_[cell] >= clearance &&
                   region_of_[cell] == kNone;
        };
        queue_.clear();
        for (const Id cell : waiting_) {
            if (is_free(cell) && claimed_neighbour(cell) != kNone) queue_.push(cell);
        }
        // They are all chosen before any is claimed, or a region would run on ahead in one pass.
        const uint32_t first_wave = queue_.size();
        for (uint32_t i = 0; i < first_wave; ++i) queue_.push(claimed_neighbour(queue_[i]));
        for (uint32_t i = 0; i < first_wave; ++i) region_of_[queue_[i]] = queue_[first_wave + i];
        queue_.truncate(first_wave);

        for (uint32_t i = 0; i < queue_.size(); ++i) {
            const Id cell = queue_[i];
            for (const Id next : beside(cell, stride_)) {
                if (!is_free(next)) continue;
                region_of_[next] = region_of_[cell];
                queue_.push(next);
            }
        }
    }
}

void RoomFinder::number_regions(Rooms& rooms) {
    for (uint32_t i = 0; i < rooms.landmarks.size(); ++i) {
        const uint32_t column = lattice_.column_of(rooms.landmarks[i].x);
        const uint32_t row = lattice_.row_of(rooms.landmarks[i].y);
        if (column >= lattice_.columns || row >= lattice_.rows) continue;
        const Id region = region_of_[(row + 1) * stride_ + column + 1];
        if (region != kNone && regions_[region].number == kNoRoom)
            regions_[region].number = static_cast<RoomNumber>(i + 1);
    }
    // A wall that is yet to be seen could make a doorway of any floor that is near the unseen. So
    // a new room must have a spot that is well clear of both, and that spot will stay in its heart.
    for (Region& region : regions_) {
        const Id spot = region.most_open;
        const bool is_clear = sure_clearance(from_walls_[spot], from_unseen_[spot]) > half_;
        if (region.number != kNoRoom || !is_clear) continue;
        if (rooms.landmarks.size() == Rooms::kMost) return;
        rooms.landmarks.push(centre_of(spot));
        region.number = static_cast<RoomNumber>(rooms.landmarks.size());
    }
}

void RoomFinder::list_rooms(Rooms& rooms) {
    for (Id cell = 0; cell < kinds_.size(); ++cell) {
        if (region_of_[cell] == kNone) continue;
        Region& region = regions_[region_of_[cell]];
        region.sum = region.sum + centre_of(cell);
        ++region.cells;
    }
    for (Id cell = 0; cell < kinds_.size(); ++cell) {
        if (!is_heart(cell)) continue;
        Region& region = regions_[region_of_[cell]];
        const Vec middle = region.sum * (1.0 / region.cells);
        if (region.centre == kNone ||
            distance(middle, centre_of(cell)) < distance(middle, centre_of(region.centre))) {
            region.centre = cell;
        }
    }
    rooms.rooms.clear();
    for (const Region& region : regions_) {
        if (region.number != kNoRoom) rooms.rooms.push({region.number, centre_of(region.centre)});
    }
    std::ranges::sort(rooms.rooms, {}, &Room::number);
}

void RoomFinder::find_doors(Rooms& rooms) {
    rooms.doors.clear();
    fill(is_gathered_, kinds_.size(), false);
    for (const Id cell : waiting_) {
        if (region_of_[cell] == kNone || is_gathered_[cell]) continue;
        for (const Id next : beside(cell, stride_)) {
            if (region_of_[next] == kNone || region_of_[next] == region_of_[cell]) continue;
            gather_door(cell, region_of_[next], rooms);
            break;
        }
    }
}

// Follows the line along which two regions meet. It is a door if there is wall at both ends.
void RoomFinder::gather_door(Id start, Id other, Rooms& rooms) {
    const Id own = region_of_[start];
    const auto is_on_the_line = [&](Id cell) {
        if (region_of_[cell] != own && region_of_[cell] != other) return false;
        const Id opposite = region_of_[cell] == own ? other : own;
        return std::ranges::any_of(beside(cell, stride_),
                                   [&](Id next) { return region_of_[next] == opposite; });
    };
    // Each is opposite the one four places on.
    const std::array<int, 8> steps{1,  stride_ + 1,  stride_,  stride_ - 1,
                                   -1, -stride_ - 1, -stride_, -stride_ + 1};
    uint32_t walls = 0;
    Vec sum;
    queue_.clear();
    queue_.push(start);
    is_gathered_[start] = true;
    for (uint32_t i = 0; i < queue_.size(); ++i) {
        const Id cell = queue_[i];
        sum = sum + centre_of(cell);
        for (uint32_t way = 0; way < steps.size(); ++way) {
            const Id next = cell + steps[way];
            if (kinds_[next] == Cell::Wall) walls |= 1U << way;
            if (is_gathered_[next] || !is_on_the_line(next)) continue;
            is_gathered_[next] = true;
            queue_.push(next);
        }
    }

    RoomNumber first = regions_[own].number;
    RoomNumber second = regions_[other].number;
    if (first == kNoRoom || (second != kNoRoom && second < first)) std::swap(first, second);
    if (first != kNoRoom && (walls & walls >> 4) != 0) {
        rooms.doors.push({sum * (1.0 / queue_.size()), first, second});
    }
}

}  // namespace gr::space
