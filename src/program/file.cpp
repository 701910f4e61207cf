#include "program/file.h"

#include <bit>
#include <limits>

#include "base/envelope.h"
#include "base/hash.h"
#include "program/fields.h"
#include "program/validator.h"

namespace gr {
namespace {

/// Ids and slots are stored plus one, so that kNone and kNoSlot wrap round to a single byte.
template <typename T>
constexpr T kBias = std::is_same_v<T, Id> || std::is_same_v<T, Slot>;

/// Passes fields to `Out` as integers and text.
template <typename Out>
class Writer {
public:
    explicit Writer(Out& out) : out_(out) {}

    void operator()(const auto&... items) { (write(items), ...); }

private:
    template <typename T>
    void write(const T& item) {
        if constexpr (std::is_enum_v<T> || std::is_same_v<T, bool>) {
            out_.unsigned_integer(static_cast<uint8_t>(item));
        } else if constexpr (std::is_integral_v<T>) {
            out_.unsigned_integer(static_cast<T>(item + kBias<T>));
        } else {
            fields(*this, item);
        }
    }
    template <typename T>
    void write(const std::vector<T>& items) {
        out_.unsigned_integer(items.size());
        for (const T& item : items) write(item);
    }
    void write(const std::string& text) { out_.text(text); }
    void write(double number) { out_.word(std::bit_cast<uint64_t>(number)); }
    void write(Value value) { out_.word(value.bits()); }
    void write(const Symbols& symbols) {
        out_.unsigned_integer(symbols.size());
        for (Symbol symbol = 0; symbol < symbols.size(); ++symbol) out_.text(symbols[symbol]);
    }

    Out& out_;
};

struct Fingerprint {
    uint64_t hash = 0;

    void word(uint64_t bits) { hash = (std::rotl(hash, 29) ^ bits) * kGoldenRatio + 1; }
    void unsigned_integer(uint64_t number) { word(number); }
    void text(std::string_view bytes) { word(checksum(bytes)); }
};

class Reader {
public:
    explicit Reader(ByteReader& in) : in_(in) {}

    void operator()(auto&... items) { (read(items), ...); }

private:
    template <typename T>
    void read(T& item) {
        if constexpr (std::is_enum_v<T>) {
            item = static_cast<T>(in_.below(UINT8_MAX));
        } else if constexpr (std::is_integral_v<T>) {
            const uint64_t stored = in_.unsigned_integer();
            if (stored > uint64_t{std::numeric_limits<T>::max()}) in_.fail();
            item = static_cast<T>(stored - kBias<T>);
        } else {
            fields(*this, item);
        }
    }
    /// Grows only as items arrive, because one may be far larger in memory than in the file.
    template <typename T>
    void read(std::vector<T>& items) {
        items.clear();
        for (uint32_t left = in_.count(); left > 0 && !in_.failed(); --left)
            read(items.emplace_back());
        items.shrink_to_fit();
    }
    void read(std::string& text) { text = in_.text(); }
    void read(double& number) { number = std::bit_cast<double>(in_.word()); }
    void read(Value& value) { value = std::bit_cast<Value>(in_.word()); }
    /// Fails if one is repeated, or if the first are not the engine's own.
    void read(Symbols& symbols) {
        const uint32_t count = in_.count();
        for (Symbol symbol = 0; symbol < count && !in_.failed(); ++symbol) {
            if (symbols.intern(in_.text()) != symbol) in_.fail();
        }
        if (symbols.size() != count) in_.fail();
    }

    ByteReader& in_;
};

void write_places(const Program& program, ByteWriter& out) {
    std::unordered_map<const char*, size_t> numbers;
    out.unsigned_integer(program.paths.size());
    for (const std::string& path : program.paths) {
        numbers.emplace(path.c_str(), numbers.size());
        out.text(path);
    }
    out.unsigned_integer(program.places.size());
    for (const gr_place& place : program.places) {
        out.unsigned_integer(numbers[place.path]);
        out.unsigned_integer(place.line);
        out.unsigned_integer(place.column);
    }
}

void read_places(ByteReader& in, Program& program) {
    std::vector<const char*> paths;
    for (uint32_t left = in.count(); left > 0 && !in.failed(); --left)
        paths.push_back(program.paths.emplace(in.text()).first->c_str());
    for (uint32_t left = in.count(); left > 0; --left) {
        const auto path = static_cast<size_t>(in.below(paths.size()));
        const auto line = static_cast<uint32_t>(in.below(UINT32_MAX));
        const auto column = static_cast<uint32_t>(in.below(UINT32_MAX));
        if (in.failed()) return;
        program.places.push_back({paths[path], line, column});
    }
}

}  // namespace

void write_program(const Program& program, ByteWriter& out) {
    Heap heap;
    ByteWriter content(heap);
    write_places(program, content);
    Writer{content}(program, program.landmarks, program.line_book->lines);
    seal_envelope(kProgramFormat, {content.view()}, out);
}

gr_status read_program(std::string_view bytes, Program& program, TextBuilder& problem) {
    const Envelope envelope = open_envelope(kProgramFormat, bytes, problem);
    if (envelope.status != GR_OK) return envelope.status;
    ByteReader in(envelope.content);
    read_places(in, program);
    Reader{in}(program, program.landmarks, program.line_book->lines);
    if (!in.finished()) {
        problem.clear() << "the compiled program is damaged: its tables cannot be read";
        return GR_BAD_DATA;
    }
    if (!Validator(program, problem).validate()) return GR_BAD_DATA;
    program.seal();
    return GR_OK;
}

uint64_t fingerprint_of(const Program& program) {
    Fingerprint fingerprint;
    Writer{fingerprint}(program);
    return scramble(fingerprint.hash);
}

}  // namespace gr
